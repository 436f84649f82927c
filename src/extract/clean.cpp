#include "extract/clean.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include "extract/characters.hpp"
#include "extract/word_list.hpp"

namespace portent {
namespace {

constexpr auto kNowhere = std::string_view::npos;

std::string_view trimmed(std::string_view text) { return absl::StripAsciiWhitespace(text); }

/// Takes "amp;" or "#39;" off `rest` and returns its character; else returns the ampersand that came before.
UChar32 take_entity(std::string_view& rest) {
  static const auto named = [] {
    absl::flat_hash_map<std::string_view, UChar32> table;
    for (const auto& row : embedded_rows("extract/entities.tsv")) table[row[0]] = std::stoi(std::string(row[1]));
    return table;
  }();
  const std::size_t end = rest.substr(0, 10).find(';');
  if (end == kNowhere) return '&';
  std::string_view name = rest.substr(0, end);
  UChar32 character = 0;
  if (absl::ConsumePrefix(&name, "#x") || absl::ConsumePrefix(&name, "#X")) {
    if (!absl::SimpleHexAtoi(name, &character)) return '&';
  } else if (absl::ConsumePrefix(&name, "#")) {
    if (!absl::SimpleAtoi(name, &character)) return '&';
  } else if (const auto found = named.find(name); found != named.end()) {
    character = found->second;
  } else {
    return '&';
  }
  rest.remove_prefix(end + 1);
  return character;
}

void append_space(std::string& text) {
  if (!text.empty() && text.back() != ' ') text += ' ';
}

void append_plain(UChar32 character, std::string& text) {
  const auto among = [&](std::u32string_view set) { return set.find(character) != kNowhere; };
  if (character > ' ' && character < 0x7f && character != '`') {
    text += static_cast<char>(character);
  } else if (among(U"`‘’‚‛′´ʼ")) {
    text += '\'';
  } else if (among(U"“”„«»″")) {
    text += '"';
  } else if (among(U"‐‑–−")) {
    text += '-';
  } else if (among(U"—―")) {
    append_space(text);
    text += "- ";
  } else if (among(U"…")) {
    text += "...";
  } else if (among(U"\u00ad\ufe0f")) {  // A soft hyphen, and the mark that makes a symbol an emoji.
  } else if ((U_GET_GC_MASK(character) & (U_GC_C_MASK | U_GC_Z_MASK | U_GC_SO_MASK | U_GC_SK_MASK)) != 0) {
    append_space(text);
  } else {
    icu::UnicodeString(character).toUTF8String(text);
  }
}

void decode(std::string_view rest, std::string& text) {
  text.clear();
  while (!rest.empty()) {
    auto [character, length] = first_character(rest);
    rest.remove_prefix(length);
    if (character == '&') {
      while (absl::ConsumePrefix(&rest, "amp;")) {  // Feeds often escape twice: "&amp;quot;".
      }
      character = take_entity(rest);
    }
    // Asterisks are Markdown's emphasis or a wire's bullets, and never part of an event.
    if (character == ' ' || character == '*') {
      append_space(text);
    } else {
      append_plain(character, text);
    }
  }
}

std::size_t find_link(std::string_view word) {
  if (word.starts_with("www.")) return 0;
  if (word.find('/') == kNowhere) return kNowhere;
  return std::min({word.find("http://"), word.find("https://"), word.find("pic.twitter.com/"), word.find("bit.ly/")});
}

bool is_tag(std::string_view word) {
  return word.size() > 1 && (word[0] == '#' || word[0] == '@') && absl::ascii_isalpha(word[1]);
}

/// "@JaneDoe" and "#Jane_Doe" become "Jane Doe".
void append_tag(std::string_view tag, std::string& text) {
  for (std::size_t i = 1; i < tag.size(); ++i) {
    const bool after_mc = tag.substr(0, i).ends_with("Mc");
    const bool new_word = i > 2 && absl::ascii_isupper(tag[i]) && absl::ascii_islower(tag[i - 1]) && !after_mc;
    if (new_word || tag[i] == '_') append_space(text);
    if (tag[i] != '_') text += tag[i];
  }
}

/// Copies words, less links and the tags that come after the last link or the last full stop.
void drop_links_and_marks(std::string_view rest, std::string& text) {
  text.clear();
  std::size_t said = 0;  // The length of the text without its trailing tags.
  bool ended = false;
  while (!rest.empty()) {
    std::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(rest.size(), word.size() + 1));
    const std::size_t link = find_link(word);
    word = word.substr(0, link);
    if (word.starts_with(".@")) word.remove_prefix(1);
    const bool credit = rest.starts_with('@') && absl::EqualsIgnoreCase(word, "via");
    if (!word.empty()) {
      append_space(text);
      if (is_tag(word)) {
        append_tag(word, text);
      } else {
        text += word;
      }
      if (!credit && !(ended && is_tag(word))) said = text.size();
      if (!is_tag(word)) ended = word.ends_with('.') || word.ends_with('!') || word.ends_with('?');
    }
    ended = ended || credit || link != kNowhere;
  }
  text.resize(said);
}

std::string_view without_retweet(std::string_view text) {
  while (text.starts_with("RT @") || text.starts_with("MT @")) {
    text = trimmed(text.substr(std::min(text.size(), text.find(' ', 3))));
  }
  return absl::StripPrefix(text, "RT ");
}

/// Takes a label in `labels` off the front of `text`, with its number and its colon or dash.
bool take_label(std::string_view& text, const WordList& labels) {
  const std::size_t end = text.substr(0, 24).find_first_of(":-");
  if (end == kNowhere || end == 0 || end + 1 == text.size()) return false;
  std::string_view label = text.substr(0, end);
  label = label.substr(0, label.find_last_not_of(" 0123456789") + 1);
  // "Live-streamed trial ends" has no label, though "LIVE-trial ends" has.
  const bool compound = text[end] == '-' && absl::ascii_islower(text[end - 1]) && absl::ascii_islower(text[end + 1]);
  if (compound || !labels.contains(label)) return false;
  text = trimmed(text.substr(end + 1));
  return true;
}

std::string_view without_labels(std::string_view text) {
  static const WordList labels("extract/labels.txt");
  while (take_label(text, labels)) {
  }
  return text;
}

/// Erases "(NYSE: ACME)", "<ACME.N>" and "</b>".
void drop_codes(std::string& text) {
  constexpr std::size_t kLongest = 32;
  for (std::size_t open = 0; (open = text.find_first_of("(<", open)) != kNowhere;) {
    const bool round = text[open] == '(';
    const std::string_view near = std::string_view(text).substr(open, kLongest);
    const std::string_view code = near.substr(0, near.find(round ? ')' : '>') + 1);
    const std::string_view symbol = code.substr(std::min(code.size(), code.find(':')));
    const bool ticker =
        std::ranges::any_of(symbol, absl::ascii_isupper) && std::ranges::none_of(symbol, absl::ascii_islower);
    if (round ? ticker : !code.empty() && code.find(' ') == kNowhere) {
      text.erase(open, code.size());
    } else {
      ++open;
    }
  }
}

/// Feeds end each headline with its outlet, and "The Times of Israel" says nothing of where a thing happened.
bool is_outlet(std::string_view tail, std::string_view headline) {
  constexpr std::size_t kMostWords = 6, kFewestInHeadline = 4;
  static const WordList press("extract/outlets.txt");
  const auto is_lower_case = [](std::string_view word) { return word.size() > 3 && absl::ascii_islower(word[0]); };
  const std::vector<std::string_view> words = absl::StrSplit(tail, ' ');
  const std::vector<std::string_view> before = absl::StrSplit(headline, ' ', absl::SkipEmpty());
  if (words.size() > kMostWords || before.size() < kFewestInHeadline) return false;
  if (words.size() == 1 && tail.find_first_of(".0123456789", 1) < tail.size() - 1 && absl::ascii_isalpha(tail[0]))
    return true;
  if (absl::ascii_islower(tail[0]) || std::ranges::any_of(words, is_lower_case)) return false;
  // In Title Case, capitals do not show that the tail is a name.
  return std::ranges::any_of(before, is_lower_case) || words.size() == 1 ||
         std::ranges::any_of(words, [](std::string_view word) { return press.contains(word); });
}

/// Where a credit would start. The hyphen of "Sun-Times" starts none.
std::size_t last_break(std::string_view text) {
  if (text.ends_with(')')) return text.rfind('(');
  std::size_t start = text.find_last_of("|-[");
  while (start != kNowhere && start > 0 && text[start - 1] != ' ') start = text.find_last_of("|-[", start - 1);
  return start;
}

std::string_view without_credits(std::string_view text) {
  static const WordList credits("extract/credits.txt");
  const auto is_credit = [](std::string_view tail) {
    return credits.contains(tail) || (tail.ends_with(".com") && tail.find(' ') == kNowhere);
  };
  for (;;) {
    const std::size_t start = last_break(text);
    if (start == kNowhere || start == 0 || text[start - 1] != ' ') return text;
    std::string_view tail = trimmed(text.substr(start + 1));
    tail = tail.substr(0, tail.find_last_not_of(")]") + 1);
    const bool byline = text[start] == '|' && tail.size() < start && std::ranges::count(tail, ' ') < 5;
    const bool after_sentence = text.ends_with(')') && start > 1 && absl::StrContains(".)", text[start - 2]);
    if (!byline && !after_sentence && !tail.empty() && !is_credit(tail) &&
        !(text[start] == '-' && is_outlet(tail, text.substr(0, start))))
      return text;
    text = trimmed(text.substr(0, start));
  }
}

}  // namespace

bool is_notice(std::string_view post) {
  static const WordList notices("extract/notices.txt");
  return take_label(post, notices);
}

void clean_post(std::string_view post, std::string& text) {
  thread_local std::string decoded;
  decode(post.substr(0, kMaxBytesRead), decoded);
  drop_codes(decoded);
  drop_links_and_marks(without_retweet(decoded), text);
  const std::string_view kept = without_credits(without_labels(trimmed(text)));
  const std::size_t start = kept.data() - text.data();
  text.resize(start + kept.size());
  text.erase(0, start);
}

}  // namespace portent
