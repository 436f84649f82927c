#include "core/parallel.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace portent {

void parallel_each(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count == 1) return work(0);
  tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner());
}

void parallel_ranges(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work) {
  parallel_each((count + grain - 1) / grain, [&](std::size_t i) { work(i * grain, std::min(count, (i + 1) * grain)); });
}

void parallel_in_order(std::size_t count, const std::function<std::function<void()>(std::size_t)>& prepare) {
  using Finish = std::function<void()>;
  std::size_t next = 0;
  const auto take = [&](tbb::flow_control& control) {
    if (next == count) control.stop();
    return next++;
  };
  tbb::parallel_pipeline(
      2 * static_cast<std::size_t>(thread_count()),
      tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, take) &
          tbb::make_filter<std::size_t, Finish>(tbb::filter_mode::parallel, prepare) &
          tbb::make_filter<Finish, void>(tbb::filter_mode::serial_in_order, [](const Finish& finish) { finish(); }));
}

void with_threads(int threads, const std::function<void()>& job) {
  const int available = tbb::info::default_concurrency();
  tbb::task_arena(threads > 0 ? std::min(threads, available) : available).execute(job);
}

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

int thread_index() { return std::max(0, tbb::this_task_arena::current_thread_index()); }

}  // namespace portent
