#pragma once

#include <vector>

#include "tables/table.hpp"

namespace portent {

struct TextChoice {
  std::vector<std::size_t> columns;  ///< The text of a row is the first of these that it fills.
  std::vector<std::size_t> rivals;   ///< Others that hold sentences, or have the name of a text.
  bool has_sentences = false;
};

/// Finds the headlines by what the columns hold. Names break ties.
TextChoice choose_text(const Table& table);

}  // namespace portent
