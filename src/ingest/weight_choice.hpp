#pragma once

#include <optional>
#include <vector>

#include "tables/table.hpp"

namespace portent {

struct WeightChoice {
  std::optional<std::size_t> column;
  std::vector<std::size_t> rivals;
};

/// A column of shares or reposts holds whole numbers, so 1.200 in it is over a thousand.
char weight_decimal_mark(const Table& table, std::size_t column);

/// Of the columns with a usual name for a weight, the first that holds one.
WeightChoice choose_weight(const Table& table);

}  // namespace portent
