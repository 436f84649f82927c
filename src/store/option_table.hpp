#pragma once

#include <span>
#include <string_view>
#include <variant>

#include "store/options.hpp"

namespace portent {

/// The commands that read inputs, as bits.
enum Job : std::uint8_t { kExtractJob = 1, kMineJob = 2, kRunJob = 4 };

/// What the command line, Python and a study's settings know of an option.
struct OptionSpec {
  std::string_view key;  ///< The keyword; with dashes for its underscores, the flag.
  std::variant<std::string Options::*, std::vector<std::string> Options::*, std::int64_t Options::*,
               std::optional<std::int64_t> Options::*>
      member;
  int jobs;
  std::string_view heading;      ///< In the help.
  std::string_view placeholder;  ///< Stands for the value there.
  std::string_view help;

  std::string flag() const;
  bool is_path() const { return placeholder == "FILE" || placeholder == "MODEL"; }
};

std::span<const OptionSpec> option_table();

}  // namespace portent
