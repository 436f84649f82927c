#include "explorer/evidence_table.hpp"

#include <absl/strings/str_join.h>

namespace portent {
namespace {

void add_lead(Frame& frame, const std::string& side, const std::vector<ShownTrial>& trials,
              std::vector<Post> ShownTrial::* posts) {
  for (const auto& [name, part] :
       {std::pair("_text", &Post::text), std::pair("_source", &Post::source), std::pair("_link", &Post::link)}) {
    frame.add<Strings>(side + name, trials,
                       [&](const ShownTrial& trial) { return (trial.*posts).empty() ? "" : (trial.*posts)[0].*part; });
  }
}

}  // namespace

Frame evidence_table(const Study& study, const Claim& claim) {
  const Explanation found = explain(study, claim, {.posts = 1});
  const Clock& clock = study.clock();
  const std::vector<ShownTrial>& trials = found.trials;
  Frame frame;
  frame.add<Strings>("outcome", trials, [](const ShownTrial& trial) {
    return !trial.is_hit ? "miss" : trial.lag ? "followed" : "absent";
  });
  frame.add<Reals>("lag", trials,
                   [](const ShownTrial& trial) { return trial.lag ? static_cast<double>(*trial.lag) : double{NAN}; });
  frame.add<Strings>("antecedent_time", trials, [&](const ShownTrial& trial) { return clock.label(trial.start); });
  add_lead(frame, "antecedent", trials, &ShownTrial::antecedent_posts);
  frame.add<Strings>("consequent_time", trials,
                     [&](const ShownTrial& trial) { return trial.lag ? clock.label(trial.start + *trial.lag) : ""; });
  add_lead(frame, "consequent", trials, &ShownTrial::consequent_posts);
  add_lead(frame, "nearest", trials, &ShownTrial::nearest_posts);
  const std::string edits =
      absl::StrJoin(found.edits, "; ", [](std::string* out, const Edit& edit) { *out += edit_words(edit); });
  if (!edits.empty()) frame.add<Strings>("edits", trials, [&](const ShownTrial&) { return std::string_view(edits); });
  return frame;
}

}  // namespace portent
