#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>

#include "happenings/happening.hpp"

namespace portent {

/// The happenings of the events that were last asked about, since reading one closely can take a second. For many
/// threads.
class HappeningCache {
 public:
  using Found = std::shared_ptr<const std::vector<Happening>>;

  Found get(const std::string& event, const std::function<std::vector<Happening>()>& find) {
    if (Found known = recall(event)) return known;
    // Not under the lock: finding is parallel, and this thread may take up another question meanwhile.
    auto found = std::make_shared<const std::vector<Happening>>(find());
    const std::scoped_lock lock(mutex_);
    if (entries_.size() == kMostKept) entries_.pop_back();
    entries_.emplace_front(event, found);
    return found;
  }

 private:
  static constexpr std::size_t kMostKept = 48;
  using Entry = std::pair<std::string, Found>;

  Found recall(const std::string& event) {
    const std::scoped_lock lock(mutex_);
    const auto entry = std::ranges::find(entries_, event, &Entry::first);
    if (entry == entries_.end()) return nullptr;
    std::rotate(entries_.begin(), entry, entry + 1);
    return entries_.front().second;
  }

  std::mutex mutex_;
  std::deque<Entry> entries_;  ///< The last used first.
};

}  // namespace portent
