#pragma once

#include <optional>

#include "ingest/records.hpp"

namespace portent {

/// Which of the columns of a table plays which part.
struct Roles {
  TimeFields time;
  std::vector<std::size_t> texts;  ///< The text of a row is the first of these that it has.
  std::optional<std::size_t> weight, source, link, id;
  std::optional<std::size_t> event, subject, verb, object, subject_class, object_class, mode, tellable, post;

  bool are_events() const { return event || verb; }
};

/// The columns to load: those with a usual name, and those whose first rows look the part. The names of other columns
/// of sentences go to `unloaded_texts` when the table is read.
TableOptions table_options(const InputOptions& options, Need need, std::vector<std::string>& unloaded_texts);

/// The columns that each hold a post of their own: those that `--text-column` lists, or numbered ones such as Top1 to
/// Top25. None for a table with one post a row.
std::vector<std::size_t> side_by_side_texts(const Table& table, const InputOptions& options);

/// Notes its choices and their rivals in `summary`. Throws, naming the option that settles it, where a needed column is
/// missing.
Roles find_roles(const Table& table, const InputOptions& options, Need need, InputSummary& summary);

/// The error for a table that has no column for `role`.
[[noreturn]] void refuse_missing_column(const Table& table, std::string_view role, std::string_view remedy);

}  // namespace portent
