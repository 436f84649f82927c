#pragma once

#include "query/explain.hpp"

namespace portent {

/// A row for each trial of a claim, with its leading headlines.
Frame evidence_table(const Study& study, const Claim& claim);

}  // namespace portent
