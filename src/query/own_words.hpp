#pragma once

#include <string>
#include <string_view>

#include <vector>

#include "store/study.hpp"

// Events and claims as people say them.
namespace portent {

/// What "a politician resigns" may mean, as subject|verb|object, the likeliest first.
std::vector<std::string> written_forms(const Study& study, std::string_view words);

struct Claim {
  std::string antecedent;
  std::string consequent;
  std::string within;  ///< Such as "2 days"; empty where the claim names no window.
};

/// The parts of "whenever a plane crashes, stocks fall within two days" or "stocks fall after a plane crashes".
Claim split_claim(std::string_view claim);

}  // namespace portent
