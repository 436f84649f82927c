// A recursive-descent parser for the grammar of https://www.w3.org/TR/turtle/.

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "kb_import/rdf.hpp"

namespace portent {
namespace {

constexpr int kEnd = -1;
constexpr int kDeepestNesting = 64;
constexpr std::size_t kLongestTerm = 16 << 20;
using Kind = RdfTerm::Kind;

class TurtleParser {
 public:
  TurtleParser(const TextSource& source, std::string_view name, const TripleSink& sink)
      : source_(source), name_(name), sink_(sink) {}

  void parse() {
    if (peek() == 0xEF && peek(1) == 0xBB && peek(2) == 0xBF) at_ += 3;
    while (next() != kEnd) statement();
  }

 private:
  int peek(std::size_t ahead = 0) {
    while (at_ + ahead >= buffer_.size()) {
      const std::string_view more = source_();
      if (more.empty()) return kEnd;
      buffer_.erase(0, std::exchange(at_, 0)).append(more);
    }
    return static_cast<unsigned char>(buffer_[at_ + ahead]);
  }

  char take() {
    if (peek() == kEnd) fail("the file ends inside a statement");
    line_ += buffer_[at_] == '\n';
    return buffer_[at_++];
  }

  /// The next character that is no space or comment.
  int next() {
    for (bool comment = false; peek() != kEnd; take()) {
      comment = peek() == '#' || (comment && peek() != '\n' && peek() != '\r');
      if (!comment && !absl::ascii_isspace(peek())) break;
    }
    return peek();
  }

  bool accept(char c) { return next() == c && take(); }
  void expect(char c) {
    if (!accept(c)) fail(absl::StrCat("expected \"", std::string(1, c), "\""));
  }
  [[noreturn]] void fail(std::string_view what) const {
    throw Error(absl::StrCat(name_, ":", line_, ": ", what, "; the file must be N-Triples, Turtle or RDF/XML"));
  }
  void append(std::string& text, char c) const {
    if (text.size() == kLongestTerm) fail("a term is longer than 16 MB");
    text += c;
  }

  void statement() {
    RdfTerm subject;
    if (accept('@')) {
      if (!directive(word())) fail("expected @prefix or @base");
      expect('.');
      return;
    }
    const bool has_properties = peek() == '[';
    if (absl::ascii_isalpha(peek())) {
      const std::string first = word();
      if (directive(first)) return;
      subject.text = expand(first);
    } else {
      subject = term(0);
    }
    if (subject.kind == Kind::Literal) fail("a literal cannot be a subject");
    if (!has_properties || next() != '.') properties(subject, 0);
    expect('.');
  }

  bool directive(std::string_view keyword) {
    if (absl::EqualsIgnoreCase(keyword, "prefix")) {
      const std::string prefix = word();
      if (!prefix.ends_with(':')) fail("expected a prefix such as dbo:");
      prefixes_[prefix] = bracketed_iri();
    } else if (absl::EqualsIgnoreCase(keyword, "base")) {
      base_ = bracketed_iri();
    } else {
      return false;
    }
    return true;
  }

  void properties(const RdfTerm& subject, int depth) {
    for (bool more = true; more; more = more && next() != '.' && next() != ']') {
      const std::string predicate = iri();
      do {
        sink_(subject, predicate, term(depth));
      } while (accept(','));
      for (more = false; accept(';');) more = true;
    }
  }

  RdfTerm term(int depth) {
    if (depth > kDeepestNesting) fail("brackets nest more than 64 deep");
    const int c = next();
    if (c == '<') return {Kind::Iri, bracketed_iri()};
    if (c == '"' || c == '\'') return literal();
    if (accept('[')) {
      RdfTerm blank = fresh_blank();
      if (next() != ']') properties(blank, depth + 1);
      expect(']');
      return blank;
    }
    if (accept('(')) return collection(depth + 1);
    std::string text = word();
    if (text.starts_with("_:")) return {Kind::Blank, std::move(text)};
    double number = 0;
    if (text == "true" || text == "false" || absl::SimpleAtod(text, &number)) return {Kind::Literal, std::move(text)};
    return {Kind::Iri, expand(text)};
  }

  RdfTerm fresh_blank() { return {Kind::Blank, absl::StrCat("[", blanks_++, "]")}; }

  RdfTerm collection(int depth) {
    const auto rdf = [](std::string_view name) { return absl::StrCat(kRdfType.substr(0, kRdfType.size() - 4), name); };
    const auto cell_or_nil = [&] { return accept(')') ? RdfTerm{Kind::Iri, rdf("nil")} : fresh_blank(); };
    RdfTerm head = cell_or_nil();
    for (RdfTerm cell = head; cell.kind == Kind::Blank;) {
      sink_(cell, rdf("first"), term(depth));
      RdfTerm rest = cell_or_nil();
      sink_(cell, rdf("rest"), rest);
      cell = std::move(rest);
    }
    return head;
  }

  std::string iri() {
    if (next() == '<') return bracketed_iri();
    const std::string text = word();
    return text == "a" ? std::string(kRdfType) : expand(text);
  }

  std::string bracketed_iri() {
    expect('<');
    // IRIs are nearly all of a dump, so take what needs no care in one step.
    const auto from = buffer_.begin() + at_;
    std::string text(from, std::find_if(from, buffer_.end(),
                                        [](unsigned char c) { return c <= ' ' || c == '<' || c == '>' || c == '\\'; }));
    at_ += text.size();
    for (char c = 0; peek() != '>';) {
      if (peek() == '\n' || peek() == ' ' || peek() == '<') fail("an IRI lacks its \">\"");
      c = take();
      c == '\\' ? unescape(text) : append(text, c);
    }
    take();
    if (text.find(':') < text.find('/')) return text;
    return absl::StrCat(text.starts_with('#') ? base_ : base_.substr(0, base_.rfind('/') + 1), text);
  }

  /// A prefixed name, a blank node's label, a number or a keyword. It may hold stops, but not end in one.
  std::string word() {
    const auto continues = [](int c) {
      return c >= 0x80 ||
             (c > 0 && (absl::ascii_isalnum(c) || std::string_view("_-+:%\\").find(c) != std::string_view::npos));
    };
    std::string text;
    for (int c = next(); continues(c) || (c == '.' && continues(peek(1))); c = peek()) {
      if (c == '\\') take();
      append(text, take());
    }
    if (text.empty()) fail(peek() == kEnd ? "the file ends inside a statement" : "expected a term");
    return text;
  }

  std::string expand(std::string_view name) const {
    const std::size_t local = name.find(':') + 1;
    const auto found = prefixes_.find(name.substr(0, local));
    if (found == prefixes_.end()) fail(local == 0 ? "expected a term" : "a prefix is not declared");
    return absl::StrCat(found->second, name.substr(local));
  }

  RdfTerm literal() {
    const int quote = peek();
    const auto three_quotes = [&] { return peek() == quote && peek(1) == quote && peek(2) == quote; };
    const bool multiline = three_quotes();
    at_ += multiline ? 3 : 1;
    RdfTerm term{Kind::Literal};
    while (multiline ? !three_quotes() : peek() != quote) {
      if (peek() == '\n' && !multiline) fail("a literal lacks its closing quote");
      const char c = take();
      c == '\\' ? unescape(term.text) : append(term.text, c);
    }
    at_ += multiline ? 3 : 1;
    if (accept('@')) {
      while (peek() == '-' || (peek() != kEnd && absl::ascii_isalnum(peek()))) append(term.language, take());
    } else if (accept('^')) {
      expect('^');
      iri();
    }
    return term;
  }

  void unescape(std::string& text) {
    const char kind = take();
    if (const std::size_t simple = std::string_view("tbnrf\"'\\").find(kind); simple != std::string_view::npos) {
      append(text, "\t\b\n\r\f\"'\\"[simple]);
      return;
    }
    if (kind != 'u' && kind != 'U') fail("an escape is not valid");
    const auto code_point = [&](int digits) {
      std::string hex;
      while (digits-- > 0) hex += take();
      std::uint32_t code = 0;
      if (!std::ranges::all_of(hex, absl::ascii_isxdigit) || !absl::SimpleHexAtoi(hex, &code) || code > 0x10FFFF) {
        fail("an escape is not valid");
      }
      return static_cast<UChar32>(code);
    };
    icu::UnicodeString character(code_point(kind == 'u' ? 4 : 8));
    // Older dumps write a character beyond 16 bits as two escapes.
    if (U16_IS_LEAD(character[0]) && peek() == '\\' && peek(1) == 'u') {
      at_ += 2;
      character.append(code_point(4));
    }
    character.toUTF8String(text);
  }

  const TextSource& source_;
  std::string_view name_;
  const TripleSink& sink_;
  std::string buffer_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
  std::size_t blanks_ = 0;
  std::string base_;
  absl::flat_hash_map<std::string, std::string> prefixes_;
};

}  // namespace

void parse_turtle(const TextSource& source, std::string_view name, const TripleSink& sink) {
  TurtleParser(source, name, sink).parse();
}

}  // namespace portent
