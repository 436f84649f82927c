#include "explorer/report.hpp"

#include <absl/strings/str_replace.h>

#include <nlohmann/json.hpp>

#include "core/embedded.hpp"
#include "core/parallel.hpp"
#include "explorer/explorer.hpp"
#include "explorer/timeline.hpp"
#include "query/distinct_links.hpp"
#include "store/series_option.hpp"

namespace portent {
namespace {

constexpr Excerpt kShown{.posts = 1, .occurrences = 8, .misses = 2};
constexpr std::int64_t kLinksShown = 10;
constexpr std::size_t kMostMarks = 2000;

/// Keeps `count` items, evenly spread.
void thin(Json& list, std::size_t count) {
  if (list.size() <= count) return;
  Json kept = Json::array();
  for (std::size_t i = 0; i < count; ++i) kept.push_back(std::move(list[i * list.size() / count]));
  list = std::move(kept);
}

Json row_explanation(const Study& study, const Json& row) {
  Claim claim{row["antecedent"].get<std::string>(), row["consequent"].get<std::string>()};
  if (row.contains("kind") && study.links() != nullptr)
    claim =
        claim_of(study, *std::ranges::find(*study.links(), row["rank"].get<std::uint32_t>() - 1, &LinkWording::link));
  Json json = illustrated_json(explain(study, claim, kShown));
  // The page lists trials, and only those with posts.
  json.erase("occurrences");
  std::erase_if(json["trial_list"].get_ref<Json::array_t&>(),
                [](const Json& trial) { return !trial.contains("antecedent_posts"); });
  // More marks than this would not change the look of a timeline.
  for (const char* marks : {"hit_times", "misses", "unjudged_times", "antecedent_times", "consequent_times"})
    thin(json[marks], kMostMarks);
  return json;
}

/// The last step of a path, which may end in a slash.
std::string file_name(const std::string& path) {
  return std::filesystem::path(path.substr(0, path.find_last_not_of('/') + 1)).filename();
}

/// A report is sent on. It names the inputs, but not where they lie, nor anything in them that the study does not use.
Json public_overview(const Explorer& explorer) {
  Manifest manifest = explorer.study().manifest();
  const std::size_t skipped = manifest.intake.skipped();
  Options& settings = manifest.settings;
  for (std::string* path : {&settings.kb, &settings.corrections, &settings.model}) *path = file_name(*path);
  for (std::string& path : manifest.sources) path = file_name(path);
  for (std::string& spec : settings.series) {
    const auto [name, file] = split_series(spec);
    spec = name + "=" + file_name(file);
  }
  std::erase_if(manifest.intake.inputs, [](const InputSummary& input) { return !input.left_out.empty(); });
  for (InputSummary& input : manifest.intake.inputs) input = {file_name(input.name), input.rows, input.columns};
  Json json = explorer.overview(manifest);
  json["counts"]["skipped"] = skipped;
  return json;
}

}  // namespace

std::string report_html(const Study& study, Progress& progress) {
  const Explorer explorer(study);
  const Json rows = explorer.list({});
  const Json links = explorer.list({{.limit = kLinksShown, .by = "link"}});
  const auto explained = [&](const Json& list) {
    std::vector<Json> explanations(list.size());
    parallel_each(list.size(), [&](std::size_t i) {
      progress.advance(0);
      explanations[i] = row_explanation(study, list[i]);
    });
    return explanations;
  };
  const Json data{{"study", public_overview(explorer)},
                  {"rows", rows},
                  {"episodes", explained(rows)},
                  {"links", links},
                  {"link_episodes", explained(links)}};
  // With no "<" in it, no headline can end the script element that holds the data.
  return absl::StrReplaceAll(embedded("web/report.html"),
                             {{"{{data}}", absl::StrReplaceAll(dump(data), {{"<", "\\u003c"}})}});
}

}  // namespace portent
