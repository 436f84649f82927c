#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/ids.hpp"
#include "ontology/base_format.hpp"

namespace portent {

/// The fame from which a name is known to all, and may mean its entity even if it is also a common word.
constexpr float kHouseholdFame = 0.695F;

struct Entity {
  std::string_view name;  ///< No other entity has it.
  ClassId type = 0;
  float fame = 0;
};

/// An entity that a name may stand for.
struct Candidate : Entity {
  bool weak = false;  ///< The name is a surname or the like, which context may give to another.
};
using Candidates = absl::InlinedVector<Candidate, 4>;

/// A knowledge base file, read in place. Records are checked as they are used; a damaged one throws Error.
class Base {
 public:
  /// An empty path selects the built-in file.
  explicit Base(const std::filesystem::path& path = {});
  /// `bytes` must be aligned to 4 and outlive this.
  Base(std::string_view bytes, std::string origin);

  std::size_t class_count() const { return classes_.size(); }
  std::string_view class_name(ClassId id) const { return text(classes_[id].name, classes_[id].name_size); }
  std::optional<ClassId> find_class(std::string_view name) const;
  ClassId parent(ClassId id) const { return classes_[id].parent; }
  int depth(ClassId id) const { return classes_[id].depth; }
  std::uint32_t entities_under(ClassId id) const { return classes_[id].entities; }
  /// True of a class and itself.
  bool is_under(ClassId id, ClassId ancestor) const {
    while (id > ancestor) id = parent(id);
    return id == ancestor;
  }
  /// Whether one of the two is under the other.
  bool agree(ClassId a, ClassId b) const { return is_under(a, b) || is_under(b, a); }
  ClassId common_ancestor(ClassId a, ClassId b) const;

  std::size_t entity_count() const { return entities_.size(); }
  Entity entity(std::uint32_t index) const;
  /// The entities with a name or alias of this name_key().
  Candidates candidates(std::string_view key) const;
  /// The entity of exactly this name.
  std::optional<Entity> find_entity(std::string_view name) const;
  std::span<const base_format::AliasRecord> aliases() const { return aliases_; }

 private:
  void read(std::string_view bytes);
  void require(bool is_intact) const;
  std::string_view text(std::size_t offset, std::size_t size) const;

  std::string origin_;
  std::shared_ptr<const void> mapping_;
  std::span<const base_format::ClassRecord> classes_;
  std::span<const base_format::EntityRecord> entities_;
  std::span<const std::uint32_t> buckets_;
  std::span<const base_format::AliasRecord> aliases_;
  std::string_view text_;
  std::uint32_t bucket_bits_ = 0;
  absl::flat_hash_map<std::string_view, ClassId> class_ids_;
};

}  // namespace portent
