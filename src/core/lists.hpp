#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace portent {

/// Many lists in one flat array.
template <class T>
struct Lists {
  std::vector<std::size_t> starts{0};
  std::vector<T> values;

  std::size_t size() const { return starts.size() - 1; }
  std::span<const T> operator[](std::size_t list) const {
    return std::span(values).subspan(starts[list], starts[list + 1] - starts[list]);
  }
  /// Ends the list that `values` has grown by.
  void close() { starts.push_back(values.size()); }
};

/// Sorts values into lists, keeping their order. `each(add)` is called twice, and must call `add(list, value)` alike.
template <class T, class Each>
Lists<T> bucket(std::size_t lists, Each each) {
  Lists<T> result;
  result.starts.assign(lists + 2, 0);
  each([&](std::size_t list, const T&) { ++result.starts[list + 2]; });
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  result.values.resize(result.starts.back());
  each([&](std::size_t list, const T& value) { result.values[result.starts[list + 1]++] = value; });
  result.starts.pop_back();
  return result;
}

/// Many strings in one buffer, laid out as Arrow does.
struct Strings {
  std::vector<std::int64_t> starts{0};
  std::string bytes;

  std::size_t size() const { return starts.size() - 1; }
  std::string_view operator[](std::size_t i) const { return {bytes.data() + starts[i], bytes.data() + starts[i + 1]}; }
  void push_back(std::string_view text) {
    bytes += text;
    starts.push_back(static_cast<std::int64_t>(bytes.size()));
  }
};

}  // namespace portent
