#pragma once

#include <optional>
#include <vector>

#include "mine/episodes.hpp"
#include "mine/row_kernel.hpp"

namespace portent {

/// Mines a row at a time. [s, t] is a minimal occurrence of a → b exactly when neither lies strictly between, so each
/// occurrence s of a counts once for every b in (s, min(a's next occurrence, s + reach)]. Safe from many threads.
class RowMiner {
 public:
  RowMiner(const Sequence& sequence, Thresholds thresholds, std::optional<std::size_t> dense_blocks = {});

  const WindowIndex& index() const { return index_; }
  /// The frequent consequents of `antecedent`, which may include itself. Valid until this thread's next call.
  Row row(EventId antecedent);
  Tally tally(EventId antecedent);

 private:
  std::vector<Window> windows(EventId antecedent) const;

  const Sequence& sequence_;
  std::uint32_t min_sup_;
  WindowIndex index_;
  RowKernels kernels_;
  std::vector<std::uint32_t> least_;
};

}  // namespace portent
