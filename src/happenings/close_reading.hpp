#pragma once

#include "happenings/reports.hpp"

namespace portent {

/// As find_reports(), from a wider pool of posts, of which the encoder reads those that promise most.
std::vector<Report> read_closely(const Sought& sought, const Zone& zone);

}  // namespace portent
