#pragma once

#include "core/zone.hpp"
#include "happenings/happening.hpp"
#include "happenings/matcher.hpp"

namespace portent {

/// Words, "a phrase", OR and -word. OR binds more closely than the space between terms, and any form of a word will do.
class TextSearch {
 public:
  /// Throws UsageError if the query asks for nothing.
  explicit TextSearch(std::string_view query);

  /// Ascending.
  std::vector<PostId> posts(const PostIndex& index) const;
  /// The words that it asks for.
  Description description() const;
  /// Every post that matches is a report, and they are grouped as any event's are.
  std::vector<Happening> happenings(const Matchers& archive, const Zone& zone) const;

 private:
  using Wording = std::vector<std::string>;
  std::vector<std::vector<Wording>> wanted_;  ///< One of each.
  std::vector<Wording> unwanted_;
};

}  // namespace portent
