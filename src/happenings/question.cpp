#include "happenings/question.hpp"

#include <absl/strings/str_cat.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "core/parallel.hpp"
#include "happenings/index_builder.hpp"
#include "happenings/word_pieces.hpp"
#include "happenings/word_traits.hpp"
#include "ontology/sentence.hpp"

namespace portent {
namespace {

constexpr std::size_t kMostPiecesOfEvent = 20;
constexpr std::size_t kMostPiecesOfPost = kMostTokens - kMostPiecesOfEvent - 3;
constexpr std::size_t kMostPiecesOfWord = 4;

/// What is known of a word. Each field has its own rows of the table of marks, and the first two are BERT's segments.
struct WordMarks {
  bool is_of_post = false;
  Match match;
  int role = 0;  ///< Of the slot that it fills, from 1.
  int sort = 0;
  Inflection inflection = Inflection::None;
  bool is_shared = false;  ///< The other text has its lemma.
  int part = 0;
  int note = 0;
  int company = 0;  ///< Of a word of the event that the post lacks, and of the words that stand in for it.

  EncoderToken token(PieceId piece) const {
    const std::array<std::pair<int, int>, 8> fields{{{is_of_post, 2},
                                                     {match.kind, 17},
                                                     {role, 8},
                                                     {sort, kSorts},
                                                     {static_cast<int>(inflection) + 4 * is_shared, 8},
                                                     {part, 24},
                                                     {note, 8},
                                                     {company, kClosestCompany + 1}}};
    EncoderToken token{piece};
    for (int i = 0, first = 0; const auto& [value, count] : fields) token.marks[i++] = first + value, first += count;
    return token;
  }
};

/// The index keeps no spelling, but BERT knows the regular forms.
std::vector<PieceId> pieces_of(const PostIndex& index, const IndexedWord& word) {
  const std::string_view lemma = index.text(word.lemma);
  if (word.inflection != Inflection::None && !lemma.empty()) {
    const std::string_view ending = word.inflection == Inflection::S    ? "s"
                                    : word.inflection == Inflection::Ed ? "ed"
                                                                        : "ing";
    const std::string_view e = word.inflection == Inflection::S ? "e" : "";
    for (const std::string& form : {absl::StrCat(lemma, ending), absl::StrCat(absl::StripSuffix(lemma, "e"), e, ending),
                                    absl::StrCat(absl::StripSuffix(lemma, "y"), "i", e, ending),
                                    absl::StrCat(lemma, lemma.substr(lemma.size() - 1), ending)}) {
      if (const auto piece = find_piece(form); piece && lemma != "be") return {*piece};
    }
  }
  std::vector<PieceId> pieces = split_into_pieces(lemma);
  pieces.resize(std::min(pieces.size(), kMostPiecesOfWord));
  return pieces;
}

std::size_t slot_of(const Sought& sought, const PostIndex& asked, std::size_t word) {
  const auto words = asked.words(0);
  std::size_t last = word;
  while (words[last].in_name && words[last].term == 0 && last + 1 < words.size()) ++last;
  const std::string_view name = asked.text(asked.terms()[words[last].term].name);
  for (std::size_t slot = 0; slot < sought.size(); ++slot) {
    if (sought.slot(slot).lemma == asked.text(words[word].lemma)) return slot;
  }
  for (std::size_t slot = 0; slot < sought.size() && !name.empty(); ++slot) {
    if (sought.slot(slot).term.name == name) return slot;
  }
  for (const IndexedClause& clause : asked.clauses(0)) {
    if (clause.verb_word == word) return sought.verb;
    if (clause.subject_words.head == last) return sought.subject;
    if (clause.object_words.head == last) return sought.object;
  }
  return Sought::kNone;
}

/// Its part in the first clause that has it and, of a verb, how that clause is meant.
int part_mark(std::span<const IndexedClause> clauses, std::size_t word) {
  for (const IndexedClause& clause : clauses) {
    if (clause.verb_word == word) return 8 + 4 * static_cast<int>(clause.mode) + 2 * clause.tellable + clause.passive;
  }
  for (const IndexedClause& clause : clauses) {
    if (const ClausePart part = part_in(&clause, word); part != ClausePart::Outside) return static_cast<int>(part);
  }
  return 0;
}

int closeness_in(const Company& company, const IndexedWord& word) {
  const auto found = company.find(word.lemma);
  return found == company.end() ? 0 : found->second;
}

}  // namespace

Question::Question(const Sought& sought) : sought_(sought) {
  const Knowledge& knowledge = sought.archive.knowledge();
  const Description& description = sought.description;
  const std::string text =
      description.says_more() ? description.event.wording : event_sentence(knowledge, description.event);
  const PostIndex asked = index_texts(knowledge, std::array{std::string_view(text)}, std::array{Seconds{0}});
  std::size_t pieces = 0;
  for (std::size_t i = 0; i < asked.words(0).size(); ++i) {
    if (std::ranges::count(description.size_words, i) > 0) continue;
    const IndexedWord word = asked.words(0)[i];
    Word own{pieces_of(asked, word), is_findable(word) ? sought.archive.index().find_text(asked.text(word.lemma)) : 0,
             slot_of(sought, asked, i), sort_of(knowledge.lexicon(), word, asked.terms()[word.term]), word.inflection};
    pieces += own.pieces.size();
    if (pieces > kMostPiecesOfEvent) break;
    if (own.lemma != 0 && std::ranges::count(keywords_, own.lemma, &Keyword::lemma) == 0)
      keywords_.push_back({own.lemma});
    words_.push_back(std::move(own));
  }
  parallel_each(keywords_.size(), [&](std::size_t i) {
    keywords_[i].company = company_of(sought.archive.index(), keywords_[i].lemma);
    // That Korea goes with "nuclear" does not make each of its tests one.
    for (const Keyword& other : keywords_) keywords_[i].company.erase(other.lemma);
  });
}

int Question::closeness(const Keyword& keyword, PostId post) const {
  int closest = 0;
  for (const IndexedWord& word : sought_.archive.index().words(post))
    closest =
        std::max(closest, word.lemma == keyword.lemma ? kClosestCompany + 1 : closeness_in(keyword.company, word));
  return closest;
}

bool Question::has_names(const Alignment& alignment) const {
  constexpr int kLeastCloseness = 2;
  for (std::size_t slot = 0; slot < sought_.size(); ++slot) {
    const EventSlot& own = sought_.slot(slot);
    if (alignment.matches[slot] || !is_a_name(own) || own.role == SlotRole::Modifier || own.role == SlotRole::Other)
      continue;
    // A place has its cities, its people and its names already, and its other company is its neighbours.
    const bool is_implied = own.kind == SlotKind::Name && std::ranges::any_of(words_, [&](const Word& word) {
                              return word.slot == slot && word.lemma != 0 &&
                                     closeness(*std::ranges::find(keywords_, word.lemma, &Keyword::lemma),
                                               alignment.post) >= kLeastCloseness;
                            });
    if (!is_implied && !sought_.is_home(slot)) return false;
  }
  return true;
}

Passage Question::tokens_of(const Alignment& alignment, std::size_t position,
                            std::span<const Keyword* const> lacking) const {
  const PostIndex& index = sought_.archive.index();
  const IndexedWord word = index.words(alignment.post)[position];
  const IndexedTerm& term = index.terms()[word.term];
  WordMarks marks{.is_of_post = true,
                  .sort = sort_of(sought_.archive.knowledge().lexicon(), word, term),
                  .inflection = word.inflection,
                  .is_shared = word.lemma != 0 && std::ranges::count(words_, word.lemma, &Word::lemma) > 0,
                  .part = part_mark(index.clauses(alignment.post), position)};
  for (std::size_t slot = 0; slot < sought_.size() && is_findable(word); ++slot) {
    const Match match =
        alignment.words[slot] == position ? alignment.matches[slot] : sought_.matchers[slot]->word(word, term);
    if (match.strength() > marks.match.strength())
      marks.match = match, marks.role = 1 + static_cast<int>(sought_.slot(slot).role);
  }
  for (const Keyword* keyword : lacking) marks.company = std::max(marks.company, closeness_in(keyword->company, word));
  if (term.country != 0) marks.note = 1 + (term.country == sought_.archive.home()) + 2 * (term.place != 0);
  if (term.famous && term.place == 0) marks.note = 5;
  if (is_earlier_year(index, alignment.post, word)) marks.note = 6;
  Passage tokens;
  for (const PieceId piece : pieces_of(index, word)) tokens.push_back(marks.token(piece));
  return tokens;
}

Passage Question::passage(const Alignment& alignment) const {
  static const PieceId start = *find_piece("[CLS]"), separator = *find_piece("[SEP]");
  const auto post = sought_.archive.index().words(alignment.post);
  Passage tokens{WordMarks{.note = alignment.is_stated ? 7 : 0}.token(start)};
  std::vector<const Keyword*> lacking;
  for (const Word& word : words_) {
    WordMarks marks{.sort = word.sort,
                    .inflection = word.inflection,
                    .is_shared = word.lemma != 0 && std::ranges::count(post, word.lemma, &IndexedWord::lemma) > 0};
    if (word.lemma != 0 && !marks.is_shared) {
      lacking.push_back(&*std::ranges::find(keywords_, word.lemma, &Keyword::lemma));
      marks.company = closeness(*lacking.back(), alignment.post);
    }
    if (word.slot != Sought::kNone) {
      marks.match = alignment.matches[word.slot];
      marks.role = 1 + static_cast<int>(sought_.slot(word.slot).role);
      marks.note = sought_.is_home(word.slot) ? 4 : 0;
    }
    for (const PieceId piece : word.pieces) tokens.push_back(marks.token(piece));
  }
  tokens.push_back(WordMarks{}.token(separator));
  const std::size_t end = tokens.size() + kMostPiecesOfPost;
  constexpr std::size_t kWordsBefore = 20;
  for (std::size_t word = alignment.trigger - std::min<std::size_t>(alignment.trigger, kWordsBefore);
       word < post.size() && tokens.size() < end; ++word) {
    std::ranges::copy(tokens_of(alignment, word, lacking), std::back_inserter(tokens));
  }
  tokens.resize(std::min(tokens.size(), end));
  tokens.push_back(WordMarks{.is_of_post = true}.token(separator));
  return tokens;
}

}  // namespace portent
