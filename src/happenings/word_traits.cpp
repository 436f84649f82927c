#include "happenings/word_traits.hpp"

#include <absl/strings/numbers.h>

#include <chrono>

#include "ontology/lexicon.hpp"

namespace portent {

int sort_of(const Lexicon& lexicon, const IndexedWord& word, const IndexedTerm& term) {
  if (word.is_demonym) return 20;
  if (term.kind == TermKind::Absent) return word.in_name ? 21 : 1 + static_cast<int>(word.tag);
  int broad = 0;
  for (const ClassId type : {lexicon.person, lexicon.place, lexicon.team, lexicon.organisation, lexicon.event}) {
    if (lexicon.is_a(term.type, type)) break;
    ++broad;
  }
  return 22 + 2 * broad + is_named(term);
}

bool is_earlier_year(const PostIndex& index, PostId post, const IndexedWord& word) {
  using namespace std::chrono;
  if (word.tag != Tag::Number) return false;
  const std::string_view text = index.text(word.lemma);
  int number = 0;
  if (text.size() != 4 || !absl::SimpleAtoi(text, &number) || number < 1800) return false;
  return number < int{year_month_day(floor<days>(sys_seconds(seconds(index.post(post).time)))).year()};
}

}  // namespace portent
