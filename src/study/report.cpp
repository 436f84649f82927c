#include "study/report.hpp"

#include <absl/strings/str_replace.h>

#include <nlohmann/json.hpp>

#include "core/embedded.hpp"
#include "study/explain.hpp"
#include "study/top.hpp"

namespace portent {

std::string report_html(const Study& study, Progress& progress) {
  Json data{{"study", study.manifest()}, {"episodes", Json::array()}};
  for (const Json& row : rows_json(top_table(study, {}, progress))) {
    data["episodes"].push_back(
        explain(study, row["antecedent"].get<std::string>(), row["consequent"].get<std::string>(), 1));
  }
  // With no "<" in it, no headline can end the script element that holds the data.
  return absl::StrReplaceAll(embedded("report/report.html"),
                             {{"{{data}}", absl::StrReplaceAll(dump(data), {{"<", "\\u003c"}})}});
}

}  // namespace portent
