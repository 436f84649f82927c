#include "ontology/traits.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>

namespace portent {

using namespace trait;

Traits find_trait(std::string_view name) {
  static constexpr auto kNamesByBit = std::to_array<std::string_view>(
      {"plural",  "mass",     "the",    "measure", "hazard",  "violence", "job",   "prize", "contest", "amount",
       "crowd",   "title",    "suffix", "proxy",   "demonym", "office",   "long",  "alone", "someone", "something",
       "patient", "casualty", "sited",  "whole",   "outcome", "gossip",   "vague", "named"});
  if (name == "-") return 0;
  const auto* const found = std::ranges::find(kNamesByBit, name);
  if (found == kNamesByBit.end()) throw std::logic_error("no trait " + std::string(name));
  return Traits{1} << (found - kNamesByBit.begin());
}

bool is_tellable(Traits subject, Traits verb, Traits object) {
  const Traits terms = subject | object;
  if (!(terms & kPresent) || ((terms | verb) & kVague)) return false;
  if (!(verb & kKnown)) return true;
  if (!(object & kPresent) && !(verb & kAlone)) return false;
  return (verb & kListed) ? (terms & (kConcrete | kListed)) : (terms & kConcrete);
}

}  // namespace portent
