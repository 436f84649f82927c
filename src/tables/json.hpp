#pragma once

#include "files/bytes.hpp"
#include "tables/table.hpp"

namespace portent {

constexpr std::size_t kMaxJsonDepth = 64;

/// With `by_lines`, each line is a document even if the first is broken.
Table read_json(const Bytes& text, bool by_lines, const TableOptions& options);

}  // namespace portent
