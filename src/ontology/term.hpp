#pragma once

#include <cstdint>
#include <string>

#include "core/ids.hpp"

namespace portent {

enum class TermKind : std::uint8_t {
  Absent,
  Entity,  ///< A name that the knowledge base knows.
  Name,    ///< A name that it does not.
  Noun,    ///< A common noun, in lower case and the singular.
  Class    ///< Stands for everything under `type`; only in super events.
};

/// A subject or an object.
struct Term {
  std::string name;
  TermKind kind = TermKind::Absent;
  ClassId type = 0;  ///< The most specific class known.
  float fame = 0;    ///< From 0 to 1.
};

inline bool is_named(const Term& term) { return term.kind == TermKind::Entity || term.kind == TermKind::Name; }

}  // namespace portent
