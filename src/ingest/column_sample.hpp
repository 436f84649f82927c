#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "tables/table.hpp"

namespace portent {

/// Up to 256 rows, spread evenly over the table.
std::vector<std::size_t> sample_rows(const Table& table);

/// A cell without the spaces round it. A typed time is written out.
std::string cell_as_text(const Table& table, std::size_t column, std::size_t row);

/// What a column holds, judged by the sampled rows.
struct ColumnSample {
  std::size_t rows = 0;
  std::vector<std::string> cells;  ///< Those that are filled.

  ColumnSample() = default;
  ColumnSample(const Table& table, std::size_t column);

  /// The share of the filled cells that pass; 0 if there are none.
  template <class Test>
  double share(Test test) const {
    return static_cast<double>(std::ranges::count_if(cells, test)) / std::max(1.0, static_cast<double>(cells.size()));
  }
  template <class Test>
  bool mostly(Test test) const {
    return share(test) > 0.5;
  }
  std::size_t distinct() const;
};

/// The columns that have one of the usual names of `role`, best first.
std::vector<std::size_t> usual_columns(const Table& table, std::string_view role);

}  // namespace portent
