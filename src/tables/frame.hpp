#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/ids.hpp"
#include "core/lists.hpp"

struct ArrowArrayStream;

namespace portent {

using Integers = std::vector<std::int64_t>;
using Reals = std::vector<double>;  ///< NaN is a missing value.

struct Instants {
  std::vector<Seconds> seconds;
  std::size_t size() const { return seconds.size(); }
  Seconds operator[](std::size_t row) const { return seconds[row]; }
  void push_back(Seconds time) { seconds.push_back(time); }
};

/// Text that repeats, as positions in a list of names.
struct Labels {
  std::shared_ptr<const Strings> names;
  std::vector<std::uint32_t> ids;
  std::size_t size() const { return ids.size(); }
  std::string_view operator[](std::size_t row) const { return (*names)[ids[row]]; }
};

struct Column {
  std::string name;
  std::variant<Integers, Reals, Instants, Strings, Labels> values;
};

/// A table of results.
struct Frame {
  std::vector<Column> columns;

  template <class Values>
  void add(std::string name, Values values) {
    columns.push_back({std::move(name), std::move(values)});
  }

  /// Adds a column that holds `get(row)` for each of `rows`.
  template <class Values, class Rows, class Get>
  void add(std::string name, const Rows& rows, Get get) {
    Values values;
    if constexpr (requires { values.reserve(0); }) values.reserve(std::size(rows));

    std::for_each(std::begin(rows), std::end(rows), [&](const auto& row) { values.push_back(std::invoke(get, row)); });
    add(std::move(name), std::move(values));
  }

  template <class Values>
  const Values& get(std::string_view name) const {
    return std::get<Values>(column(name).values);
  }

  const Column& column(std::string_view name) const;
  std::size_t rows() const;
  /// These rows, in this order.
  Frame take(const std::vector<std::size_t>& chosen) const;
  void remove(std::string_view name);
};

/// Hands frames with the same columns to another library through Arrow's C interface, without a copy.
void export_frames(std::vector<Frame> frames, ArrowArrayStream* out);

}  // namespace portent
