#include "store/series_option.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

namespace portent {

std::pair<std::string, std::string> split_series(const std::string& spec) {
  const std::size_t equals = spec.find('=');
  if (equals == 0 || equals == std::string::npos || spec.find('|') < equals) {
    throw UsageError("--series " + excerpt(spec) + " needs a name and a file, as in --series Dow=djia.csv.");
  }
  return {spec.substr(0, equals), spec.substr(equals + 1)};
}

}  // namespace portent
