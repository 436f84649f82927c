#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace portent {

/// Throws if `output` is one of the inputs, or part of a study. An input that is a study stands for all that it was
/// made from.
void check_output(const std::filesystem::path& output, const std::vector<std::string>& inputs = {});

}  // namespace portent
