#pragma once

#include "rank/shortlist.hpp"
#include "store/study.hpp"

namespace portent {

/// How far down each ordering a table of episodes goes.
struct Depth {
  ShortlistSize shortlist;
  std::size_t strongest;  ///< By significance, at least so many,
  double max_q;           ///< and all that may have this q-value or less.
};

/// Assesses the shortlist and the strongest findings. The columns are those of docs/study-format.md, and the rows are
/// in no stated order.
Frame episode_table(const Study& study, const Judge& judge, const Shortlist& shortlist,
                    std::span<const Finding> findings, const Depth& depth, Progress& progress);

/// The same columns for episodes that have been assessed.
Frame assessed_table(const Study& study, std::span<const Episode> pairs, std::span<const Assessment> rows);

/// With `rank` as its first column.
Frame numbered(const Frame& table);

/// Removes the columns that only the library reads.
void drop_inner_columns(Frame& table);

}  // namespace portent
