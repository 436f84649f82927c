#include "happenings/word_pieces.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "core/embedded.hpp"

namespace portent {
namespace {

constexpr std::size_t kLongestPiece = 18;

void add_pieces(std::string_view letters, std::vector<PieceId>& pieces) {
  for (std::string_view prefix; !letters.empty(); prefix = "##") {
    std::optional<PieceId> piece;
    std::size_t size = std::min(letters.size(), kLongestPiece) + 1;
    while (!piece && --size > 0) piece = find_piece(absl::StrCat(prefix, letters.substr(0, size)));
    pieces.push_back(piece ? *piece : *find_piece("[UNK]"));
    if (!piece) return;
    letters.remove_prefix(size);
  }
}

}  // namespace

std::optional<PieceId> find_piece(std::string_view piece) {
  static const auto ids = [] {
    absl::flat_hash_map<std::string_view, PieceId> all(1 << 15);
    for (const std::string_view line : absl::StrSplit(embedded("happenings/pieces.txt"), '\n', absl::SkipEmpty()))
      all.emplace(line, all.size());
    return all;
  }();
  const auto found = ids.find(piece);
  return found == ids.end() ? std::nullopt : std::optional(found->second);
}

std::vector<PieceId> split_into_pieces(std::string_view word) {
  std::vector<PieceId> pieces;
  while (!word.empty()) {
    const auto mark = std::ranges::find_if(word, [](char c) { return absl::ascii_ispunct(c) || c == ' '; });
    const std::size_t size = std::max<std::size_t>(1, mark - word.begin());
    if (word[0] != ' ') add_pieces(word.substr(0, size), pieces);
    word.remove_prefix(size);
  }
  return pieces;
}

}  // namespace portent
