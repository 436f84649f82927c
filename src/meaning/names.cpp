#include "meaning/names.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>

#include "meaning/linker.hpp"
#include "meaning/noun_phrases.hpp"
#include "ontology/name_key.hpp"

namespace portent {
namespace {

using namespace trait;

constexpr std::size_t kLongestName = 10;  // In tokens.
constexpr auto kQuotes = std::to_array<std::string_view>({"\"", "'", "“", "”", "‘", "’"});

class NameScanner {
 public:
  NameScanner(const Lexicon& lexicon, ScannedPost& post)
      : lexicon_(lexicon), post_(post), tokens_(post.reading.tokens) {}

  void scan() {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      if (const auto last = quoted_title_end(i)) {
        add({i, *last, *last + 1, NameKind::Work, true});
        i = *last;
      } else if (is_name_word(i)) {
        const std::size_t end = run_end(i);
        add_run(i, end);
        i = end;
      }
    }
  }

 private:
  bool is_capitalised(std::size_t i) const {
    return i < tokens_.size() && absl::ascii_isupper(text()[tokens_[i].begin]);
  }
  std::string_view text() const { return post_.reading.text; }
  bool is_marked(std::size_t i) const { return tokens_[i].name != NameKind::None; }

  bool is_name_word(std::size_t i) const {
    if (i >= tokens_.size() || tokens_[i].name == NameKind::Nationality) return false;
    return is_marked(i) || tokens_[i].tag == Tag::ProperNoun || is_surname(i);
  }

  /// Whether a word read as a noun ends a person's name, in a post that does not capitalise every word.
  bool is_surname(std::size_t i) const {
    return i > 0 && tokens_[i - 1].name == NameKind::Person && is_capitalised(i) && post_.tag(i) != Tag::Verb &&
           post_.tag(i + 1) == Tag::Verb && !is_capitalised(i + 1);
  }

  bool is_known(std::size_t first, std::size_t last) const {
    const std::string key = name_key(post_.reading.words(first, last));
    return lexicon_.corrections.names.contains(key) ||
           std::ranges::any_of(lexicon_.base.candidates(key), [&](const Candidate& candidate) {
             return candidate.fame > 0 &&
                    (candidate.fame >= kHouseholdFame || !lexicon_.is_a(candidate.type, lexicon_.work));
           });
  }

  /// The last token of a capitalised title in quotation marks that starts at `first`.
  std::optional<std::size_t> quoted_title_end(std::size_t first) const {
    const std::string_view before = text().substr(0, tokens_[first].begin);
    if (before.empty() || before.back() == ' ' || !is_capitalised(first)) return std::nullopt;
    if (std::ranges::none_of(kQuotes, [&](std::string_view quote) { return before.ends_with(quote); }))
      return std::nullopt;
    for (std::size_t i = first; i < std::min(tokens_.size(), first + kLongestName); ++i) {
      if (absl::ascii_islower(text()[tokens_[i].begin]) && post_.word(i).size() > 4) break;
      std::string_view after = text().substr(tokens_[i].end);
      if (after.starts_with(',')) after.remove_prefix(1);
      for (const std::string_view quote : kQuotes) {
        if (after.starts_with(quote) && (after == quote || !absl::ascii_isalpha(after[quote.size()]))) return i;
      }
    }
    return std::nullopt;
  }

  /// Whether the token after `last` belongs to a known name, as in "Moody's" and "S&P 500".
  bool has_odd_ending(std::size_t first, std::size_t last) const {
    if (post_.tag(last + 1) == Tag::Number) return is_known(first, last + 1);
    return post_.tag(last + 1) == Tag::Possessive && is_household_name(lexicon_, post_.words(first, last + 1)) &&
           !is_known(first, last);
  }

  std::size_t run_end(std::size_t first) const {
    std::size_t last = first;
    while (last + 1 - first < kLongestName) {
      const std::string_view next = post_.word(last + 1);
      const bool joins = next == "of" || next == "&" || next == "and" || next == "-";
      if (is_name_word(last + 1) &&
          (!(tokens_[last + 1].starts_name && is_marked(last)) || is_known(first, last + 1))) {
        ++last;
      } else if (has_odd_ending(first, last)) {
        return last + 1;
      } else if (joins && is_capitalised(last + 2) && is_known(first, last + 2)) {
        last += 2;
      } else {
        break;
      }
    }
    return last;
  }

  bool is_title(std::size_t i) const {
    const Noun* noun = find_singular_noun(post_.word(i));
    if (noun == nullptr || !(noun->traits & kListed)) return false;
    const NameKind kind = tokens_[i].name;
    if (kind == NameKind::Organisation || kind == NameKind::Place)
      return (noun->traits & kHazard) && tokens_[i].starts_name;
    return (noun->traits & (kTitle | kHazard)) || lexicon_.is_a(lexicon_.class_id(noun->class_name), lexicon_.person);
  }

  /// Finds the name in a run of capitalised words such as "Apple CEO Tim Cook" or "Syria Envoy".
  void add_run(std::size_t first, std::size_t last) {
    if (first > 0 && is_capitalised(first - 1) && !post_.name_at(first - 1) && post_.tag(first - 1) != Tag::Verb &&
        post_.word(first - 1) != "the" && is_known(first - 1, last)) {
      --first;
    }
    while (first < last && post_.tag(first) == Tag::Determiner) ++first;
    while (first < last &&
           (post_.tag(last) == Tag::Punctuation || (post_.tag(last) == Tag::Possessive && !is_known(first, last))))
      --last;
    std::size_t start = first;
    for (std::size_t i = first; i < last && !(i == start && is_known(start, last)); ++i) {
      if (is_title(i) || (tokens_[i + 1].starts_name && !is_marked(i))) start = i + 1;
    }
    if (start > first + 1 && is_marked(first)) add_run(first, start - 2);
    const std::size_t end = last + 1;
    for (; last > start; --last) {
      const Noun* noun = find_noun(post_.word(last));
      if (noun == nullptr || ((is_marked(last) || is_surname(last)) && !(noun->traits & kSuffix)) ||
          is_known(start, last))
        break;
    }
    const Noun* cut = last + 1 < end ? find_noun(post_.word(end - 1)) : nullptr;
    const bool incorporated = cut != nullptr && (cut->traits & kSuffix);
    if (incorporated) {
      while (last > start && post_.tag(last) == Tag::Punctuation) --last;
      add({start, last, end, NameKind::Organisation, false, cut, lexicon_.company});
    } else if (!is_common_noun(start, last)) {
      add({start, last, last + 1, is_marked(last) ? tokens_[last].name : tokens_[start].name});
    }
  }

  /// Whether capitalised words, such as "Police" or "Prime Minister", are only a noun.
  bool is_common_noun(std::size_t first, std::size_t last) const {
    const Noun* noun = find_noun(post_.words(first, last));
    if (noun == nullptr || is_household_name(lexicon_, post_.words(first, last))) return false;
    if (!is_marked(last) || first < last) return true;
    return (noun->traits & kListed) &&
           (tokens_[last].name != NameKind::Person || (noun->traits & (kDefinite | kHazard | kViolence)));
  }

  /// The noun that ends at `i`, if a name could be an instance of it.
  const Noun* role_ending_at(std::size_t i) const {
    const Tag tag = post_.tag(i);
    if ((tag != Tag::Noun && tag != Tag::ProperNoun) || post_.name_at(i) != nullptr) return nullptr;
    const Noun* noun = noun_ending_at(lexicon_, post_, i);
    if (noun == nullptr || (noun->traits & (kDemonym | kSuffix | kMass | kViolence))) return nullptr;
    if (find_noun(post_.word(i)) != find_singular_noun(post_.word(i))) return nullptr;
    return !noun->class_name.empty() || (noun->traits & kHazard) ? noun : nullptr;
  }

  /// The role in "X, the prize-winning novelist, ...".
  const Noun* role_after(const NameSpan& name) const {
    if (post_.word(name.end) != "," || name.kind == NameKind::Place) return nullptr;
    for (std::size_t i = name.end + 1; i < std::min(tokens_.size(), name.end + 8); ++i) {
      if (post_.word(i) == "," || post_.tag(i) == Tag::Preposition) break;
      const std::string_view next = post_.word(i + 1);
      const bool closes = next == "," || next == "who" || next == "whose" || next == "and" || next == "known" ||
                          post_.tag(i + 1) == Tag::Preposition;
      if (const Noun* role = closes ? role_ending_at(i) : nullptr) return role;
    }
    return nullptr;
  }

  bool is_owned_by_team(const NameSpan& name) const {
    const NameSpan* owner = post_.tag(name.first - 1) == Tag::Possessive ? post_.name_at(name.first - 2) : nullptr;
    if (owner == nullptr || name.kind != NameKind::Person) return false;
    return std::ranges::any_of(
        lexicon_.base.candidates(name_key(post_.words(owner->first, owner->last))), [&](const Candidate& candidate) {
          return candidate.fame >= kHouseholdFame && lexicon_.is_a(candidate.type, lexicon_.team);
        });
  }

  void add(NameSpan name) {
    if (name.role == nullptr) {
      const bool apart =
          post_.tag(name.first - 1) == Tag::Punctuation && (name.quoted || post_.word(name.first - 1) == ".");
      name.role = role_ending_at(name.first - (apart ? 2 : 1));
      if (name.role == nullptr) name.role = role_after(name);
      if (name.role != nullptr && !(name.role->traits & (kHazard | kGossip)))
        name.role_class = lexicon_.class_id(name.role->class_name);
      // "Singer" before a title, or "court" before a person, is a neighbour and no role.
      const bool personal = lexicon_.is_a(name.role_class, lexicon_.person);
      const bool named_like_people =
          lexicon_.is_a(name.role_class, lexicon_.company) || name.role_class == lexicon_.class_id("Band");
      if (personal ? name.quoted : name.kind == NameKind::Person && name.first < name.last && !named_like_people) {
        name.role_class = 0;
      }
    }
    if (name.role_class == 0 && is_owned_by_team(name)) name.role_class = lexicon_.class_id("Athlete");
    post_.names.push_back(name);
  }

  const Lexicon& lexicon_;
  ScannedPost& post_;
  const std::vector<Token>& tokens_;
};

}  // namespace

void scan_names(const Lexicon& lexicon, ScannedPost& post) {
  post.lower = post.reading.text;
  absl::AsciiStrToLower(&post.lower);
  post.names.clear();
  NameScanner(lexicon, post).scan();
}

}  // namespace portent
