#pragma once

#include <string>

#include "store/study.hpp"

namespace portent {

/// One page that needs nothing else: the first episodes, their evidence, and the settings that reproduce them.
std::string report_html(const Study& study, Progress& progress);

}  // namespace portent
