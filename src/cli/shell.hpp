#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/progress.hpp"
#include "store/option_table.hpp"

namespace CLI {
class App;
}

namespace portent {

/// A subcommand being declared. It keeps CLI11, which is slow to compile, in one file.
class Command {
 public:
  /// `examples` are whole command lines, shown under --help.
  Command(CLI::App& parent, const std::string& name, const std::string& summary,
          const std::vector<std::string>& examples);

  /// A name without dashes is a required argument. `placeholder` stands for the value in the help.
  template <class T>
  Command& option(const std::string& names, T& value, const std::string& placeholder, const std::string& help);
  Command& required(bool is_required = true);
  Command& flag(const std::string& names, bool& value, const std::string& help);
  /// The options that follow are listed under this heading.
  Command& group(const std::string& heading);

  /// Sets what the command does, and adds --threads. The job runs under a progress display, and Ctrl-C stops it.
  void does(std::function<void(Progress&)> job);

  CLI::App& app() { return *app_; }

 private:
  CLI::App* app_;
  std::function<void(bool)> require_last_;
};

/// The rows of option_table() that a job takes.
void add_options(Command& command, Options& options, Job job);
void add_options(Command& command, Options& options, const std::function<bool(const OptionSpec&)>& is_taken);

/// Parses the command line, runs the command that `declare` added, and returns the exit status.
int run_shell(int argc, char** argv, const std::function<void(CLI::App&)>& declare);

}  // namespace portent
