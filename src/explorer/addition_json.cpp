#include "explorer/addition_json.hpp"

#include <arrow/c/helpers.h>

#include <nlohmann/json.hpp>

#include "explorer/report.hpp"

namespace portent {
namespace {

constexpr const char* kNoPostsFault =
    "the body holds no posts. Send an object with posts: a list of objects with time and text, and maybe weight, "
    "source and link.";

Json moved_json(std::span<const MovedEpisode> episodes) {
  Json list = Json::array();
  for (const MovedEpisode& episode : episodes) {
    list.push_back({{"antecedent", episode.antecedent},
                    {"consequent", episode.consequent},
                    {"sentence", episode.sentence},
                    {"before", episode.before.empty() ? Json() : Json(episode.before)},
                    {"verdict", episode.now},
                    {"q_value", episode.q_value}});
  }
  return list;
}

/// Every cell is text, to be read as a file's would be.
Frame posted_frame(const std::string& body) {
  const auto shallow = [](int depth, Json::parse_event_t, Json&) {
    return depth > 3 ? throw UsageError(kNoPostsFault) : true;
  };
  const Json json = Json::parse(body, shallow, false);
  if (!json.contains("posts") || !json["posts"].is_array() || json["posts"].empty()) throw UsageError(kNoPostsFault);
  const Json& posts = json["posts"];
  if (!std::ranges::all_of(posts, [](const Json& post) { return post.contains("time") && post.contains("text"); }))
    throw UsageError(kNoPostsFault);
  Frame frame;
  for (const char* key : {"time", "text", "weight", "source", "link"}) {
    if (std::ranges::none_of(posts, [&](const Json& post) { return post.contains(key); })) continue;
    frame.add<Strings>(key, posts, [&](const Json& post) {
      const Json cell = post.value(key, Json());
      return cell.is_string() ? cell.get<std::string>() : cell.is_null() ? "" : dump(cell);
    });
  }
  return frame;
}

}  // namespace

Json addition_json(const Addition& addition) {
  const StudyChanges& changes = addition.changes;
  Json happenings = Json::array();
  for (const auto& [time, event, text, link] : changes.happenings)
    happenings.push_back({{"time", time}, {"event", event}, {"text", text}, {"link", link}});
  return {{"new_posts", addition.new_posts},
          {"known_posts", addition.known_posts},
          {"reweighted", addition.reweighted},
          {"new_listed_events", addition.new_listed_events},
          {"remade", addition.is_remade},
          {"new_occurrences", changes.occurrences},
          {"happenings", happenings},
          {"new_links", moved_json(changes.new_links)},
          {"lost_links", moved_json(changes.lost_links)},
          {"notices", addition.notices},
          {"inputs", inputs_json(addition.inputs)}};
}

Addition add_posted(const Study& study, const std::string& body, Progress& progress) {
  const Frame frame = posted_frame(body);
  Options layout{.time_column = "time", .text_column = "text"};
  if (std::ranges::count(frame.columns, "weight", &Column::name) > 0) layout.weight_column = "weight";
  ArrowArrayStream stream{};
  export_frames({frame}, &stream);
  const std::unique_ptr<ArrowArrayStream, void (*)(ArrowArrayStream*)> release(&stream, ArrowArrayStreamRelease);
  return add_to_study(study.folder(), {{"the request", &stream}}, layout, report_html, progress);
}

}  // namespace portent
