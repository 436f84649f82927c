#pragma once

#include <string>
#include <string_view>

#include "extract/reading.hpp"

namespace portent {

/// Appends a reading in about three bytes a word, as docs/study-format.md describes. The result is UTF-8, is never
/// empty, and refers to `post` for the text wherever it can.
void pack_reading(const Reading& reading, std::string_view post, std::string& packed);

/// Into `reading`, whose memory it reuses. Throws Error if `packed` is no reading of a text like `post`.
void unpack_reading(std::string_view packed, std::string_view post, Reading& reading);

}  // namespace portent
