// Terms and events that arrive as text: in a user's table, in a stored study, or on the command line.

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "meaning/linker.hpp"
#include "ontology/name_key.hpp"
#include "meaning/rewriter.hpp"
#include "meaning/statements.hpp"

namespace portent {
namespace {

bool is_lower_case(std::string_view text) {
  return absl::ascii_islower(text[0]) && std::ranges::none_of(text, absl::ascii_isupper);
}

Reference bare_name(std::string_view text) {
  return {std::string(text), TermKind::Name, 0, trait::kPresent | trait::kConcrete | trait::kNamed};
}

Term class_term(const Parts& parts, ClassId id) {
  return {std::string(parts.base.class_name(id)), TermKind::Class, id};
}

/// The class that "politician" or "soccer player" names.
std::optional<ClassId> spoken_class(const Parts& parts, std::string_view text) {
  const std::string joined = absl::StrReplaceAll(text, {{" ", ""}});
  for (std::size_t id = 0; id < parts.base.class_count(); ++id) {
    if (absl::EqualsIgnoreCase(parts.base.class_name(id), joined) || absl::EqualsIgnoreCase(parts.labels[id], text)) {
      return id;
    }
  }
  return std::nullopt;
}

/// How a headline's reader would take a user's words, likeliest first. A class goes as a noun with the class's name.
std::vector<Reference> references_for(const Parts& parts, std::string_view text) {
  if (text.empty()) return {Reference{}};
  const std::string lower = absl::AsciiStrToLower(text);
  std::vector<Reference> references;
  if (const auto id = spoken_class(parts, text)) {
    references.push_back({std::string(parts.base.class_name(*id)), TermKind::Noun, *id, trait::kPresent});
  }
  const bool noun_first = find_noun(lower) != nullptr && !is_household_name(parts, text);
  references.push_back(noun_first ? noun_reference(parts, lower) : bare_name(text));
  references.push_back(noun_first ? bare_name(text) : noun_reference(parts, lower));
  references.push_back(bare_name(text));
  references.back().quoted = true;
  return references;
}

Term term_for(const Parts& parts, const Reference& reference) {
  if (reference.kind == TermKind::Noun && reference.text == parts.base.class_name(reference.type)) {
    return class_term(parts, reference.type);
  }
  return likeliest_term(parts, reference);
}

}  // namespace

Term restore_term(const Knowledge& knowledge, std::string_view name, std::string_view class_name) {
  const Parts& parts = knowledge.parts();
  if (name.empty()) return {};
  if (const auto id = parts.base.find_class(name)) return class_term(parts, *id);
  const ClassId type = parts.class_id(class_name);
  if (const auto entity = parts.base.find_entity(name); entity && parts.base.is_under(type, entity->type)) {
    return {std::string(name), TermKind::Entity, type, entity->fame};
  }
  if (!is_lower_case(name)) return {std::string(name), TermKind::Name, type};
  // A footballer is any soccer player, but a plane is not any aircraft.
  const std::string label = parts.label(type);
  const Noun* synonym = parts.is_a(type, parts.person) ? find_noun(label) : nullptr;
  const bool names_class =
      name == label || absl::EqualsIgnoreCase(name, class_name) || (synonym != nullptr && synonym->name == name);
  if (names_class && parts.breadths[type] == Breadth::Sayable) return class_term(parts, type);
  return {std::string(name), TermKind::Noun, type};
}

Term coded_term(const Knowledge& knowledge, std::string_view cell) {
  const Parts& parts = knowledge.parts();
  if (cell.empty()) return {};
  if (const auto id = parts.base.find_class(cell)) return class_term(parts, *id);
  Term term{std::string(cell), is_lower_case(cell) ? TermKind::Noun : TermKind::Name};
  if (const auto entity = parts.base.find_entity(cell);
      entity && entity->fame > 0 && !parts.corrections.names.contains(name_key(cell))) {
    return {term.name, TermKind::Entity, entity->type, entity->fame};
  }
  const std::string_view bare = without_qualifier(cell);
  const std::string lower = absl::AsciiStrToLower(bare);
  const Noun* noun = find_noun(lower);
  if (noun == nullptr || (term.kind == TermKind::Name && bare == cell)) {
    const Term linked = term_for(parts, bare_name(bare));
    if (linked.kind == TermKind::Entity && bare == cell) return {term.name, TermKind::Entity, linked.type, linked.fame};
    if (bare == cell) term.type = linked.type;
  }
  // "Member of Parliament (India)" and "Armed Rebel (Syria)" are what their head words say.
  if (noun == nullptr && bare != cell) noun = find_noun(last_word(lower.substr(0, lower.find(" of "))));
  if (noun != nullptr && term.type == 0) term.type = parts.class_id(noun->class_name);
  return term;
}

std::vector<Event> event_readings(const Knowledge& knowledge, std::string_view text) {
  const Parts& parts = knowledge.parts();
  std::vector<std::string_view> fields = absl::StrSplit(text, absl::MaxSplits('|', 2));
  if (fields.size() == 1) return {Event{.verb = std::string(text)}};
  fields.resize(3);
  for (std::string_view& field : fields) field = absl::StripAsciiWhitespace(field);

  std::vector<Event> readings{
      {coded_term(knowledge, fields[0]), std::string(fields[1]), coded_term(knowledge, fields[2])}};
  const auto add = [&](Event event) {
    const std::string name = event_name(event);
    if (std::ranges::count(readings, name, event_name) == 0) readings.push_back(std::move(event));
  };
  const auto subjects = references_for(parts, fields[0]);
  const auto objects = references_for(parts, fields[2]);
  const std::string verb = absl::AsciiStrToLower(fields[1]);
  for (std::size_t doubt = 0; doubt < subjects.size() + objects.size(); ++doubt) {
    for (std::size_t i = 0; i <= doubt && i < subjects.size(); ++i) {
      if (doubt - i >= objects.size()) continue;
      const ClauseMeaning meaning = triple_meaning(parts, subjects[i], verb, objects[doubt - i]);
      add({term_for(parts, meaning.subject), meaning.verb, term_for(parts, meaning.object)});
      add({term_for(parts, subjects[i]), std::string(fields[1]), term_for(parts, objects[doubt - i])});
    }
  }
  return readings;
}

}  // namespace portent
