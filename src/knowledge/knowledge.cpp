#include "knowledge/knowledge.hpp"

#include <absl/strings/str_split.h>

#include "core/embedded.hpp"
#include "knowledge/parts.hpp"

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
      } else if (id != 0) {
        labels[id] = row[0];
      }
    }
  }
  breadths[0] = Breadth::Unsayable;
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
