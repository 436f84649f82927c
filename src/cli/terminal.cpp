#include "cli/terminal.hpp"

#include <absl/strings/str_format.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <mutex>
#include <thread>
#include <utility>

#include "files/output_file.hpp"

namespace portent {
namespace {

constexpr int kBarWidth = 24;

Progress progress;
std::mutex screen;
bool bar_is_shown = false;

void clear_bar() {
  if (std::exchange(bar_is_shown, false)) std::fputs("\r\033[K", stderr);
}

void show_progress(const std::stop_token& stop) {
  const auto start = std::chrono::steady_clock::now();
  std::condition_variable_any never;
  std::unique_lock lock(screen);
  while (!never.wait_for(lock, stop, std::chrono::milliseconds(100), [&] { return stop.stop_requested(); })) {
    if (*progress.stage() == '\0') continue;
    std::string bar;
    if (const std::uint64_t total = progress.total(); total > 0) {
      const std::uint64_t done = std::min(total, progress.done());
      for (std::uint64_t cell = 0; cell < kBarWidth; ++cell) bar += cell * total < done * kBarWidth ? "━" : "─";
      absl::StrAppendFormat(&bar, " %3d%%", 100 * done / total);
    }
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    absl::FPrintF(stderr, "\r\033[K%5.1f s  %-14s %s", elapsed.count(), progress.stage(), bar);
    bar_is_shown = true;
  }
  clear_bar();
}

void ask_to_stop(int signal) {
  progress.stop();
  std::signal(signal, SIG_DFL);
}

}  // namespace

void with_progress(const std::function<void(Progress&)>& job) {
  std::signal(SIGINT, ask_to_stop);
  std::signal(SIGTERM, ask_to_stop);
  std::signal(SIGXFSZ, SIG_IGN);
  std::jthread display;
  if (notes_reach_terminal()) display = std::jthread(show_progress);
  job(progress);
}

void print(const std::string& text) {
  const std::scoped_lock lock(screen);
  clear_bar();
  write_file("", text);
}

void note(const std::string& text) {
  const std::scoped_lock lock(screen);
  clear_bar();
  std::fputs((text + "\n").c_str(), stderr);
}

bool output_is_terminal() { return isatty(STDOUT_FILENO) != 0; }
bool notes_reach_terminal() { return isatty(STDERR_FILENO) != 0; }

}  // namespace portent
