#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "tables/frame.hpp"
#include "pipeline/extract_job.hpp"

namespace portent {

using Json = nlohmann::ordered_json;

Json options_json(const Options& options);
/// Keys that are absent or null keep their defaults.
Options options_from_json(const Json& json);

Json inputs_json(const std::vector<InputSummary>& inputs);
Json counts_json(const Extracted& read);

/// A list with an object for each row.
Json rows_json(const Frame& frame);

/// Never throws: bytes that are not UTF-8 become U+FFFD.
std::string dump(const Json& json, int indent = -1);

}  // namespace portent
