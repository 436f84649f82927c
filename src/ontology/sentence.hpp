#pragma once

#include <string>

#include "ontology/event.hpp"

namespace portent {

/// The event in plain words and the present tense: "a politician resigns", "Argo wins", "someone arrests a suspect".
std::string event_sentence(const Knowledge& knowledge, const Event& event);

}  // namespace portent
