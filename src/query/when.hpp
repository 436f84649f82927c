#pragma once

#include "query/claim.hpp"
#include "store/edits.hpp"
#include "store/study.hpp"

namespace portent {

struct HappeningList {
  Frame table;
  std::vector<Edit> edits;  ///< That it shows.
};

/// `portent when`: a row for each happening, with `time`, its leading `text`, its number of `posts` and the `link`.
/// With `near`, also those that almost counted, and a last column, `standing`, that tells them apart.
HappeningList list_happenings(const Study& study, std::string_view text, bool near, const OwnData& own = {});

}  // namespace portent
