#include "kb_import/base_builder.hpp"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>

#include "core/error.hpp"
#include "ontology/name_key.hpp"

namespace portent {

using namespace base_format;

namespace {

template <class Record>
void append(std::string& bytes, std::span<const Record> records) {
  bytes.append(reinterpret_cast<const char*>(records.data()), records.size_bytes());
}

void check_name(std::string_view name) {
  if (name.size() > kLongestName) {
    throw Error(absl::StrCat("the name \"", first_word(name.substr(0, 40)), "...\" is longer than ", kLongestName,
                             " bytes; shorten it"));
  }
}

}  // namespace

BaseBuilder::BaseBuilder() { add_class("Thing"); }

void BaseBuilder::copy_classes(const Base& base) {
  for (std::size_t id = 1; id < base.class_count(); ++id) {
    set_parent(add_class(base.class_name(id)), add_class(base.class_name(base.parent(id))));
  }
}

void BaseBuilder::copy_entities(const Base& base) {
  for (std::uint32_t i = 0; i < base.entity_count(); ++i) {
    const Entity entity = base.entity(i);
    append_entity({std::string(entity.name), add_class(base.class_name(entity.type)), entity.fame});
  }
  aliases_.assign(base.aliases().begin(), base.aliases().end());
}

ClassId BaseBuilder::add_class(std::string_view name) {
  if (const auto known = find_class(name)) return *known;
  check_name(name);
  if (classes_.size() == kMostClasses) throw Error(absl::StrCat("more than ", kMostClasses, " classes; import fewer"));
  classes_.push_back({std::string(name)});
  return class_ids_[name] = classes_.size() - 1;
}

std::optional<ClassId> BaseBuilder::find_class(std::string_view name) const {
  const auto found = class_ids_.find(name);
  return found == class_ids_.end() ? std::nullopt : std::optional(found->second);
}

bool BaseBuilder::set_parent(ClassId id, ClassId parent) {
  if (is_under(parent, id)) return false;
  classes_[id].parent = parent;
  return true;
}

bool BaseBuilder::is_under(ClassId id, ClassId ancestor) const {
  while (id != ancestor && id != 0) id = classes_[id].parent;
  return id == ancestor;
}

int BaseBuilder::depth(ClassId id) const {
  std::uint32_t nodes = 1;
  for (ClassId at = id; at != 0; at = classes_[at].parent) {
    if (++nodes > kDeepestClass) {
      throw Error(absl::StrCat("the class ", classes_[id].name, " is more than ", kDeepestClass,
                               " levels deep; flatten the ontology"));
    }
  }
  return nodes;
}

std::uint32_t BaseBuilder::append_entity(Entry entry) {
  const std::uint32_t index = entities_.size();
  entity_ids_.emplace(entities_.emplace_back(std::move(entry)).name, index);
  return index;
}

std::uint32_t BaseBuilder::add_entity(std::string_view name) {
  if (const auto known = find_entity(name)) return *known;
  check_name(name);
  const std::uint32_t index = append_entity({std::string(name)});
  add_alias(index, name);
  if (without_qualifier(name) != name) add_alias(index, without_qualifier(name));
  return index;
}

std::optional<std::uint32_t> BaseBuilder::find_entity(std::string_view name) const {
  const auto found = entity_ids_.find(name);
  return found == entity_ids_.end() ? std::nullopt : std::optional(found->second);
}

void BaseBuilder::add_alias(std::uint32_t entity, std::string_view alias, bool weak) {
  const std::string key = name_key(alias);
  if (key.empty()) return;
  const std::uint64_t hash = hash_key(key);
  aliases_.push_back({static_cast<std::uint32_t>(hash >> 32), static_cast<std::uint32_t>(hash), entity, weak});
}

std::string BaseBuilder::finish() {
  std::string text;
  const auto store = [&](const std::string& name) {
    if (text.size() + name.size() > std::numeric_limits<std::uint32_t>::max()) {
      throw Error("the names take more than 4 GB; import fewer");
    }
    text += name;
    return static_cast<std::uint32_t>(text.size() - name.size());
  };

  std::vector<ClassId> order(classes_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](ClassId id) { return depth(id); });
  std::vector<ClassId> renumbered(order.size());
  std::vector<ClassRecord> classes;
  for (const ClassId id : order) {
    renumbered[id] = classes.size();
    const auto& [name, parent] = classes_[id];
    classes.push_back({store(name), 0, renumbered[parent], static_cast<std::uint8_t>(name.size()),
                       static_cast<std::uint8_t>(depth(id))});
  }

  std::vector<EntityRecord> entities;
  entities.reserve(entities_.size());
  for (const auto& [name, type, fame] : entities_) {
    entities.push_back({store(name), renumbered[type], static_cast<std::uint8_t>(name.size()),
                        static_cast<std::uint8_t>(std::lround(fame * 100))});
    ++classes[renumbered[type]].entities;
  }
  for (std::size_t id = classes.size() - 1; id > 0; --id) classes[classes[id].parent].entities += classes[id].entities;

  // Of an alias given twice, the firm one sorts first and stays.
  std::ranges::sort(aliases_, {}, [](AliasRecord a) { return std::tuple(a.hash(), +a.entity, +a.weak); });
  aliases_.erase(
      std::ranges::unique(aliases_, {}, [](AliasRecord a) { return std::pair(a.hash(), +a.entity); }).begin(),
      aliases_.end());
  const std::uint32_t bits = std::max<std::uint32_t>(1, std::bit_width(aliases_.size() / 4));
  std::vector<std::uint32_t> buckets((std::size_t{1} << bits) + 1);
  for (const AliasRecord alias : aliases_) ++buckets[(alias.hash() >> (64 - bits)) + 1];
  std::partial_sum(buckets.begin(), buckets.end(), buckets.begin());

  const auto count = [](const auto& items) { return static_cast<std::uint32_t>(items.size()); };
  const Header header{kMagic, kVersion, count(classes), count(entities), bits, count(aliases_), count(text)};
  std::string bytes;
  append<Header>(bytes, {&header, 1});
  append<ClassRecord>(bytes, classes);
  append<EntityRecord>(bytes, entities);
  append<std::uint32_t>(bytes, buckets);
  append<AliasRecord>(bytes, aliases_);
  return bytes += text;
}

}  // namespace portent
