#include "happenings/text_search.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/text.hpp"
#include "extract/tokenise.hpp"
#include "happenings/grouping.hpp"
#include "happenings/lemma.hpp"
#include "happenings/lists.hpp"

namespace portent {
namespace {

constexpr std::size_t kPostsPerScan = 1 << 15;
constexpr std::size_t kMostSearchWords = 64;
/// Sure enough to lead a happening, and not so sure that a later post takes the lead.
constexpr float kNewsOfMatch = 0.8F;

std::vector<std::string> search_words(std::string_view term) {
  std::vector<Token> tokens;
  tokenise(term, tokens);
  std::vector<std::string> words;
  for (const Token& token : tokens) {
    std::string word = absl::AsciiStrToLower(term.substr(token.begin, token.end - token.begin));
    if (word != "-") words.push_back(std::move(word));
  }
  return words;
}

/// A query's words as bits, and each lemma of an index with the bits of those that it is a form of.
class WordBits {
 public:
  using Bits = std::vector<std::uint64_t>;

  explicit WordBits(const PostIndex& index) : of_lemma_(index.text_count()), index_(index) {}

  Bits add(std::span<const std::string> words) {
    Bits bits;
    for (const std::string& word : words) {
      bits.push_back(std::uint64_t{1} << count_++);
      for (const std::string& form : {word, lemma_of(word), lemma_of(word, true)}) {
        if (const TextId lemma = index_.find_text(form)) of_lemma_[lemma] |= bits.back();
      }
    }
    return bits;
  }

  bool has_any(std::span<const IndexedWord> words) const {
    return std::ranges::any_of(words, [&](const IndexedWord& word) { return of_lemma_[word.lemma] != 0; });
  }

  /// Whether they stand in a row, with or without hyphens.
  bool has(std::span<const IndexedWord> words, const Bits& wording) const {
    for (std::size_t start = 0; start < words.size(); ++start) {
      std::size_t found = 0;
      for (std::size_t i = start; i < words.size(); ++i) {
        if (found > 0 && words[i].lemma == hyphen_) continue;
        if ((of_lemma_[words[i].lemma] & wording[found]) == 0) break;
        if (++found == wording.size()) return true;
      }
    }
    return false;
  }

 private:
  std::vector<std::uint64_t> of_lemma_;
  const PostIndex& index_;
  TextId hyphen_ = index_.find_text("-");
  int count_ = 0;
};

}  // namespace

TextSearch::TextSearch(std::string_view query) {
  const auto refuse = [&](std::string_view fault) {
    throw UsageError("the search " + excerpt(query) + " " + std::string(fault) +
                     R"(. Write one like: search:quake OR earthquake "death toll" -drill)");
  };
  const std::string plain = absl::StrReplaceAll(query, {{"“", "\""}, {"”", "\""}, {"’", "'"}});
  if (std::ranges::count(plain, '"') % 2 != 0) refuse("has a quotation mark that is not closed");
  if (plain.find_first_of("()*") != std::string::npos) refuse("has a bracket or a star, which a search does not take");
  bool follows_or = false;
  bool may_join = false;
  std::size_t words = 0;
  for (std::string_view rest = absl::StripAsciiWhitespace(plain); !rest.empty();
       rest = absl::StripLeadingAsciiWhitespace(rest)) {
    const bool is_unwanted = absl::ConsumePrefix(&rest, "-");
    const bool is_quoted = absl::ConsumePrefix(&rest, "\"");
    const std::string_view term = rest.substr(0, rest.find_first_of(is_quoted ? "\"" : " \t\""));
    rest.remove_prefix(std::min(rest.size(), term.size() + is_quoted));
    if (!is_quoted && term == "AND") continue;
    if (!is_quoted && term == "NOT") refuse("has NOT, which is written as a minus before the word");
    if (!is_quoted && term == "OR") {
      if (!std::exchange(may_join, false)) refuse("has an OR with no word before it");
      follows_or = true;
      continue;
    }
    Wording wording = search_words(term);
    if (wording.empty() || (is_unwanted && follows_or)) refuse("has a term that asks for nothing");
    words += wording.size();
    if (!is_unwanted && !std::exchange(follows_or, false)) wanted_.emplace_back();
    (is_unwanted ? unwanted_ : wanted_.back()).push_back(std::move(wording));
    may_join = !is_unwanted;
  }
  if (wanted_.empty() || follows_or) refuse("lacks a word to look for");
  if (words > kMostSearchWords) refuse("has more than 64 words");
}

std::vector<PostId> TextSearch::posts(const PostIndex& index) const {
  // The index lists no posts for small words, so a phrase is only found exactly by reading them all.
  WordBits bits(index);
  const auto add_all = [&](const std::vector<Wording>& wordings) {
    std::vector<WordBits::Bits> all;
    all.reserve(wordings.size());
    for (const Wording& wording : wordings) all.push_back(bits.add(wording));
    return all;
  };
  std::vector<std::vector<WordBits::Bits>> wanted;
  std::ranges::transform(wanted_, std::back_inserter(wanted), add_all);
  const std::vector<WordBits::Bits> unwanted = add_all(unwanted_);

  std::vector<std::vector<PostId>> parts(index.size() / kPostsPerScan + 1);
  parallel_ranges(index.size(), kPostsPerScan, [&](std::size_t first, std::size_t end) {
    for (auto post = static_cast<PostId>(first); post < end; ++post) {
      const std::span<const IndexedWord> words = index.words(post);
      const auto has_one = [&](const std::vector<WordBits::Bits>& wordings) {
        return std::ranges::any_of(wordings, [&](const WordBits::Bits& wording) { return bits.has(words, wording); });
      };
      if (bits.has_any(words) && std::ranges::all_of(wanted, has_one) && !has_one(unwanted))
        parts[first / kPostsPerScan].push_back(post);
    }
  });
  std::vector<PostId> posts;
  for (const auto& part : parts) posts.insert(posts.end(), part.begin(), part.end());
  return posts;
}

Description TextSearch::description() const {
  Description description;
  for (const auto& wordings : wanted_) {
    for (const Wording& wording : wordings) {
      for (const std::string& word : wording) {
        if (description.slots.empty() || (description.slots.size() < kMostSlots && !is_listed(List::Joins, word)))
          description.slots.push_back({SlotRole::Other, SlotKind::Word, {}, lemma_of(word)});
      }
    }
  }
  return description;
}

std::vector<Happening> TextSearch::happenings(const Matchers& archive, const Zone& zone) const {
  const PostIndex& index = archive.index();
  const Description words = description();
  const Sought sought(archive, words);
  const std::vector<PostId> matches = posts(index);
  std::vector<Report> reports(matches.size());
  parallel_ranges(matches.size(), 1024, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      reports[i] = judge_post(sought, matches[i], zone);
      reports[i].news = kNewsOfMatch;
      reports[i].follow_up = 0;
    }
  });
  std::ranges::stable_sort(reports, {}, [](const Report& report) { return std::pair(report.day, report.time); });

  std::vector<Happening> happenings;
  for (const Coverage& coverage : group_reports(sought, reports)) {
    Happening& happening = happenings.emplace_back(Happening{.time = coverage.reports[0]->time, .confidence = 1});
    for (const Report* report : coverage.reports) {
      happening.posts.push_back(report->post());
      happening.weight += index.post(report->post()).weight;
    }
  }
  return happenings;
}

}  // namespace portent
