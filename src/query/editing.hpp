#pragma once

#include "query/claim.hpp"
#include "store/edits.hpp"
#include "store/study.hpp"

namespace portent {

/// `portent edit`. A post is given by its id, its link or a piece of its text.
struct EditRequest {
  std::string event;
  std::string strike;  ///< A post, or a day.
  std::string add;     ///< Likewise.
  std::string move;    ///< A day, and in `to` another.
  std::string to;
  std::string name;
  std::optional<std::int64_t> undo;  ///< An edit's number.
  OwnData own;
};

/// Stores what is asked, which may be nothing, and returns all edits.
std::vector<Edit> edit_study(const Study& study, const EditRequest& request);

}  // namespace portent
