#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "ontology/event.hpp"

namespace portent {

enum class SlotRole : std::uint8_t {
  Subject,
  Verb,
  Object,
  VerbPart,  ///< The "guilty" of "plead guilty".
  Modifier,  ///< The "space" of "space shuttle".
  Setting,   ///< Where it happens, or whose it is: "in Japan", "Japanese".
  Other
};

enum class SlotKind : std::uint8_t {
  Name,
  Place,  ///< A name that takes in the places within it, and its people.
  Class,
  Noun,
  EventNoun,  ///< Reports a happening with no verb: "coup", "blast".
  Measure,    ///< Goes up and down: "stocks", "inflation".
  People,     ///< Anyone at all, who may be only a number.
  Verb,
  LightVerb,
  Word
};

/// One word or name of an event, which a post may have in other words.
struct EventSlot {
  SlotRole role;
  SlotKind kind;
  Term term;  ///< A verb's has only the name, which is the canonical verb.
  std::string lemma;
  std::optional<std::size_t> part_of;  ///< The slot of the compound that it begins: "plane" in "plane crash".
  std::string object;                  ///< Of a verb, since "fire" is "launch" only of a missile.
};

/// The object of a disaster's or an attack's "kill", which "dead" and "deadly" tell as well.
constexpr std::string_view kCasualties = "@casualties";

/// How large a happening must be.
struct Bound {
  std::string unit;  ///< As an Amount has it.
  double least = 0;
  double most = std::numeric_limits<double>::infinity();
  std::string_view word;  ///< Says the same with no number: "mass".
};

constexpr std::size_t kMostSlots = 12;

/// What to look for in the posts.
struct Description {
  Event event;
  std::vector<EventSlot> slots;
  std::vector<Bound> bounds;
  std::vector<std::size_t> size_words;  ///< The words of its wording that only give those, by their position.

  /// Than its event's subject, verb and object do.
  bool says_more() const { return !event.wording.empty(); }
};

Description describe(const Knowledge& knowledge, const Event& event);

/// Adds the slots for a term, or with no term for a plain word.
void add_slots(const Knowledge& knowledge, Description& description, SlotRole role, const Term& term,
               std::string_view lemma = {});

}  // namespace portent
