#include "meaning/given_terms.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "meaning/linker.hpp"
#include "meaning/rewriter.hpp"
#include "ontology/name_key.hpp"

namespace portent {
namespace {

bool is_lower_case(std::string_view text) {
  return absl::ascii_islower(text[0]) && std::ranges::none_of(text, absl::ascii_isupper);
}

Reference bare_name(std::string_view text) {
  return {std::string(text), TermKind::Name, 0, trait::kPresent | trait::kConcrete};
}

Term class_term(const Lexicon& lexicon, ClassId id) {
  return {std::string(lexicon.base.class_name(id)), TermKind::Class, id};
}

/// The class that "politician" or "soccer player" names.
std::optional<ClassId> spoken_class(const Lexicon& lexicon, std::string_view text) {
  const std::string joined = absl::StrReplaceAll(text, {{" ", ""}});
  for (std::size_t id = 0; id < lexicon.base.class_count(); ++id) {
    if (absl::EqualsIgnoreCase(lexicon.base.class_name(id), joined) ||
        absl::EqualsIgnoreCase(lexicon.labels[id], text)) {
      return id;
    }
  }
  return std::nullopt;
}

/// How a headline's reader would take a user's words, likeliest first. A class goes as a noun with the class's name.
std::vector<Reference> references_for(const Lexicon& lexicon, std::string_view text) {
  if (text.empty()) return {Reference{}};
  const std::string lower = absl::AsciiStrToLower(text);
  std::vector<Reference> references;
  if (const auto id = spoken_class(lexicon, text)) {
    references.push_back({std::string(lexicon.base.class_name(*id)), TermKind::Noun, *id, trait::kPresent});
  }
  const bool noun_first = find_noun(lower) != nullptr && !is_household_name(lexicon, text);
  references.push_back(noun_first ? noun_reference(lexicon, lower) : bare_name(text));
  references.push_back(noun_first ? bare_name(text) : noun_reference(lexicon, lower));
  references.push_back(bare_name(text));
  references.back().quoted = true;
  return references;
}

Term term_for(const Lexicon& lexicon, const Reference& reference) {
  if (reference.kind == TermKind::Noun && reference.text == lexicon.base.class_name(reference.type)) {
    return class_term(lexicon, reference.type);
  }
  return likeliest_term(lexicon, reference);
}

}  // namespace

Term restore_term(const Knowledge& knowledge, std::string_view name, std::string_view class_name) {
  const Lexicon& lexicon = knowledge.lexicon();
  if (name.empty()) return {};
  if (const auto id = lexicon.base.find_class(name)) return class_term(lexicon, *id);
  const ClassId type = lexicon.class_id(class_name);
  // One who does not hold their office yet has the class above it.
  const auto entity = lexicon.base.find_entity(name);
  if (entity &&
      (lexicon.base.is_under(type, entity->type) || (type != 0 && type == lexicon.base.parent(entity->type)))) {
    return {std::string(name), TermKind::Entity, type, entity->fame};
  }
  if (!is_lower_case(name)) return {std::string(name), TermKind::Name, type};
  // A footballer is any soccer player, but a plane is not any aircraft.
  const std::string label = lexicon.label(type);
  const Noun* synonym = lexicon.is_a(type, lexicon.person) ? find_noun(label) : nullptr;
  const bool names_class =
      name == label || absl::EqualsIgnoreCase(name, class_name) || (synonym != nullptr && synonym->name == name);
  if (names_class && lexicon.breadths[type] == Breadth::Sayable) return class_term(lexicon, type);
  return {std::string(name), TermKind::Noun, type};
}

Term coded_term(const Knowledge& knowledge, std::string_view cell) {
  const Lexicon& lexicon = knowledge.lexicon();
  if (cell.empty()) return {};
  if (const auto id = lexicon.base.find_class(cell)) return class_term(lexicon, *id);
  Term term{std::string(cell), is_lower_case(cell) ? TermKind::Noun : TermKind::Name};
  if (const auto entity = lexicon.base.find_entity(cell);
      entity && entity->fame > 0 && !lexicon.corrections.names.contains(name_key(cell))) {
    return {term.name, TermKind::Entity, entity->type, entity->fame};
  }
  const std::string_view bare = without_qualifier(cell);
  const std::string lower = absl::AsciiStrToLower(bare);
  const Noun* noun = find_noun(lower);
  if (noun == nullptr || (term.kind == TermKind::Name && bare == cell)) {
    const Term linked = term_for(lexicon, bare_name(bare));
    if (linked.kind == TermKind::Entity && bare == cell) return {term.name, TermKind::Entity, linked.type, linked.fame};
    if (bare == cell) term.type = linked.type;
  }
  // "Member of Parliament (India)" and "Armed Rebel (Syria)" are what their head words say.
  if (noun == nullptr && bare != cell) noun = find_noun(last_word(lower.substr(0, lower.find(" of "))));
  if (noun != nullptr && term.type == 0) term.type = lexicon.class_id(noun->class_name);
  return term;
}

std::optional<WrittenEvent> split_event(std::string_view text) {
  std::vector<std::string> fields = absl::StrSplit(text, absl::MaxSplits('|', 2));
  if (fields.size() == 1) return std::nullopt;
  fields.resize(3);
  for (std::string& field : fields) absl::StripAsciiWhitespace(&field);
  return WrittenEvent{fields[0], fields[1], fields[2]};
}

std::vector<Event> interpretations(const Knowledge& knowledge, const WrittenEvent& written) {
  const Lexicon& lexicon = knowledge.lexicon();
  std::vector<Event> events{
      {coded_term(knowledge, written.subject), written.verb, coded_term(knowledge, written.object)}};
  const auto add = [&](Event event) {
    const std::string name = event_name(event);
    if (events.size() == 1 || std::ranges::count(events, name, event_name) == 0) events.push_back(std::move(event));
  };
  const auto subjects = references_for(lexicon, written.subject);
  const auto objects = references_for(lexicon, written.object);
  const std::string verb = absl::AsciiStrToLower(written.verb);
  for (std::size_t doubt = 0; doubt < subjects.size() + objects.size(); ++doubt) {
    for (std::size_t i = 0; i <= doubt && i < subjects.size(); ++i) {
      if (doubt - i >= objects.size()) continue;
      const ClauseMeaning meaning = triple_meaning(lexicon, subjects[i], verb, objects[doubt - i]);
      add({term_for(lexicon, meaning.subject), meaning.verb, term_for(lexicon, meaning.object)});
      add({term_for(lexicon, subjects[i]), written.verb, term_for(lexicon, objects[doubt - i])});
    }
  }
  return events;
}

}  // namespace portent
