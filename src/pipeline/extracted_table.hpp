#pragma once

#include "pipeline/extraction.hpp"

// The table of `portent extract` has a row for each clause of each post, and so still holds all the posts.

namespace portent {

/// The first row of each post, if these are the rows of such a table.
std::optional<Records> posts_of_table(const Records& table);

/// Whether the table's events are those that its posts give, so that nobody has edited them.
bool is_as_extracted(const Records& table, const Extraction& extraction);

/// Leaves the rows that state an event to count.
void keep_counted_rows(Records& table);

}  // namespace portent
