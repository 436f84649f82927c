#pragma once

#include "meaning/reference.hpp"

namespace portent {

/// The term for a reference, from its own post alone. An uncertain name stays itself.
Term link_alone(const Parts& parts, const Reference& reference);

/// The person whom a bare surname means when the archive says nothing else, as "Clinton" or "Murray".
std::optional<Term> usual_bearer(const Parts& parts, const Reference& reference);

/// link_alone(), or else the usual bearer.
Term likeliest_term(const Parts& parts, const Reference& reference);

inline ClassId likely_class(const Parts& parts, const Reference& reference) {
  return reference.kind == TermKind::Name ? likeliest_term(parts, reference).type : reference.type;
}

/// A name that cannot be taken for a class, nor split an event's name.
std::string safe_name(const Parts& parts, std::string_view name);

}  // namespace portent
