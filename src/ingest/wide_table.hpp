#pragma once

#include <span>

#include "tables/table.hpp"

namespace portent {

/// The table with a row for each filled cell of the columns `texts`. Those become one column, the last.
Table stack_columns(const Table& wide, std::span<const std::size_t> texts);

}  // namespace portent
