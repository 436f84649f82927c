#include "meaning/corrections.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include "meaning/linker.hpp"
#include "ontology/name_key.hpp"
#include "ontology/verbs.hpp"
#include "tables/user_table.hpp"

namespace portent {
namespace {

Corrections read_corrections(const Lexicon& lexicon, const std::filesystem::path& file) {
  const UserTable table(file, {"kind", "text", "meaning", "class"});
  table.require({"kind", "text", "meaning"}, "kind,text,meaning,class");
  Corrections corrections;
  for (const std::size_t row : table.rows()) {
    const std::string kind = absl::AsciiStrToLower(table.cell("kind", row));
    const std::string text = table.cell("text", row);
    const std::string given = table.cell("meaning", row);
    const std::string& meaning = given.empty() ? text : given;
    const std::string class_name = table.cell("class", row);
    if (text.empty()) table.refuse(row, "the text is empty; give the words to correct");
    if (meaning.find('|') != std::string::npos) table.refuse(row, "a meaning cannot hold \"|\"; remove it");
    if (!class_name.empty() && !lexicon.base.find_class(class_name)) {
      table.refuse(row, absl::StrCat("no class \"", class_name, "\"; use a DBpedia class such as Politician"));
    }
    Term term;
    if (kind == "name") {
      if (!given.empty()) term = link_alone(lexicon, {given, TermKind::Name});
      if (const auto entity = lexicon.base.find_entity(given))
        term = {{}, TermKind::Entity, entity->type, entity->fame};
      if (term.kind != TermKind::Entity || term.name.empty()) term.name = safe_name(lexicon, meaning);
      if (term.kind == TermKind::Absent) term.kind = TermKind::Name;
      if (!class_name.empty()) term.type = lexicon.class_id(class_name);
      corrections.names[name_key(text)] = term;
    } else if (kind == "noun") {
      term = {absl::AsciiStrToLower(meaning), TermKind::Noun};
      const Noun* known = find_noun(term.name);
      term.type = lexicon.class_id(class_name.empty() && known != nullptr ? known->class_name : class_name);
      corrections.nouns[absl::AsciiStrToLower(text)] = term;
    } else if (kind == "verb") {
      corrections.verbs[phrase_lemma(absl::AsciiStrToLower(text))] = phrase_lemma(absl::AsciiStrToLower(meaning));
    } else {
      table.refuse(row, absl::StrCat("the kind is \"", kind, "\"; it must be name, noun or verb"));
    }
  }
  return corrections;
}

}  // namespace

Knowledge load_knowledge(const std::filesystem::path& base, const std::filesystem::path& corrections) {
  Lexicon lexicon(base);
  if (!corrections.empty()) lexicon.corrections = read_corrections(lexicon, corrections);
  return Knowledge(std::move(lexicon));
}

}  // namespace portent
