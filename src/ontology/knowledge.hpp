#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

namespace portent {

/// A class of the ontology. 0 is its root, Thing.
using ClassId = std::uint16_t;

/// The ontology, the entities with their aliases, the words that merge, and a user's corrections to them.
class Knowledge {
 public:
  /// An empty `base` selects the built-in knowledge base; an empty `corrections`, none. Quick: files are mapped.
  explicit Knowledge(const std::filesystem::path& base = {}, const std::filesystem::path& corrections = {});

  std::string_view class_name(ClassId id) const;
  std::optional<ClassId> find_class(std::string_view name) const;
  /// The root is its own parent.
  ClassId parent(ClassId id) const;

  struct Parts;
  const Parts& parts() const { return *parts_; }

 private:
  std::shared_ptr<const Parts> parts_;
};

}  // namespace portent
