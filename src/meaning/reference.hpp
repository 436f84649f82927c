#pragma once

#include <string>

#include "meaning/names.hpp"

namespace portent {

/// A subject or an object as one post gives it: a merged noun, or a name with the clues for linking it.
struct Reference {
  std::string text;
  TermKind kind = TermKind::Absent;  ///< Absent, Noun or Name.
  ClassId type = 0;                  ///< A noun's class, or that of a name's role.
  Traits traits = 0;
  NameKind looks = NameKind::None;
  bool quoted = false;
  ClassId expected = 0;  ///< The class that its verb suggests.

  bool operator==(const Reference&) const = default;
  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const Reference& reference) {
    return Hash::combine(std::move(hash), reference.text, reference.type, reference.looks, reference.expected);
  }
};

inline bool is_absent(const Reference& reference) { return reference.kind == TermKind::Absent; }

/// The reference for a lower-case common noun, merged if it is known.
Reference noun_reference(const Parts& parts, std::string_view words);

Reference name_reference(const ScannedPost& post, const NameSpan& name);

/// What the phrase with this head refers to, without amounts and modifiers. A bare number has the trait kCrowd or,
/// if it is money or a share, kAmount.
Reference read_reference(const Parts& parts, const ScannedPost& post, std::size_t head);

}  // namespace portent
