#include "query/topics.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace portent {
namespace {

Spheres topics_named(std::span<const std::string> lists) {
  Spheres spheres = 0;
  for (const std::string& list : lists) {
    for (const std::string_view name : absl::StrSplit(list, ',', absl::SkipWhitespace())) {
      const Spheres sphere = sphere_named(absl::AsciiStrToLower(absl::StripAsciiWhitespace(name)));
      spheres |= sphere;
      if (sphere != 0) continue;
      throw UsageError("the topic " + excerpt(name) + " is unknown. Choose from " + absl::StrJoin(topic_names(), ", ") +
                       ".");
    }
  }
  return spheres;
}

}  // namespace

std::set<std::string_view> topic_names() {
  std::set<std::string_view> names;
  for (const auto& realm : embedded_rows("rank/spheres.tsv")) names.insert(realm.begin(), realm.end());
  return names;
}

TopicFilter::TopicFilter(std::span<const std::string> kept, std::span<const std::string> left_out)
    : kept_(topics_named(kept)), left_out_(topics_named(left_out)) {}

bool TopicFilter::admits(const Study& study, EventId antecedent, EventId consequent) const {
  if (empty()) return true;
  const std::vector<Event>& events = study.corpus().events;
  const Spheres touched = character_of(study.knowledge(), events[antecedent]).spheres |
                          character_of(study.knowledge(), events[consequent]).spheres;
  return (touched & left_out_) == 0 && (kept_ == 0 || (touched & kept_) != 0);
}

}  // namespace portent
