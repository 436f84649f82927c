// Times the mining alone, without reading or writing, and prints CSV.
//
//   kernel_times EVENTS ALGORITHM MIN_SUP:MAX_INTERVAL...

#include <absl/strings/str_format.h>
#include <absl/strings/str_split.h>

#include <chrono>

#include "pipeline/mine_job.hpp"

int main(int argc, char** argv) {
  using namespace portent;
  using Timer = std::chrono::steady_clock;
  Progress progress;
  for (int i = 3; i < argc; ++i) {
    const std::pair<std::string, std::string> setting = absl::StrSplit(argv[i], ':');
    const MineJob job({{argv[1]}}, {std::stoi(setting.first), std::stoi(setting.second)}, {argv[2]}, progress);
    Tally tally;
    std::chrono::duration<double> best = std::chrono::hours(1);
    const auto start = Timer::now();
    for (int round = 0; round < 20 && Timer::now() - start < std::chrono::milliseconds(300); ++round) {
      const auto before = Timer::now();
      tally = job.count(progress);
      best = std::min<std::chrono::duration<double>>(best, Timer::now() - before);
    }
    absl::PrintF("%s,%s,%d,%.6f\n", setting.first, setting.second, tally.episodes, best.count());
  }
}
