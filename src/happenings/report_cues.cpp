#include "happenings/report_cues.hpp"

#include <absl/strings/ascii.h>

#include "happenings/lists.hpp"
#include "happenings/word_traits.hpp"

namespace portent {
namespace {

/// The words this near the trigger are cues.
constexpr std::size_t kReach = 12;

int closeness(float cosine) { return level(cosine, {0, 0.15, 0.3, 0.45, 0.6, 0.75}); }

bool is_lately(std::uint32_t row) {
  static const auto rows = [] {
    std::vector<bool> all(word_entries().size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = is_listed(List::Lately, word_entries()[i].text());
    return all;
  }();
  return rows[row];
}

class CueWriter {
  static constexpr std::size_t kNone = Sought::kNone;
  static constexpr std::size_t kNowhere = Alignment::kNowhere;

 public:
  CueWriter(const Sought& sought, const Alignment& alignment)
      : sought_(sought),
        alignment_(alignment),
        archive_(sought.archive),
        index_(archive_.index()),
        words_(index_.words(alignment.post)),
        clause_(alignment.clause),
        trigger_(alignment.trigger),
        told_(sought.told()),
        part_(part_in(clause_, trigger_)),
        way_(alignment.is_stated                     ? 0
             : alignment.trigger_slot != sought.verb ? 1
             : part_ == ClausePart::Verb             ? 2
                                                     : 3) {}

  void write(Cues& cues, WordVector& rest) const {
    add_trigger(cues);
    add_clause(cues);
    for (std::size_t slot = 0; slot < sought_.size(); ++slot) {
      if (slot != alignment_.trigger_slot || slot != sought_.verb) add_slot(cues, slot);
    }
    add_post(cues, rest);
  }

 private:
  bool has(std::size_t word) const { return word < words_.size(); }
  const IndexedTerm& term(std::size_t word) const { return index_.terms()[has(word) ? words_[word].term : 0]; }
  int kind(std::size_t slot) const { return slot == kNone ? 0 : 1 + static_cast<int>(sought_.slot(slot).kind); }
  int tag(std::size_t word) const { return has(word) ? 1 + static_cast<int>(words_[word].tag) : 0; }
  int cluster(std::size_t word) const { return has(word) ? archive_.entry(words_[word].lemma).cluster : 0; }

  /// A number for the word that is the same in every archive. Names are all alike.
  std::uint32_t lexeme(std::size_t word) const {
    constexpr std::uint32_t kName = 1 << 16, kNumber = kName + 1, kMark = kName + 16;
    if (!has(word)) return kMark;
    if (words_[word].in_name || words_[word].is_demonym) return kName;
    if (const std::uint32_t row = archive_.row(words_[word].lemma)) return row;
    const std::string_view text = index_.text(words_[word].lemma);
    if (text.empty()) return 0;
    if (absl::ascii_isdigit(text[0])) return kNumber + std::min<std::size_t>(text.size(), 5);
    return text.size() <= 2 ? kMark + static_cast<unsigned char>(text[0]) + 256 * text.size() : 0;
  }

  int sort(std::size_t word) const {
    return has(word) ? sort_of(archive_.knowledge().lexicon(), words_[word], term(word)) : 0;
  }

  /// The first of the nouns, names and adjectives that end in this word.
  std::size_t phrase_start(std::size_t word) const {
    const auto modifies = [](const IndexedWord& own) {
      return own.tag == Tag::Determiner || own.tag == Tag::Possessive || (is_content(own) && own.tag != Tag::Verb);
    };
    while (word > 0 && modifies(words_[word - 1])) --word;
    return word;
  }

  void add_trigger(Cues& cues) const {
    const Match match = alignment_.matches[alignment_.trigger_slot];
    const int inflection = has(trigger_) ? static_cast<int>(words_[trigger_].inflection) : 0;
    const std::uint32_t word = has(trigger_) ? archive_.row(words_[trigger_].lemma) : 0;
    cues.add("shape", kind(sought_.subject), kind(sought_.verb), kind(sought_.object), way_);
    cues.add("way", way_);
    cues.add("told", told_, way_);
    cues.add("told kind", word_entry(told_).cluster, way_);
    cues.add("trigger match", way_, match.kind);
    cues.add("trigger closeness", match.kind, match.closeness);
    cues.add("trigger for", sought_.rows[alignment_.trigger_slot], word);
    cues.add("trigger for, as", sought_.rows[alignment_.trigger_slot], word, tag(trigger_));
    cues.add("trigger related", sought_.rows[alignment_.trigger_slot], match.kind >= Match::Related);
    cues.add("trigger form", tag(trigger_), inflection, part_ == ClausePart::Verb && clause_->passive);
    cues.add("trigger part", part_, way_);
    cues.add("trigger in name", has(trigger_) && words_[trigger_].in_name, way_);
    cues.add("trigger tags", tag(trigger_ - 1), tag(trigger_), tag(trigger_ + 1));
    cues.add("trigger place", level(trigger_, {1, 2, 4, 6, 9, 14, 24}), part_ == ClausePart::Verb);
    cues.add("before trigger", lexeme(trigger_ - 1), part_ == ClausePart::Verb);
    cues.add("two before trigger", lexeme(trigger_ - 2));
    cues.add("after trigger", lexeme(trigger_ + 1), part_ == ClausePart::Verb);
    cues.add("after told", told_, lexeme(trigger_ + 1));
    cues.add("sort after told", told_, sort(trigger_ + 1));
    cues.add("trigger word", word, inflection, part_ == ClausePart::Verb);
    cues.add("trigger and next", word, lexeme(trigger_ + 1));
    cues.add("form before trigger", lexeme(trigger_ - 1), tag(trigger_), inflection);
    if (match.kind >= Match::Related && has(trigger_)) {
      // A flood is used much as an earthquake is, and is known to be another thing.
      const Term& wanted = sought_.slot(alignment_.trigger_slot).term;
      cues.add("sibling", wanted.type != 0, term(trigger_).type == wanted.type, match.kind);
      const auto related = word_entry(word).related();
      cues.add("mutual", std::ranges::any_of(related, [&](RelatedWord other) { return other.row == told_; }),
               match.kind);
      cues.add("rarer", level(word_entry(word).rarity - word_entry(told_).rarity, {-1, 0, 1, 2}), match.kind);
    }
    for (std::size_t i = trigger_ - std::min<std::size_t>(trigger_, 3); i < trigger_; ++i) {
      if (words_[i].tag == Tag::Auxiliary) cues.add("auxiliary", lexeme(i), inflection);
    }
    // "After", "if" and "over" set a phrase in the background.
    for (std::size_t i = trigger_; i-- > 0;) {
      if (words_[i].tag != Tag::Preposition && words_[i].tag != Tag::Conjunction && words_[i].tag != Tag::Punctuation)
        continue;
      cues.add("opened by", lexeme(i), part_ == ClausePart::Verb);
      break;
    }
  }

  void add_clause(Cues& cues) const {
    const auto clauses = index_.clauses(alignment_.post);
    cues.add("clauses", std::min<std::size_t>(clauses.size(), 3), way_);
    if (!clauses.empty() && clauses[0].verb_word != trigger_) {
      const IndexedClause& first = clauses[0];
      cues.add("first verb", lexeme(first.verb_word));
      cues.add("first verb kind", cluster(first.verb_word));
      if (first.verb_word + 2U == trigger_)
        cues.add("governed by", lexeme(first.verb_word + 1), words_[first.verb_word].inflection);
      cues.add("first clause", first.mode, first.tellable, first.takes_clause, first.verb_word < trigger_, way_);
    }
    if (clause_ == nullptr) return;
    const IndexedClause& clause = *clause_;
    const bool is_verb = part_ == ClausePart::Verb;
    cues.add("clause", way_, clause.mode, clause.tellable, clause.implied);
    cues.add("mode", is_verb, clause.mode);
    cues.add("complement", is_verb, clause.takes_clause, clause.verb_word == clauses[0].verb_word);
    cues.add("arguments", way_, sought_.subject != kNone, sought_.object != kNone,
             clause.subject_words.head != kNowhere, part_in(clause_, clause.object_words.head), clause.passive);
    if (!is_verb) {
      cues.add("verb of noun", lexeme(clause.verb_word), part_);
      cues.add("kind of verb of noun", cluster(clause.verb_word), part_ == ClausePart::Subject);
      cues.add("form of verb of noun", words_[clause.verb_word].inflection, part_, clause.passive);
      cues.add("verb like event",
               closeness(cosine(archive_.entry(words_[clause.verb_word].lemma).vector, sought_.gist)), part_);
    } else if (sought_.verb != kNone) {
      const bool same = static_cast<bool>(sought_.matchers[sought_.verb]->verb(clause.verb));
      cues.add("canonical", same, clause.tellable, alignment_.matches[sought_.verb].kind);
      if (clause.particle_word != kNowhere) cues.add("particle", same, lexeme(clause.particle_word));
    }
    for (const auto& [slot, head, side] : {std::tuple(sought_.subject, clause.subject_words.head, 0),
                                           std::tuple(sought_.object, clause.object_words.head, 1)}) {
      if (head == kNowhere || alignment_.uses(head)) continue;
      const bool direct = side == 0 || clause.preposition_word == kNowhere;
      cues.add("other argument", side, is_verb, slot != kNone, direct, sort(head));
      cues.add("other argument of", side, told_, direct, sort(head));
      cues.add("other argument's kind", side, cluster(head));
      const WordVector& vector = archive_.entry(words_[head].lemma).vector;
      if (slot != kNone)
        cues.add("other argument like", side, kind(slot),
                 closeness(cosine(vector, word_entry(sought_.rows[slot]).vector)));
    }
  }

  void add_missing(Cues& cues, std::size_t slot) const {
    const EventSlot& own = sought_.slot(slot);
    const WordEntry& wanted = word_entry(sought_.rows[slot]);
    float nearest = -1;
    int elsewhere = 0;
    for (std::size_t word = 0; word < words_.size(); ++word) {
      if (!is_content(words_[word])) continue;
      if (!alignment_.uses(word))
        nearest = std::max(nearest, cosine(archive_.entry(words_[word].lemma).vector, wanted.vector));
      if (own.role == SlotRole::Setting && term(word).country != 0)
        elsewhere = std::max(elsewhere, 1 + (term(word).place != 0));
    }
    const bool is_event = own.kind == SlotKind::EventNoun;
    cues.add("missing", own.role, own.kind, own.part_of.has_value(), way_ == 0);
    cues.add("missing word", own.role, sought_.rows[slot]);
    cues.add("missing rarity", own.role, level(wanted.rarity, {5, 6, 7, 8, 9}));
    cues.add("nearest to missing", own.role, is_event, closeness(nearest));
    if (own.role == SlotRole::Setting) cues.add("elsewhere", elsewhere);
    // "Space" adds little to "shuttle", and "mass" much to "shooting".
    float implied = -1;
    for (std::size_t other = 0; other < sought_.size(); ++other) {
      if (alignment_.matches[other])
        implied = std::max(implied, cosine(word_entry(sought_.rows[other]).vector, wanted.vector));
    }
    cues.add("missing implied", own.role, closeness(implied));
  }

  void add_slot(Cues& cues, std::size_t slot) const {
    const Match match = alignment_.matches[slot];
    if (!match) return add_missing(cues, slot);
    const SlotRole role = sought_.slot(slot).role;
    const SlotKind own = sought_.slot(slot).kind;
    const std::size_t word = alignment_.words[slot];
    cues.add("match", role, own, match.kind);
    if (word == kNowhere) return;
    const ClausePart part = part_in(clause_, word);
    const int distance = level(static_cast<int>(word) - static_cast<int>(trigger_), {-8, -4, -2, -1, 0, 1, 2, 3, 5, 9});
    const bool verbal = part_ == ClausePart::Verb;
    cues.add("part", role, part, way_, verbal && clause_->passive);
    cues.add("part of kind", role, own, part, verbal);
    cues.add("part for told", role, part, told_);
    cues.add("distance", role, distance, way_);
    cues.add("before", role, lexeme(word - 1));
    cues.add("after", role, lexeme(word + 1));
    cues.add("word", own, sort(word), words_[word].in_name, match.kind >= Match::Related);
    if (match.kind >= Match::Related) cues.add("closeness", own, match.kind, match.closeness);
    if (role == SlotRole::Subject || role == SlotRole::Object) {
      // "A falls to B" and "B's win over A" tell who is who by their order and their small words.
      const bool before = word < trigger_;
      cues.add("order for trigger", role, before, lexeme(trigger_), words_[trigger_].inflection);
      if (has(word + 2))
        cues.add("goes on", role, lexeme(word + 1), tag(word + 2), words_[word + 2].inflection == Inflection::Ing);
      cues.add("order and link", role, before, lexeme(trigger_ + 1), told_);
      cues.add("order and part", role, before, part, verbal && clause_->passive, tag(trigger_));
      cues.add("led by", role, before, lexeme(phrase_start(word) - 1), verbal);
      if (clause_ != nullptr && !verbal) cues.add("doer of", role, part, cluster(clause_->verb_word));
    }
    if (own == SlotKind::Place) cues.add("place for told", role, match.kind, told_);
    if (own == SlotKind::Place) cues.add("place part", role, match.kind, part);
    if (own == SlotKind::Class)
      cues.add("class", sought_.rows[slot], match.kind, level(term(word).fame, {0.01, 0.3, 0.69}));
    if (own != SlotKind::Place && own != SlotKind::Name)
      cues.add("word for", sought_.rows[slot], lexeme(word), words_[word].inflection);
    // "Chip stocks" are not the market, and "the president's dog" is not the president.
    std::size_t first = word;
    while (first > 0 && words_[first].in_name && words_[first - 1].in_name && words_[first - 1].term == 0) --first;
    cues.add("modified by", role, own, alignment_.uses(first - 1) ? -1 : sort(first - 1));
    if (own == SlotKind::Measure) cues.add("measure modified by", sought_.rows[slot], sort(first - 1));
    cues.add("followed by", role, own, alignment_.uses(word + 1) ? -1 : tag(word + 1),
             has(word + 1) && words_[word + 1].in_name);
    cues.add("next word", role, own, part == ClausePart::InSubject || part == ClausePart::InObject, sort(word + 1));
    if (own == SlotKind::Measure && has(word - 1) && !alignment_.uses(word - 1)) {
      const bool is_narrowed =
          term(word - 1).country == 0 && is_content(words_[word - 1]) && words_[word - 1].tag != Tag::Verb;
      cues.add("kind of measure", sought_.rows[slot], cluster(word - 1));
      cues.add("narrowed measure", sought_.rows[slot], is_narrowed);
      if (is_narrowed)
        cues.add("narrowed by", sought_.rows[slot], level(archive_.entry(words_[word - 1].lemma).rarity, {1, 6}));
    }
    if (role == SlotRole::Modifier) cues.add("modifies", alignment_.uses(word + 1) || alignment_.uses(word + 2));
    for (std::size_t i = std::min(word, trigger_) + 1;
         i < std::max(word, trigger_) && part != ClausePart::Subject && part != ClausePart::Object; ++i) {
      if (!is_content(words_[i]) || words_[i].tag == Tag::Verb)
        cues.add("between", role, words_[i].tag == Tag::Verb ? 1 : lexeme(i));
    }
  }

  void add_post(Cues& cues, WordVector& rest) const {
    static const WordEntry& years = word_entry("year");
    Gist others;
    int content = 0;
    float nearest = -1;
    for (std::size_t word = trigger_ - std::min(trigger_, kReach);
         word < std::min(words_.size(), trigger_ + kReach + 1); ++word) {
      if (alignment_.uses(word)) continue;
      const WordEntry& entry = archive_.entry(words_[word].lemma);
      if (is_earlier_year(index_, alignment_.post, words_[word])) {
        cues.add("earlier year");
        cues.add("earlier year before", lexeme(word + 1), word < trigger_);
        if (word < trigger_ && tag(word + 1) == 1 + static_cast<int>(Tag::Punctuation))
          cues.add("dateline"), cues.add("dateline of", way_);
      }
      if (has(trigger_) && is_lately(archive_.row(words_[word].lemma))) {
        cues.add("lately", words_[trigger_].inflection, way_);
        cues.add("lately after", words_[trigger_].inflection, word > trigger_, lexeme(word - 1));
      }
      if (words_[word].tag == Tag::Noun && entry.cluster == years.cluster)
        cues.add("time and next", lexeme(word), lexeme(word + 1));
      if (!is_content(words_[word])) {
        cues.add("small word", lexeme(word), word < trigger_);
        continue;
      }
      ++content;
      others.add(entry);
      nearest = std::max(nearest, cosine(entry.vector, sought_.gist));
      if (words_[word].in_name) continue;
      cues.add("has", lexeme(word));
      cues.add("has kind", entry.cluster);
    }
    rest = others.vector();
    const int fit = closeness(cosine(rest, sought_.gist));
    cues.add("rest", fit, way_);
    cues.add("rest for told", std::min(fit, 4) / 2, told_);
    cues.add("rest of related", fit, alignment_.matches[alignment_.trigger_slot].kind >= Match::Related);
    cues.add("nearest", closeness(nearest), way_);
    cues.add("other words", level(content, {1, 2, 3, 5, 8}), way_);
    cues.add("length", level(words_.size(), {4, 7, 11, 16, 26}));
    cues.add("first word", lexeme(0));
    int missing = 0;
    int related = 0;
    for (std::size_t slot = 0; slot < sought_.size(); ++slot) {
      missing += !alignment_.matches[slot];
      related += alignment_.matches[slot].kind >= Match::Related;
    }
    cues.add("coverage", sought_.size() - missing - related, related, missing);
    if (!words_.empty() && index_.text(words_.back().lemma) == "?")
      cues.add("question", way_), cues.add("question by", tag(0));
    cues.add("last word",
             tag(words_.size() - 1) == 1 + static_cast<int>(Tag::Punctuation) ? lexeme(words_.size() - 1) : 0);
  }

  const Sought& sought_;
  const Alignment& alignment_;
  const Matchers& archive_;
  const PostIndex& index_;
  std::span<const IndexedWord> words_;
  const IndexedClause* clause_;
  std::size_t trigger_;
  std::uint32_t told_;  ///< The row of the description's verb, or else of its noun.
  ClausePart part_;     ///< Of the trigger.
  int way_;  ///< The event is stated (0), or shows in its noun (1), in a clause's verb (2) or in a form of its verb
             ///< (3).
};

}  // namespace

Cues report_cues(const Sought& sought, const Alignment& alignment, WordVector& rest) {
  Cues cues;
  CueWriter(sought, alignment).write(cues, rest);
  return cues;
}

}  // namespace portent
