#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ontology/event.hpp"

// Terms and events that arrive as text: in a user's table, in a stored study, or on the command line.
namespace portent {

/// The term that a canonical name and class stand for, as `portent extract` writes them. A noun that only names its
/// class, such as "president", is that class: a reader could not tell the two events apart.
Term restore_term(const Knowledge& knowledge, std::string_view name, std::string_view class_name);

/// An event's parts in a user's words.
struct WrittenEvent {
  std::string subject;
  std::string verb;
  std::string object;
};

/// The parts of `obama|beats|romney` or `Politician|resign|`. Nothing for text without a bar.
std::optional<WrittenEvent> split_event(std::string_view text);

/// What a user may mean: the literal event, the likeliest reading (which may be the same), and then less likely ones.
std::vector<Event> interpretations(const Knowledge& knowledge, const WrittenEvent& written);

/// The term for a cell of a user's `subject,verb,object` table, such as "Barack Obama" or "Police (Australia)".
/// Coded events keep their names; this finds their kind, class and fame.
Term coded_term(const Knowledge& knowledge, std::string_view cell);

}  // namespace portent
