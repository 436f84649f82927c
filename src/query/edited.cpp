#include "query/edited.hpp"

#include <absl/strings/match.h>

#include <algorithm>

#include "core/text.hpp"
#include "happenings/matcher.hpp"
#include "ingest/dates.hpp"

namespace portent {
namespace {

/// Nothing if this run did not read the post.
std::optional<PostId> row_of_post(const Study& study, const CountedEvent& event, const Post& post) {
  std::vector<PostId> rows;
  if (event.descriptions.empty()) {
    for (const Instance& instance : event.instances)
      rows.insert(rows.end(), instance.posts.begin(), instance.posts.end());
  }
  if (study.posts().has_all()) {
    const PostIndex& index = study.matchers().index();
    for (PostId row = 0; row < index.size(); ++row) {
      if (index.post(row).time == post.time) rows.push_back(row);
    }
  }
  std::ranges::sort(rows);
  rows.erase(std::ranges::unique(rows).begin(), rows.end());
  const std::vector<Post> posts = study.posts().fetch(rows);
  const auto found = std::ranges::find(posts, post.key, &Post::key);
  return found == posts.end() ? std::nullopt : std::optional(rows[found - posts.begin()]);
}

void strike_post(const Study& study, PostId row, std::vector<Instance>& instances) {
  for (auto instance = instances.begin(); instance != instances.end();) {
    const bool was_lead = !instance->posts.empty() && instance->posts[0] == row;
    std::erase(instance->posts, row);
    if (was_lead && instance->posts.empty()) {
      instance = instances.erase(instance);
      continue;
    }
    if (was_lead && instance->time) {
      instance->time = study.posts().fetch(std::span(instance->posts).first(1))[0].time;
      instance->tick = study.clock().tick(*instance->time);
    }
    ++instance;
  }
}

void add_post(const Study& study, const Post& post, std::optional<PostId> row, std::vector<Instance>& instances) {
  const auto holder = std::ranges::find_if(
      instances, [&](const Instance& instance) { return row && std::ranges::count(instance.posts, *row) > 0; });
  if (holder != instances.end() && holder->posts[0] == row) {
    holder->standing = Standing::Counted;
    return;
  }
  // A post that was taken for coverage of another happening becomes one of its own.
  if (holder != instances.end()) std::erase(holder->posts, *row);
  instances.push_back({.tick = study.clock().tick(post.time), .time = post.time, .text = post.text});
  if (row) instances.back().posts = {*row};
}

void apply_edit(const Study& study, const Edit& edit, CountedEvent& event) {
  std::vector<Instance>& instances = event.instances;
  if (edit.day.empty()) {
    const std::optional<PostId> row = row_of_post(study, event, edit.post);
    if (edit.action == Edit::Action::Add) add_post(study, edit.post, row, instances);
    if (edit.action == Edit::Action::Strike && row) strike_post(study, *row, instances);
    return;
  }
  const auto tick_of = [&](const std::string& day) {
    if (const auto time = typed_time(study, day)) return study.clock().tick(*time);
    throw Error("edit " + std::to_string(edit.number) + " has the day " + excerpt(day) +
                ", which does not fit this study. Remove it with portent edit --undo.");
  };
  const Tick tick = tick_of(edit.day);
  const auto is_then = [&](const Instance& instance) { return instance.counts() && instance.tick == tick; };
  if (edit.action == Edit::Action::Strike) std::erase_if(instances, is_then);
  if (edit.action == Edit::Action::Add && std::ranges::none_of(instances, is_then)) instances.push_back({tick});
  for (Instance& instance : instances) {
    if (edit.action == Edit::Action::Move && is_then(instance)) instance.tick = tick_of(edit.to), instance.time.reset();
  }
}

}  // namespace

std::optional<Seconds> typed_time(const Study& study, std::string_view text) {
  return parse_date(text, {.zone = study.clock().zone()}, study.clock().dated());
}

bool apply_edits(const Study& study, std::span<const Edit> edits, CountedEvent& event) {
  const std::string name = event.name();
  const std::size_t before = event.edits.size();
  for (const Edit& edit : edits) {
    if (edit.action == Edit::Action::Name || edit.event != name) continue;
    apply_edit(study, edit, event);
    event.edits.push_back(edit);
  }
  return event.edits.size() > before;
}

}  // namespace portent
