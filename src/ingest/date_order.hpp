#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tables/times.hpp"

namespace portent {

struct DateColumn {
  std::function<std::vector<Seconds>(DateOrder)> read;  ///< All its rows, with kNoTime for those that do not fit.
  std::function<std::string(std::size_t row)> quote;    ///< The place and the text of a cell, for a message.
  bool may_start_with_year = false;                     ///< As 21-03-13 may.
  bool ends_with_year_by_custom = false;                ///< As 13.03.21 and 13/03/21 do.
};

/// The times in the one order of day, month and year that fits the column. Throws where several do.
std::vector<Seconds> read_in_evident_order(const DateColumn& column);

}  // namespace portent
