#include "ontology/knowledge.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <algorithm>

#include "core/embedded.hpp"
#include "ontology/parts.hpp"

namespace portent {

Knowledge::Parts::Parts(const std::filesystem::path& base_file)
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

bool Knowledge::Parts::is_famous(const Term& term) const {
  constexpr float kLeastFame = 0.3F;
  if (term.kind == TermKind::Noun || !is_a(term.type, person)) return false;
  return term.fame >= kLeastFame || std::ranges::any_of(celebrated, [&](ClassId id) { return is_a(term.type, id); });
}

std::string Knowledge::Parts::label(ClassId id) const {
  if (!labels[id].empty()) return std::string(labels[id]);
  std::string words;
  for (const char c : base.class_name(id)) {
    if (absl::ascii_isupper(c) && !words.empty()) words += ' ';
    words += absl::ascii_tolower(c);
  }
  return words;
}

Knowledge::Knowledge(const std::filesystem::path& base, const std::filesystem::path& corrections) {
  auto parts = std::make_shared<Parts>(base);
  if (!corrections.empty()) parts->corrections = read_corrections(*parts, corrections);
  parts_ = std::move(parts);
}

std::string_view Knowledge::class_name(ClassId id) const { return parts_->base.class_name(id); }

std::optional<ClassId> Knowledge::find_class(std::string_view name) const { return parts_->base.find_class(name); }

ClassId Knowledge::parent(ClassId id) const { return parts_->base.parent(id); }

}  // namespace portent
