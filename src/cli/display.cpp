#include "cli/display.hpp"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "cli/terminal.hpp"
#include "core/text.hpp"

namespace portent {
namespace {

constexpr std::size_t kSkippedShown = 5;
constexpr std::size_t kReasonsShown = 4;

std::string text_of(const Json& value) {
  return printable(value.is_string() ? value.get<std::string>() : value.dump());
}

void append_posts(std::string& out, std::string lead, const Json& time, const Json& posts) {
  lead += text_of(time);
  if (posts.empty()) absl::StrAppend(&out, lead, "\n");
  for (const Json& post : posts) {
    const std::string source = text_of(post["source"]);
    absl::StrAppend(&out, lead, "  ", text_of(post["text"]), source.empty() ? "" : " (" + source + ")", "\n");
    lead.assign(5 + text_of(time).size(), ' ');
  }
}

}  // namespace

std::string episodes_text(const Frame& episodes) {
  std::string out;
  for (std::size_t row = 0; row < episodes.rows(); ++row) {
    const auto text = [&](const char* column) { return printable(episodes.get<Strings>(column)[row]); };
    const auto number = [&](const char* column) { return episodes.get<Reals>(column)[row]; };
    absl::StrAppendFormat(&out, "%3d. %s\n     %s %s", row + 1, text("sentence"), shell_word(text("antecedent")),
                          shell_word(text("consequent")));
    if (!std::isnan(number("q_value"))) {
      absl::StrAppendFormat(&out, " · %.1f expected · %s (q = %.2g)", number("expected"), text("verdict"),
                            number("q_value"));
    }
    out += episodes.get<Integers>("follow_up")[row] != 0 ? " · same story\n" : "\n";
  }
  return out;
}

std::string explanation_text(const Json& explanation) {
  std::string out = absl::StrCat(text_of(explanation["sentence"]), "\n", text_of(explanation["antecedent"]), " → ",
                                 text_of(explanation["consequent"]), "\n\n");
  for (const char* part : {"counts", "named_beforehand", "found_by_searching"}) {
    const std::string line = text_of(explanation["verdict_parts"][part]);
    if (!line.empty()) absl::StrAppend(&out, line, "\n");
  }
  absl::StrAppend(&out, "In all, the first event occurs ", counted(explanation["antecedent_times"].size(), "time"),
                  " and the second ", counted(explanation["consequent_times"].size(), "time"), ".\n");
  for (const Json& wider : explanation["wider"]) {
    absl::StrAppend(&out, "If you mean that ", text_of(wider["words"]), ", however it is worded, write ",
                    shell_word(text_of(wider["event"])), ": that occurs ", counted(wider["occurrences"], "time"),
                    ".\n");
  }
  if (explanation["follow_up"].get<bool>()) out += "The two events mostly belong to one story.\n";

  absl::StrAppend(&out, "\nOccurrences: ", explanation["occurrences"].size(), "\n");
  int number = 0;
  for (const Json& occurrence : explanation["occurrences"]) {
    append_posts(out, absl::StrFormat("%3d. ", ++number), occurrence["antecedent_time"],
                 occurrence["antecedent_posts"]);
    append_posts(out, "   → ", occurrence["consequent_time"], occurrence["consequent_posts"]);
  }
  if (explanation["occurrences"].size() != explanation["hits"]) {
    out += "Hits and trials count the first event only once a window, so they can be fewer than the occurrences.\n";
  }
  absl::StrAppend(&out, "\nMisses: ", explanation["misses"].size(), "\n");
  for (const Json& miss : explanation["misses"])
    append_posts(out, "     ", miss["antecedent_time"], miss["antecedent_posts"]);

  const auto append_list = [&](const char* title, const Json& items, auto format) {
    std::vector<std::string> parts;
    for (const auto& item : items.items()) parts.push_back(format(item.key(), item.value()));
    if (!parts.empty()) absl::StrAppend(&out, "\n", title, ": ", absl::StrJoin(parts, ", "), "\n");
  };
  append_list("Not judged, as the archive ends or breaks off", explanation["unjudged_times"],
              [](auto&&, const Json& time) { return text_of(time); });
  append_list("Lags", explanation["lags"],
              [](auto&&, const Json& lag) { return text_of(lag["words"]) + " ×" + text_of(lag["hits"]); });
  append_list("Features", explanation["features"], [](const std::string& name, const Json& value) {
    return absl::StrFormat("%s %.3g", name, value.get<double>());
  });
  absl::StrAppendFormat(&out, "\nSensation: %.2f, from a baseline of %.2f\n", explanation["score"].get<double>(),
                        explanation["baseline_score"].get<double>());
  for (std::size_t i = 0; i < std::min(kReasonsShown, explanation["reasons"].size()); ++i) {
    const Json& reason = explanation["reasons"][i];
    absl::StrAppendFormat(&out, "  %+.2f for %s\n", reason["contribution"].get<double>(), text_of(reason["words"]));
  }
  return out;
}

void note_inputs(const Json& inputs) {
  std::map<std::string, std::vector<std::string>> files_by_choice;
  std::set<std::string> reasons;
  std::vector<std::string> shown;
  std::size_t skipped = 0;
  for (const Json& input : inputs) {
    std::vector<std::string> roles;
    for (const auto& [role, columns] : input["columns"].items()) {
      roles.push_back(role + " = " + printable(absl::StrJoin(columns.get<std::vector<std::string>>(), ", or else ")));
    }
    if (!roles.empty()) files_by_choice[absl::StrJoin(roles, "; ")].push_back(text_of(input["name"]));
    skipped += input["skipped"].size();
    for (const Json& row : input["skipped"]) {
      if (shown.size() < kSkippedShown && reasons.insert(row["reason"].get<std::string>()).second)
        shown.push_back(text_of(row["where"]) + ": " + text_of(row["reason"]));
    }
  }
  for (const auto& [choice, files] : files_by_choice)
    note("Columns of " + (files.size() == 1 ? files[0] : counted(files.size(), "file")) + ": " + choice);
  for (const std::string& row : shown) note("Skipped " + row);
  if (skipped > shown.size()) note("Skipped " + counted(skipped, "row") + " in all.");
}

std::string events_summary(const Json& counts) {
  const auto count = [&](const char* key) { return counts.value(key, std::uint64_t{0}); };
  const bool of_posts = count("posts") > 0;
  std::string out =
      absl::StrCat("Read ", of_posts ? counted(count("posts"), "post") : counted(count("events"), "event"),
                   " and skipped ", with_commas(count("skipped")));
  if (count("outside_period") > 0)
    absl::StrAppend(&out, "; ", with_commas(count("outside_period")), " more lie outside the period");
  if (of_posts)
    absl::StrAppend(&out, ". They state ", counted(count("events"), "event"), "; ",
                    counted(count("posts_without_event"), "post"), " gave none");
  if (count("not_happened") + count("not_tellable") > 0) {
    absl::StrAppend(&out, ".\nOf the events, ", with_commas(count("not_happened")),
                    " are only possible or denied, and ", with_commas(count("not_tellable")),
                    " are set aside as not tellable");
  }
  return out + ".";
}

std::string Stopwatch::elapsed() const {
  return absl::StrFormat("%.2f s", std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count());
}

}  // namespace portent
