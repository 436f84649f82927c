#include "happenings/amounts.hpp"

#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "happenings/lists.hpp"

namespace portent {
namespace {

/// How many words may part a number from the word that makes it a toll.
constexpr std::size_t kReachOfKilling = 5;
constexpr double kGreatestMagnitude = 10;

class AmountReader {
 public:
  AmountReader(const PostIndex& index, PostId post) : index_(index), words_(index.words(post)) {}

  std::vector<Amount> read() const {
    std::vector<Amount> amounts;
    for (std::size_t i = 0; i < words_.size(); ++i) {
      Amount amount{{}, value_at(i), i, i + 1};
      if (amount.value == 0) continue;
      for (; spelt_number(lemma(amount.end)) >= spelt_number("dozen") * 2; ++amount.end)
        amount.value *= spelt_number(lemma(amount.end));
      find_unit(amount);
      if (!amount.unit.empty()) amounts.push_back(amount);
      i = amount.end - 1;
    }
    return amounts;
  }

 private:
  std::string_view lemma(std::size_t i) const { return i < words_.size() ? index_.text(words_[i].lemma) : ""; }
  Tag tag(std::size_t i) const { return i < words_.size() ? words_[i].tag : Tag::Punctuation; }

  double value_at(std::size_t i) const {
    const std::string_view word = lemma(i);
    if (word.empty() || !absl::ascii_isdigit(word[0])) {
      // "Hundreds" are two hundred at least.
      const bool plural = words_[i].inflection == Inflection::S;
      return tag(i) == Tag::Verb ? 0 : spelt_number(word) * (plural ? 2 : 1);
    }
    double value = 0;
    return absl::SimpleAtod(absl::StrReplaceAll(absl::StripSuffix(word, "%"), {{",", ""}}), &value) ? value : 0;
  }

  bool is_near(const Amount& amount, auto fits) const {
    return fits(lemma(amount.first - 1)) || fits(lemma(amount.end)) ||
           ((lemma(amount.first - 1) == "-" || lemma(amount.first - 1) == "of") && fits(lemma(amount.first - 2))) ||
           (lemma(amount.end) == "-" && fits(lemma(amount.end + 1)));
  }

  /// The word before the number that tells of deaths, as in "kills at least 12" and "toll rises to 12".
  std::string_view killing_before(const Amount& amount) const {
    std::size_t i = amount.first - 1;
    while (amount.first - i < kReachOfKilling && is_listed(List::About, lemma(i))) --i;
    // "Killed at 45" gives an age.
    if (is_listed(List::Kills, lemma(i)) && (lemma(amount.first - 1) != "at" || lemma(i) == "toll")) return lemma(i);
    // "The toll in Nepal rises to 12"
    for (std::size_t j = 0; i + 1 < amount.first && j < i && i < words_.size(); ++j) {
      if (lemma(j) == "toll" && lemma(i + 1) != "of") return lemma(j);
    }
    return "";
  }

  /// "12 people are feared dead"
  bool has_deaths_after(const Amount& amount) const {
    for (std::size_t i = amount.end; i < amount.end + kReachOfKilling; ++i) {
      if (tag(i) == Tag::Punctuation || tag(i) == Tag::Number) break;
      if (is_listed(List::Killed, lemma(i))) return lemma(i) != "kill" || words_[i].inflection == Inflection::Ed;
      if (tag(i) == Tag::Conjunction && lemma(i) != "or") break;
    }
    return false;
  }

  void find_unit(Amount& amount) const {
    const std::string_view written = lemma(amount.first);
    const bool is_year = written.size() == 4 && (written.starts_with("19") || written.starts_with("20"));
    const bool decimal = written.find('.') != std::string_view::npos;
    if (written.ends_with('%') || is_listed(List::Percent, lemma(amount.end))) {
      amount.unit = kPercent;
    } else if (amount.value <= kGreatestMagnitude && is_near(amount, [&](std::string_view word) {
                 return word == kMagnitude || (decimal && is_listed(List::Quake, word));
               })) {
      amount.unit = kMagnitude;
    } else if (is_year || is_listed(List::Age, lemma(amount.end))) {
      return;
    } else if (const std::string_view killing = killing_before(amount); !killing.empty() || has_deaths_after(amount)) {
      amount.unit = kToll;
      amount.revises = killing == "toll";
    } else if (tag(amount.end) == Tag::Noun && !words_[amount.first].in_name) {
      amount.unit = lemma(amount.end);
    }
  }

  const PostIndex& index_;
  std::span<const IndexedWord> words_;
};

}  // namespace

std::vector<Amount> amounts_in(const PostIndex& index, PostId post) { return AmountReader(index, post).read(); }

std::optional<double> latest_amount(const PostIndex& index, std::span<const PostId> posts, std::string_view unit) {
  std::optional<double> latest;
  Seconds given = 0;
  std::vector<PostId> in_order(posts.begin(), posts.end());
  std::ranges::stable_sort(in_order, {}, [&](PostId post) { return index.post(post).time; });
  for (const PostId post : in_order) {
    for (const Amount& amount : amounts_in(index, post)) {
      const Seconds time = index.post(post).time;
      if (amount.unit != unit || !(!latest || amount.value > *latest || (amount.revises && time > given))) continue;
      latest = amount.value;
      given = time;
    }
  }
  return latest;
}

bool is_within(const Bound& bound, const PostIndex& index, std::span<const PostId> posts) {
  const TextId word = bound.word.empty() ? 0 : index.find_text(bound.word);
  const auto says_so = [&](PostId post) {
    return std::ranges::count(index.words(post), word, &IndexedWord::lemma) > 0;
  };
  if (word != 0 && std::ranges::any_of(posts, says_so)) return true;
  const std::optional<double> amount = latest_amount(index, posts, bound.unit);
  return amount && bound.least <= *amount && *amount <= bound.most;
}

}  // namespace portent
