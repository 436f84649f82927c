#include "kb_import/import.hpp"

#include <absl/strings/ascii.h>

#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include "files/output_file.hpp"
#include "kb_import/base_builder.hpp"
#include "kb_import/dbpedia.hpp"
#include "kb_import/rdf.hpp"
#include "tables/user_table.hpp"

namespace portent {
namespace {

/// A user lists a name because it matters in their posts.
constexpr float kFameOfListedName = 0.95F;

void add_classes(const UserTable& table, BaseBuilder& builder) {
  table.require({"class", "parent"}, "name,class,aliases or class,parent");
  for (const std::size_t row : table.rows()) {
    const std::string name = table.cell("class", row);
    const std::string parent = table.cell("parent", row);
    if (name.empty()) table.refuse(row, "the class is empty; give its name");
    if (!builder.set_parent(builder.add_class(name), parent.empty() ? 0 : builder.add_class(parent))) {
      table.refuse(row, absl::StrCat("this puts ", name, " under itself; give it another parent"));
    }
  }
}

void add_names(const UserTable& table, BaseBuilder& builder) {
  table.require({"name", "class"}, "name,class,aliases");
  for (const std::size_t row : table.rows()) {
    const std::string name = table.cell("name", row);
    if (name.empty() || name.size() > base_format::kLongestName) table.refuse(row, "a name must have 1 to 255 bytes");
    const std::string class_name(absl::StripPrefix(table.cell("class", row), "dbo:"));
    const auto type = class_name.empty() ? 0 : builder.find_class(class_name);
    if (!type) {
      table.refuse(row, absl::StrCat("no class \"", class_name, "\"; use a DBpedia class such as Politician or ",
                                     "Company, or add yours with a table of class,parent"));
    }
    const auto fame = static_cast<float>(table.number("fame", row).value_or(kFameOfListedName));
    if (!(fame >= 0 && fame <= 1)) table.refuse(row, "fame must be a number from 0 to 1, or empty");
    const std::uint32_t index = builder.add_entity(name);
    if (*type != 0) builder.entity(index).type = *type;
    builder.entity(index).fame = fame;
    const std::string aliases = table.cell("aliases", row);
    for (std::string_view alias : absl::StrSplit(aliases, absl::ByAnyChar("|;"))) {
      alias = absl::StripAsciiWhitespace(alias);
      const bool weak = absl::ConsumePrefix(&alias, "~");
      builder.add_alias(index, alias, weak);
    }
  }
}

}  // namespace

Imported import_knowledge(std::span<const std::filesystem::path> inputs, const std::filesystem::path& output,
                          Foundation foundation, Progress& progress) {
  BaseBuilder builder;
  if (foundation != Foundation::Nothing) builder.copy_classes(Base());
  if (foundation == Foundation::BuiltIn) builder.copy_entities(Base());
  const std::size_t founding_entities = builder.entity_count();

  progress.begin("Importing");
  std::vector<UserTable> tables;
  std::vector<std::filesystem::path> dumps;
  for (const auto& input : inputs) {
    refuse_overwriting(output, {input.string()});
    if (is_rdf_file(input)) {
      dumps.push_back(input);
    } else {
      tables.emplace_back(input, std::vector<std::string>{"name", "class", "aliases", "fame", "parent"});
    }
  }
  add_dbpedia(dumps, builder, progress);
  for (const UserTable& table : tables) {
    if (table.has("parent") && !table.has("name")) add_classes(table, builder);
  }
  for (const UserTable& table : tables) {
    if (table.has("name") || !table.has("parent")) add_names(table, builder);
  }

  const std::string bytes = builder.finish();
  write_file(output, bytes);
  const Base base(bytes, output.string());
  return {base.class_count(), base.entity_count(), base.entity_count() - founding_entities, base.aliases().size()};
}

}  // namespace portent
