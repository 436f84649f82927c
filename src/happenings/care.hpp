#pragma once

#include <cstdint>

namespace portent {

/// A run counts thousands of events, and can only afford to be quick. One event alone is read closely.
enum class Care : std::uint8_t { Quick, Close };

}  // namespace portent
