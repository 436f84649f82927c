#pragma once

#include "files/bytes.hpp"
#include "tables/table.hpp"

namespace portent {

/// CSV and its kin, split by the one of `delimiters` that fits best.
Table read_delimited(const Bytes& text, std::string_view delimiters, const TableOptions& options);

}  // namespace portent
