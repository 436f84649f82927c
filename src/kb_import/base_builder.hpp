#pragma once

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <string>
#include <vector>

#include "ontology/base.hpp"

namespace portent {

/// Gathers classes, entities and aliases in any order, and writes them as a knowledge base file.
class BaseBuilder {
 public:
  struct Entry {
    std::string name;
    ClassId type = 0;  ///< As this builder numbers classes.
    float fame = 0;
  };

  BaseBuilder();
  void copy_classes(const Base& base);
  /// Needs copy_classes() first, and no entities yet.
  void copy_entities(const Base& base);

  /// The class of this name; a new one goes under the root.
  ClassId add_class(std::string_view name);
  std::optional<ClassId> find_class(std::string_view name) const;
  /// Does nothing, and returns false, where that would close a cycle.
  bool set_parent(ClassId id, ClassId parent);
  bool is_under(ClassId id, ClassId ancestor) const;
  std::size_t class_count() const { return classes_.size(); }

  /// The entity of this name. A new one answers to its name, with or without a qualifier in brackets.
  std::uint32_t add_entity(std::string_view name);
  std::optional<std::uint32_t> find_entity(std::string_view name) const;
  Entry& entity(std::uint32_t index) { return entities_[index]; }
  std::size_t entity_count() const { return entities_.size(); }
  void add_alias(std::uint32_t entity, std::string_view alias, bool weak = false);

  /// The file's bytes.
  std::string finish();

 private:
  struct Class {
    std::string name;
    ClassId parent = 0;
  };
  std::uint32_t append_entity(Entry entry);
  int depth(ClassId id) const;

  std::vector<Class> classes_;
  absl::flat_hash_map<std::string, ClassId> class_ids_;
  std::deque<Entry> entities_;
  absl::flat_hash_map<std::string_view, std::uint32_t> entity_ids_;
  std::vector<base_format::AliasRecord> aliases_;
};

}  // namespace portent
