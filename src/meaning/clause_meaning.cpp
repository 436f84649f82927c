#include "meaning/clause_meaning.hpp"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <utility>

#include "meaning/cue.hpp"
#include "meaning/linker.hpp"
#include "meaning/noun_phrases.hpp"
#include "meaning/timing.hpp"
#include "ontology/name_key.hpp"
#include "ontology/verbs.hpp"

namespace portent {
namespace {

using namespace trait;

struct ClauseCues {
  Cue complementiser{"complementiser"};
  Cue person{"pronoun of a person"};
  Cue thing{"pronoun of a thing"};
  Cue infinitive{"infinitive"};
  Cue passive_idiom{"passive idiom"};
  Cue place{"place"};
  Cue cause{"cause"};
  Cue crash{"crash"};
  Cue trend{"trend"};
  Cue trend_verb{"trend verb"};
};

const ClauseCues& cues() {
  static const ClauseCues instance;
  return instance;
}

class ClauseReader {
 public:
  ClauseReader(const Lexicon& lexicon, const ScannedPost& post, const Clause& clause, const ClauseMeaning& earlier)
      : lexicon_(lexicon),
        post_(post),
        clause_(clause),
        earlier_(earlier),
        lemma_(verb_lemma(post.word(clause.verb))),
        phrasal_(clause.particle ? absl::StrCat(lemma_, " ", post.word(*clause.particle)) : lemma_),
        object_(reference(clause.object)),
        passive_(clause.passive || (clause.object && clause.object->head < clause.verb)),
        rewriter_(lexicon, &post, reference(clause.subject)) {}

  ClauseMeaning read() {
    find_patient();
    const bool listed =
        apply_idiom(2) ||
        (clause_.preposition && rewriter_.apply(absl::StrCat(phrasal_, " ", preposition()), object_, object_head())) ||
        apply_idiom(1);
    bool is_known_verb = true;
    if (!listed) {
      const Reference& direct = clause_.preposition ? Reference{} : object_;
      if (!rewriter_.apply(phrasal_, direct, object_head())) {
        rewriter_.keep(phrasal_, direct);
        is_known_verb = find_verb(clause_.particle ? lemma_ : phrasal_).traits != 0 && !clause_.particle;
      }
      if (clause_.preposition && is_absent(rewriter_.meaning().object)) is_known_verb &= place_indirect_object();
    }
    find_cause();
    find_crash();
    find_owner();
    if (is_absent(rewriter_.meaning().subject) && is_absent(rewriter_.meaning().object))
      rewriter_.keep(phrasal_, object_);
    ClauseMeaning meaning = rewriter_.finish();
    const auto traits = find_verb(meaning.verb).traits;
    // "Resigns to run for office" is a resignation, but "fails to pay" is no failure of a bank.
    const bool stands_alone = (traits & kAlone) && (!cues().infinitive.starts_at(post_, clause_.verb + 1) ||
                                                    !(find_verb(phrasal_).traits & kVague));
    const bool complete = !clause_.takes_clause || stands_alone || !is_absent(meaning.object);
    meaning.tellable = meaning.tellable && is_known_verb && complete && (clause_.subject || passive_) &&
                       !is_old_news(post_, clause_) && !((traits & kOutcome) && is_in_progress(post_, clause_));
    meaning.reports = clause_.takes_clause;
    return meaning;
  }

 private:
  Reference reference(const std::optional<Phrase>& phrase) const {
    if (!phrase) return {};
    return means_earlier_subject(phrase->head) ? earlier_.subject : read_reference(lexicon_, post_, phrase->head);
  }

  /// "Lee says he quit", "Acme says it sued Globex".
  bool means_earlier_subject(std::size_t head) const {
    if (!earlier_.reports || head > clause_.verb || post_.tag(head) != Tag::Pronoun) return false;
    const bool next_to_report = post_.tag(head - (cues().complementiser.ends_at(post_, head - 1) ? 2 : 1)) == Tag::Verb;
    if (!next_to_report || !(earlier_.subject.traits & kConcrete)) return false;
    const bool person = lexicon_.is_a(likely_class(lexicon_, earlier_.subject), lexicon_.person);
    return (person ? cues().person : cues().thing).starts_at(post_, head);
  }

  std::string_view preposition() const { return post_.word(*clause_.preposition); }
  std::optional<std::size_t> object_head() const {
    return clause_.object ? std::optional<std::size_t>(clause_.object->head) : std::nullopt;
  }

  /// In "Bank fined $5 million" and "Lee elected mayor" the subject is acted on, and the object only says how.
  void find_patient() {
    const bool role = object_.kind == TermKind::Noun && lexicon_.is_a(object_.type, lexicon_.person);
    if (passive_ || clause_.preposition || !(role || (object_.traits & kAmount))) return;
    const auto rules = verb_rules(lemma_);
    if (std::ranges::none_of(
            rules, [&](const VerbRule& rule) { return find_verb(rule.verb).traits & (role ? kJob : kAmount); }))
      return;
    if (const NameSpan* name = post_.name_at(clause_.verb + 1); name != nullptr && name->end <= clause_.object->head) {
      object_ = name_reference(post_, *name);
    } else if (post_.word(clause_.verb).ends_with("ed") && clause_.subject) {
      object_ = std::exchange(rewriter_.meaning().subject, {});
      passive_ = true;
    }
  }

  /// Tries the verb with the `length` words after it, however they were parsed: "pleads guilty", "pulls out of".
  bool apply_idiom(std::size_t length) {
    const std::size_t last = clause_.verb + length;
    if (last >= post_.size() ||
        (passive_ && post_.tag(last) == Tag::Preposition && !cues().passive_idiom.ends_at(post_, last)))
      return false;
    const std::string words = absl::StrCat(lemma_, " ", post_.words(clause_.verb + 1, last));
    if (!rewriter_.knows(words)) return false;
    if (passive_) return rewriter_.apply(words, object_);
    const bool direct =
        clause_.object && clause_.object->head > last && (!clause_.preposition || *clause_.preposition <= last);
    const auto head = direct                                ? object_head()
                      : post_.tag(last) == Tag::Preposition ? head_from(post_, last + 1)
                                                            : std::nullopt;
    return rewriter_.apply(words, head ? read_reference(lexicon_, post_, *head) : Reference{}, head);
  }

  /// Drops the "at 82" of "dies at 82", and keeps the "in Kabul" of "explodes in Kabul". False if the verb needs a
  /// preposition that no rule knows.
  bool place_indirect_object() {
    ClauseMeaning& meaning = rewriter_.meaning();
    const Traits traits = find_verb(meaning.verb).traits;
    const bool locates = cues().place.starts_at(post_, *clause_.preposition);
    if ((traits & kSited) && locates && meaning.subject.kind == TermKind::Noun && object_.kind == TermKind::Name &&
        lexicon_.is_a(likely_class(lexicon_, object_), lexicon_.place)) {
      rewriter_.keep(absl::StrCat(meaning.verb, " in"), object_);
    } else if (!(traits & kAlone) || is_absent(meaning.subject)) {
      rewriter_.keep(absl::StrCat(phrasal_, " ", preposition()), object_);
      return false;
    }
    return true;
  }

  /// "Twelve killed in blast" says what "Blast kills twelve" does.
  void find_cause() {
    ClauseMeaning& meaning = rewriter_.meaning();
    if (!is_absent(meaning.subject) || !cues().cause.starts_at(post_, clause_.verb + 1)) return;
    const auto head = head_from(post_, clause_.verb + 2);
    if (!head || !(find_verb(meaning.verb).traits & kCasualty)) return;
    Reference cause = read_reference(lexicon_, post_, *head);
    if (cause.traits & (kHazard | kViolence)) meaning.subject = std::move(cause);
  }

  /// In "Bus crashes, killing ten" it is the crash that kills.
  void find_crash() {
    Reference& subject = rewriter_.meaning().subject;
    if (!(find_verb(rewriter_.meaning().verb).traits & kCasualty) ||
        !(find_verb(first_word(earlier_.verb)).traits & kSited) || subject.text != earlier_.subject.text ||
        !lexicon_.is_a(subject.type, lexicon_.class_id("MeanOfTransportation")))
      return;
    subject = noun_reference(lexicon_, cues().crash.value_of(subject.text));
  }

  /// "Acme profit rises" is news of Acme, and says what "Acme posts higher profit" does.
  void find_owner() {
    ClauseMeaning& meaning = rewriter_.meaning();
    const std::string_view trend = cues().trend.value_of(meaning.verb);
    if (!clause_.subject || trend.empty()) return;
    const std::string figure = absl::StrCat(trend, " ", meaning.subject.text);
    if (find_noun(figure) == nullptr) return;
    for (std::size_t i = clause_.subject->first; i < clause_.subject->head; ++i) {
      const NameSpan* name = post_.name_at(i);
      if (name == nullptr) continue;
      Reference owner = name_reference(post_, *name);
      owner.expected = lexicon_.company;
      if (!lexicon_.is_a(likely_class(lexicon_, owner), lexicon_.company)) return;
      meaning.subject = std::move(owner);
      return rewriter_.keep(cues().trend_verb.entries().at(0).phrase, noun_reference(lexicon_, figure));
    }
  }

  const Lexicon& lexicon_;
  const ScannedPost& post_;
  const Clause& clause_;
  const ClauseMeaning& earlier_;
  std::string lemma_;
  std::string phrasal_;
  Reference object_;
  bool passive_;
  Rewriter rewriter_;
};

}  // namespace

ClauseMeaning clause_meaning(const Lexicon& lexicon, const ScannedPost& post, const Clause& clause,
                             const ClauseMeaning& earlier) {
  return ClauseReader(lexicon, post, clause, earlier).read();
}

}  // namespace portent
