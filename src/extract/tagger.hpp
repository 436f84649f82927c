#pragma once

#include <string_view>

#include "extract/reading.hpp"

namespace portent {

/// Reads one post into `reading`, whose memory it reuses. Takes any bytes; safe to call from many threads.
void read_post(std::string_view post, Reading& reading);

}  // namespace portent
