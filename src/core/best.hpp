#pragma once

#include <algorithm>
#include <optional>
#include <vector>

namespace portent {

/// Keeps the `limit` items that come first by `Before`, a strict total order, in memory for twice as many.
template <class T, class Before>
class Best {
 public:
  explicit Best(std::size_t limit, Before before = {}) : limit_(limit), before_(before) {}

  void add(const T& item) {
    if (limit_ == 0 || (bar_ && !before_(item, *bar_))) return;
    items_.push_back(item);
    if (items_.size() / 2 >= limit_) trim();
  }

  /// What an item must beat to be kept, once enough have come.
  const std::optional<T>& bar() const { return bar_; }

  std::vector<T> sorted() && {
    if (items_.size() > limit_) trim();
    std::sort(items_.begin(), items_.end(), before_);
    return std::move(items_);
  }

 private:
  void trim() {
    std::nth_element(items_.begin(), items_.begin() + (limit_ - 1), items_.end(), before_);
    items_.erase(items_.begin() + limit_, items_.end());
    bar_ = items_.back();
  }

  std::size_t limit_;
  Before before_;
  std::vector<T> items_;
  std::optional<T> bar_;
};

}  // namespace portent
