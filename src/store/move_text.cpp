#include "store/move_text.hpp"

#include <absl/strings/numbers.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_split.h>

#include <cmath>

namespace portent {

std::string move_text(const std::string& name, const Move& move) {
  const std::string by =
      move.from > 0 && move.to > 0 ? absl::StrFormat(" %.2f%%", 100 * std::abs(move.to / move.from - 1)) : "";
  return absl::StrFormat("%s %ss%s, from %.7g to %.7g", name, move.to > move.from ? "rise" : "fall", by, move.from,
                         move.to);
}

std::optional<std::pair<double, double>> values_in_move_text(std::string_view text) {
  const std::vector<std::string_view> words = absl::StrSplit(text, ' ');
  double from = 0;
  double to = 0;
  if (words.size() < 4 || !absl::SimpleAtod(words[words.size() - 3], &from) || !absl::SimpleAtod(words.back(), &to))
    return std::nullopt;
  return std::pair(from, to);
}

}  // namespace portent
