#include "meaning/rewriter.hpp"

#include "meaning/linker.hpp"
#include "meaning/noun_phrases.hpp"
#include "ontology/verbs.hpp"

namespace portent {
namespace {

using namespace trait;

bool meets(const Lexicon& lexicon, const Reference& reference, const Condition& condition) {
  const auto type = [&] { return likely_class(lexicon, reference); };
  return meets(lexicon, Argument{reference.text, reference.kind, reference.traits, type}, condition);
}

}  // namespace

bool Rewriter::apply(std::string_view words, const Reference& object, std::optional<std::size_t> head) {
  if (const auto found = lexicon_.corrections.verbs.find(words); found != lexicon_.corrections.verbs.end()) {
    keep(found->second, object);
    return corrected_ = true;
  }
  for (const VerbRule& rule : verb_rules(words)) {
    if (!meets(lexicon_, object, rule.object) || !meets(lexicon_, meaning_.subject, rule.subject)) continue;
    const bool leads_on = head && !rule.then.empty() && post_->word(*head + 1) == rule.then;
    const auto real_head = leads_on ? head_from(*post_, *head + 2) : std::nullopt;
    if (!rule.then.empty() && !real_head) continue;
    keep(rule.verb, real_head ? read_reference(lexicon_, *post_, *real_head) : object);
    if (rule.swaps) std::swap(meaning_.subject, meaning_.object);
    if (!rule.new_subject.empty()) meaning_.subject = noun_reference(lexicon_, rule.new_subject);
    if (rule.new_object == "-") {
      if (is_absent(meaning_.subject)) meaning_.subject = meaning_.object;
      meaning_.object = {};
    } else if (!rule.new_object.empty()) {
      meaning_.object = noun_reference(lexicon_, rule.new_object);
    }
    const auto renamed = lexicon_.corrections.verbs.find(meaning_.verb);
    if (renamed != lexicon_.corrections.verbs.end()) meaning_.verb = renamed->second;
    return true;
  }
  return false;
}

bool Rewriter::knows(std::string_view words) const {
  return !verb_rules(words).empty() || lexicon_.corrections.verbs.contains(words);
}

ClauseMeaning Rewriter::finish() {
  const Verb verb = find_verb(meaning_.verb, meaning_.object.text);
  Reference& subject = meaning_.subject;
  Reference& object = meaning_.object;
  if (subject.traits & kCrowd) subject = noun_reference(lexicon_, "person");
  if ((object.traits & kCrowd) && (verb.traits & (kCasualty | kPatient))) object = noun_reference(lexicon_, "person");
  if ((object.traits & (kCrowd | kAmount)) && (verb.traits & kAlone) && !is_absent(subject)) object = {};
  if (subject.kind == TermKind::Name) subject.expected = lexicon_.class_id(verb.subject_class);
  if (object.kind == TermKind::Name) {
    object.expected = (subject.traits & kHazard) ? lexicon_.place : lexicon_.class_id(verb.object_class);
  }
  meaning_.tellable = is_tellable(subject.traits, corrected_ ? 0 : verb.traits, object.traits);
  if ((verb.traits & kMeasure) && !(subject.traits & kMeasure)) {
    // People and places do not rise and fall as prices do.
    const ClassId type = likely_class(lexicon_, subject);
    meaning_.tellable &= type == 0 || lexicon_.is_a(type, lexicon_.company);
  }
  return std::move(meaning_);
}

ClauseMeaning triple_meaning(const Lexicon& lexicon, Reference subject, std::string_view verb,
                             const Reference& object) {
  const std::string words = phrase_lemma(verb);
  Rewriter rewriter(lexicon, nullptr, std::move(subject));
  if (!rewriter.apply(words, object)) rewriter.keep(words, object);
  return rewriter.finish();
}

}  // namespace portent
