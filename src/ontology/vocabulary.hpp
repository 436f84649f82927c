#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "ontology/event.hpp"

namespace portent {

/// Positions in a Vocabulary. Term 0 is the absent one.
struct Triple {
  std::uint32_t subject = 0;
  std::uint32_t verb = 0;
  std::uint32_t object = 0;
};

/// The distinct terms and verbs of many events. One name may stand twice, with different classes.
struct Vocabulary {
  std::vector<Term> terms{Term{}};
  std::vector<std::string> verbs;

  Event event(Triple triple) const { return {terms[triple.subject], verbs[triple.verb], terms[triple.object]}; }
};

}  // namespace portent
