#include "query/words.hpp"

#include <absl/strings/str_cat.h>

#include "core/text.hpp"

namespace portent {

std::string episode_sentence(std::string_view antecedent, std::string_view consequent, std::string_view window,
                             std::int64_t hits, std::int64_t trials, std::string_view opening) {
  const std::string claim = absl::StrCat(opening, " ", antecedent, ", ", consequent, " ", window);
  return trials == 0 ? claim : absl::StrCat(claim, ": ", counted(hits, "time"), " out of ", with_commas(trials));
}

std::string too_short_notice(const Clock& clock, const Calendar& calendar) {
  return absl::StrCat("The archive is too short to say what luck would give: that takes about ",
                      clock.duration((kMinCycles + 1) * calendar.stride()), " without gaps.");
}

}  // namespace portent
