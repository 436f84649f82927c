#include "core/text.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include <algorithm>

namespace portent {
namespace {

std::string normalised(std::string_view text, const icu::Normalizer2* (*form)(UErrorCode&)) {
  std::string result;
  icu::StringByteSink sink(&result);
  UErrorCode status = U_ZERO_ERROR;
  form(status)->normalizeUTF8(0, text, sink, nullptr, status);
  return result;
}

}  // namespace

std::string composed(std::string_view text) { return normalised(text, icu::Normalizer2::getNFCInstance); }
std::string usual_spelling(std::string_view name) { return absl::StrReplaceAll(composed(name), {{"\u00a0", " "}}); }
std::string plain_forms(std::string_view text) { return normalised(text, icu::Normalizer2::getNFKCInstance); }

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return with_commas(number) + " " + std::string(noun) + (number == 1 ? "" : "s");
}

std::string printable(std::string_view text) {
  std::string result(text);
  for (std::size_t i = 0; i < result.size(); ++i) {
    const auto byte = static_cast<unsigned char>(result[i]);
    if (byte < 0x20 || byte == 0x7f) result[i] = ' ';
    // U+0080 to U+009F start escape sequences too.
    if (byte == 0xc2 && static_cast<unsigned char>(result[i + 1]) < 0xa0) result.replace(i, 2, " ");
  }
  return result;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) {
    return absl::ascii_isalnum(c) || std::string_view("_-./=,:+").find(c) != std::string_view::npos;
  };
  return std::ranges::all_of(text, is_plain) ? std::string(text)
                                             : "'" + absl::StrReplaceAll(text, {{"'", "'\\''"}}) + "'";
}

std::string excerpt(std::string_view text) {
  std::size_t length = 60;
  if (text.size() <= length) return '"' + printable(text) + '"';
  while (length > 0 && (text[length] & 0xc0) == 0x80) --length;
  return '"' + printable(text.substr(0, length)) + "…\"";
}

}  // namespace portent
