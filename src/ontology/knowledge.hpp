#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "ontology/lexicon.hpp"

namespace portent {

/// A lexicon that no longer changes. Cheap to copy.
class Knowledge {
 public:
  explicit Knowledge(Lexicon lexicon = Lexicon()) : lexicon_(std::make_shared<const Lexicon>(std::move(lexicon))) {}

  const Lexicon& lexicon() const { return *lexicon_; }

  std::string_view class_name(ClassId id) const { return lexicon_->base.class_name(id); }
  std::optional<ClassId> find_class(std::string_view name) const { return lexicon_->base.find_class(name); }
  /// The root is its own parent.
  ClassId parent(ClassId id) const { return lexicon_->base.parent(id); }

 private:
  std::shared_ptr<const Lexicon> lexicon_;
};

}  // namespace portent
