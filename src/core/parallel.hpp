#pragma once

#include <cstddef>
#include <functional>

namespace portent {

/// Calls `work(i)` for each i below `count`, on all threads. Not a template, so that few files need oneTBB's headers.
void parallel_each(std::size_t count, const std::function<void(std::size_t)>& work);

/// Calls `work(first, last)` on pieces of [0, count) that hold `grain` items, the last perhaps fewer.
void parallel_ranges(std::size_t count, std::size_t grain, const std::function<void(std::size_t, std::size_t)>& work);

/// Calls `prepare(i)` on all threads, and what each returns one at a time, in order. Few results wait at once.
void parallel_in_order(std::size_t count, const std::function<std::function<void()>(std::size_t)>& prepare);

/// Runs `job` on at most `threads` threads; 0 means all.
void with_threads(int threads, const std::function<void()>& job);

int thread_count();

/// Which of the job's threads this is, below thread_count(). For scratch memory, in work that is not itself parallel.
int thread_index();

}  // namespace portent
