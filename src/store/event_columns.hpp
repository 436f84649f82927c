#pragma once

#include <functional>

#include "ontology/event.hpp"
#include "tables/frame.hpp"

namespace portent {

/// A view of an event whose parts lie elsewhere.
struct EventParts {
  const Term& subject;
  const std::string& verb;
  const Term& object;
};

/// Adds the columns that store `count` events. Classes go by name, so they outlive a change of the ontology.
void add_event_columns(Frame& frame, const Knowledge& knowledge, std::size_t count,
                       const std::function<EventParts(std::size_t)>& event);

/// Reads those columns back.
class EventColumns {
 public:
  EventColumns(const Frame& frame, const Knowledge& knowledge);

  /// Into `event`, whose memory it reuses.
  void read(std::size_t row, Event& event) const;

 private:
  struct Side {
    const Strings& name;
    const Strings& kind;
    const Strings& type;
    const Reals& fame;
  };
  void read(const Side& side, std::size_t row, Term& term) const;

  const Knowledge& knowledge_;
  Side subject_;
  const Strings& verb_;
  Side object_;
};

}  // namespace portent
