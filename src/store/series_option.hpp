#pragma once

#include <string>
#include <utility>

namespace portent {

/// The name and the file in `--series Dow=djia.csv`.
std::pair<std::string, std::string> split_series(const std::string& spec);

}  // namespace portent
