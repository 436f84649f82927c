#include "ontology/lexicon.hpp"

#include <absl/strings/str_split.h>

#include <algorithm>

#include "core/embedded.hpp"
#include "ontology/name_key.hpp"

namespace portent {

Lexicon::Lexicon(const std::filesystem::path& base_file)
    : base(base_file), breadths(base.class_count(), Breadth::Sayable), labels(base.class_count()) {
  for (const auto& row : embedded_rows("knowledge/classes.tsv")) {
    for (const std::string_view name : absl::StrSplit(row.at(1), ' ')) {
      const ClassId id = class_id(name);
      if (row[0] == "!unsayable") {
        breadths[id] = Breadth::Unsayable;
      } else if (row[0] == "!broad") {
        breadths[id] = Breadth::Broad;
      } else if (row[0] == "!famous") {
        celebrated.push_back(id);
      } else if (id != 0) {
        labels[id] = row[0];
      }
    }
  }
  breadths[0] = Breadth::Unsayable;
}

bool Lexicon::is_famous(const Term& term) const {
  constexpr float kLeastFame = 0.3F;
  if (term.kind == TermKind::Noun || !is_a(term.type, person)) return false;
  return term.fame >= kLeastFame || std::ranges::any_of(celebrated, [&](ClassId id) { return is_a(term.type, id); });
}

std::string Lexicon::label(ClassId id) const {
  return labels[id].empty() ? class_words(base.class_name(id)) : std::string(labels[id]);
}

}  // namespace portent
