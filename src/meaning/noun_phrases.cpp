#include "meaning/noun_phrases.hpp"

#include <algorithm>

#include "meaning/linker.hpp"

namespace portent {
namespace {

/// The name after the "of" that follows tokens [first, last], or else the one that begins their phrase.
std::optional<NameSpan> owner_of(const Lexicon& lexicon, const ScannedPost& post, std::size_t first, std::size_t last) {
  const auto head = post.word(last + 1) == "of" ? head_from(post, last + 2) : std::nullopt;
  if (const NameSpan* name = head ? post.name_at(*head) : nullptr) return *name;
  for (std::size_t i = first; i-- > 0;) {
    if (const NameSpan* name = post.name_at(i)) return *name;
    // At the start of a headline, "Arsenal" may have been read as a common word.
    if (i == 0 && is_household_name(lexicon, post.word(i))) return NameSpan{i, i, i + 1, NameKind::None};
    if (post.tag(i) != Tag::Adjective && post.tag(i) != Tag::Noun && post.tag(i) != Tag::Possessive) break;
  }
  return std::nullopt;
}

/// What the office in tokens [first, last] is, by its owner.
const Noun* office_holder(const Lexicon& lexicon, const ScannedPost& post, std::size_t first, std::size_t last,
                          const Noun& office) {
  const std::optional<NameSpan> owner = owner_of(lexicon, post, first, last);
  if (!owner) return &office;
  const std::optional<Entity> best = best_known(lexicon, post.words(owner->first, owner->last));
  const ClassId type = owner->role_class != 0 || !best ? owner->role_class : best->type;
  if (lexicon.is_a(type, lexicon.company)) return find_noun("executive");
  if (lexicon.is_a(type, lexicon.team)) return find_noun(office.class_name == "Person" ? "coach" : "executive");
  const bool of_organisation =
      type != 0 ? lexicon.is_a(type, lexicon.organisation) : owner->kind == NameKind::Organisation;
  return of_organisation && office.class_name != "Person" ? find_noun("official") : &office;
}

}  // namespace

std::optional<std::size_t> head_from(const ScannedPost& post, std::size_t first) {
  std::optional<std::size_t> head;
  for (std::size_t i = first; i < post.size(); ++i) {
    const Tag tag = post.tag(i);
    if (tag == Tag::Noun || tag == Tag::ProperNoun || post.name_at(i) != nullptr) {
      head = i;
    } else if (tag == Tag::Possessive || post.word(i) == "-") {
      head.reset();
    } else if (head || (tag != Tag::Determiner && tag != Tag::Adjective && tag != Tag::Number)) {
      break;
    }
  }
  return head;
}

const Noun* noun_ending_at(const Lexicon& lexicon, const ScannedPost& post, std::size_t last) {
  for (std::size_t before = std::min<std::size_t>(last, 2) + 1; before-- > 0;) {
    if (before > 0 && post.tag(last - before) == Tag::Verb) continue;
    const Noun* noun = find_noun(post.words(last - before, last));
    if (noun != nullptr)
      return (noun->traits & trait::kOffice) ? office_holder(lexicon, post, last - before, last, *noun) : noun;
  }
  return nullptr;
}

}  // namespace portent
