#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "study/study.hpp"

// Events and claims as people say them.
namespace portent {

/// What "a politician resigns" may mean, as subject|verb|object, the likeliest first.
std::vector<std::string> written_forms(const Study& study, std::string_view words);

/// The two events of "whenever a plane crashes, stocks fall" or "stocks fall after a plane crashes", the earlier first.
std::pair<std::string, std::string> split_claim(std::string_view claim);

}  // namespace portent
