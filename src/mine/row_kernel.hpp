#pragma once

#include <span>
#include <vector>

#include "mine/window_index.hpp"

namespace portent {

/// Events in rising order, and in how many windows each lies. Valid until the kernel's next call.
struct Row {
  std::span<const EventId> events;
  std::span<const std::uint32_t> counts;
};

/// Counts, for all events at once, the windows that hold each. Holds scratch memory, so each thread needs its own.
class RowKernel {
 public:
  explicit RowKernel(const WindowIndex& index);

  /// The events that lie in at least `least[event / kBlockEvents]` windows, which must be 1 or more. Events in blocks
  /// past the end of `least` are left out.
  Row row(std::span<const Window> windows, std::span<const std::uint32_t> least);
  /// The size and sum of that row, without listing it.
  Tally tally(std::span<const Window> windows, std::span<const std::uint32_t> least);

 private:
  Tally count_dense(std::span<const Window> windows, std::span<const std::uint32_t> least);
  std::size_t list_dense();
  std::size_t list_sparse(std::span<const Window> windows, std::span<const std::uint32_t> least, std::size_t found);

  const WindowIndex& index_;
  std::vector<WindowBits> bits_;
  std::vector<std::uint64_t> plane_bits_;
  Planes planes_{};
  std::vector<std::uint64_t> marks_;
  std::vector<std::uint32_t> counters_;
  std::vector<EventId> events_;
  std::vector<std::uint32_t> counts_;
};

/// One kernel for each of the job's threads, made when first used.
class RowKernels {
 public:
  explicit RowKernels(const WindowIndex& index);
  RowKernel& mine();

 private:
  const WindowIndex& index_;
  std::vector<std::unique_ptr<RowKernel>> kernels_;
};

}  // namespace portent
