#include "extract/tokenise.hpp"

#include <absl/strings/match.h>
#include <unicode/uchar.h>

#include "extract/characters.hpp"
#include "extract/word_list.hpp"

namespace portent {
namespace {

/// The length in bytes of the letter or digit that starts `text`, or 0.
std::size_t letter_length(std::string_view text) {
  if (text.empty()) return 0;
  if (absl::ascii_isascii(text[0])) return absl::ascii_isalnum(text[0]) ? 1 : 0;
  const auto [character, length] = first_character(text);
  return (U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0 ? length : 0;
}

std::size_t clitic_length(std::string_view text) {
  if (text.size() < 2 || (text[0] != '\'' && text[1] != '\'')) return 0;
  for (const std::string_view clitic : {"'s", "n't", "'re", "'ve", "'ll", "'d", "'m"}) {
    if (absl::StartsWithIgnoreCase(text, clitic) && letter_length(text.substr(clitic.size())) == 0) {
      return clitic.size();
    }
  }
  return 0;
}

bool ends_in_initial(std::string_view word) {
  return absl::ascii_isalpha(word.back()) && (word.size() == 1 || word[word.size() - 2] == '.');
}

/// Whether `mark`, between `word` and more letters, is inside one word.
bool joins(std::string_view word, char mark, std::string_view after) {
  const bool in_number = absl::ascii_isdigit(word.back()) && absl::ascii_isdigit(after[0]);
  const auto is = [&](std::string_view prefix) { return absl::EqualsIgnoreCase(word, prefix); };
  switch (mark) {
    case '\'':
    case '&':
      return true;
    case ',':
    case ':':
    case '/':
      return in_number;
    case '.':
      return in_number || ends_in_initial(word) || absl::ascii_islower(after[0]);
    case '-':
      return is("re") || is("co") || is("de") || is("un") || is("e");
    default:
      return false;
  }
}

std::size_t word_length(std::string_view text) {
  static const WordList abbreviations("extract/abbreviations.txt");
  std::size_t end = letter_length(text);
  while (end < text.size() && text[end] != ' ' && clitic_length(text.substr(end)) == 0) {
    const std::string_view word = text.substr(0, end);
    const std::string_view after = text.substr(end + 1);
    if (const std::size_t letter = letter_length(text.substr(end)); letter > 0) {
      end += letter;
    } else if (letter_length(after) > 0 && joins(word, text[end], after)) {
      end += 1 + letter_length(after);
    } else {
      const bool numbered = absl::EqualsIgnoreCase(word, "no") && after.size() > 1 && absl::ascii_isdigit(after[1]);
      return text[end] == '.' && (ends_in_initial(word) || numbered || abbreviations.contains(word)) ? end + 1 : end;
    }
  }
  return end;
}

std::size_t mark_length(std::string_view text) {
  const bool repeats = absl::StrContains(".-!?", text[0]);
  return repeats ? std::min(text.size(), text.find_first_not_of(text[0])) : first_character(text).bytes;
}

}  // namespace

void tokenise(std::string_view text, std::vector<Token>& tokens) {
  tokens.clear();
  for (std::uint32_t begin = 0; begin < text.size();) {
    if (text[begin] == ' ') {
      ++begin;
      continue;
    }
    const std::string_view rest = text.substr(begin);
    std::size_t length = begin == 0 || text[begin - 1] != ' ' ? clitic_length(rest) : 0;
    if (length == 0) length = letter_length(rest) > 0 ? word_length(rest) : mark_length(rest);
    const auto end = static_cast<std::uint32_t>(begin + length);
    tokens.push_back({begin, end, Tag::Other, NameKind::None, false});
    begin = end;
  }
}

}  // namespace portent
