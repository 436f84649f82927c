#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "store/manifest.hpp"
#include "tables/frame.hpp"

// The JSON of a study's manifest, which the shells pass on too.
namespace portent {

using Json = nlohmann::ordered_json;

Json options_json(const Options& options);
/// Keys that are absent or null keep their defaults.
Options options_from_json(const Json& json);

Json inputs_json(const std::vector<InputSummary>& inputs);
InputSummary input_from_json(const Json& json);
Json manifest_json(const Manifest& manifest);
/// Takes the keys of the present format. Throws Json::exception where one is missing or of another type.
Manifest manifest_from_json(const Json& json);

Json tick_json(const Clock& clock, Tick tick);
/// A list with an object for each row.
Json rows_json(const Frame& frame);

/// Never throws: bytes that are not UTF-8 become U+FFFD.
std::string dump(const Json& json, int indent = -1);

}  // namespace portent
