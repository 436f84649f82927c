#include "store/posts.hpp"

#include <absl/strings/str_cat.h>

#include <ranges>
#include <utility>

#include "core/parallel.hpp"
#include "extract/packed_reading.hpp"
#include "store/folder.hpp"

namespace portent {
namespace {

constexpr std::size_t kPostsPerGroup = 2048;
constexpr std::size_t kPostsPerFrame = 8 * kPostsPerGroup;

/// Calls `visit(frame, row in it, position in rows)` for each of the ascending `rows`, in parallel by group.
void for_each_row(std::span<const PostId> rows, const std::function<Frame(std::size_t, std::size_t)>& read,
                  const std::function<void(const Frame&, std::size_t, std::size_t)>& visit) {
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i == 0 || rows[i] / kPostsPerGroup != rows[i - 1] / kPostsPerGroup) starts.push_back(i);
  }
  starts.push_back(rows.size());
  parallel_each(starts.size() - 1, [&](std::size_t group) {
    const std::size_t first = rows[starts[group]];
    const Frame frame = read(first, std::size_t{rows[starts[group + 1] - 1]} + 1);
    for (std::size_t i = starts[group]; i < starts[group + 1]; ++i) visit(frame, rows[i] - first, i);
  });
}

}  // namespace

PostWriter::PostWriter(const std::filesystem::path& folder, bool dated)
    : file_(open_parquet_output(folder / study_file::kPosts, kPostsPerGroup)), dated_(dated) {}

PostId PostWriter::add(const PostView& post) {
  if (waiting_.keys.size() == kPostsPerFrame) flush();
  const PostKey key = post_key(post.time, post.text, post.link);
  const std::uint32_t copies = copies_[key]++;
  waiting_.keys.push_back(copies == 0 ? key : post_key(post.time, post.text, post.link, copies));
  waiting_.times.push_back(post.time);
  waiting_.texts.push_back(post.text);
  waiting_.weights.push_back(post.weight);
  waiting_.sources.push_back(post.source);
  waiting_.links.push_back(post.link);
  return count_++;
}

PostId PostWriter::add_unless_last(const PostView& post) {
  if (count_ == 0) return add(post);
  const std::size_t last = waiting_.keys.size() - 1;
  const bool repeats = waiting_.times[last] == post.time && waiting_.texts[last] == post.text &&
                       waiting_.weights[last] == post.weight && waiting_.sources[last] == post.source;
  return repeats ? count_ - 1 : add(post);
}

void PostWriter::flush() {
  Rows rows = std::exchange(waiting_, {});
  Frame frame;
  frame.add("id", std::move(rows.keys));
  if (dated_) {
    frame.add("time", Instants{std::move(rows.times)});
  } else {
    frame.add("time", std::move(rows.times));
  }
  frame.add("text", std::move(rows.texts));
  frame.add("weight", std::move(rows.weights));
  frame.add("source", std::move(rows.sources));
  frame.add("link", std::move(rows.links));
  file_->write(std::move(frame));
}

void PostWriter::finish() {
  flush();
  file_->finish();
}

void write_readings(const std::filesystem::path& folder, const Readings& readings) {
  const auto file = open_parquet_output(folder / study_file::kReadings, kPostsPerGroup);
  for (std::size_t first = 0; first == 0 || first < readings.size(); first += kPostsPerFrame) {
    Frame frame;
    frame.add<Strings>("reading", std::views::iota(first, std::min(readings.size(), first + kPostsPerFrame)),
                       [&](std::size_t post) { return readings.packed(post); });
    file->write(std::move(frame));
  }
  file->finish();
}

Posts::Posts(const std::filesystem::path& folder, const Manifest& manifest)
    : folder_(folder),
      is_of_events_(manifest.intake.counts.posts == 0),
      migration_(manifest.format),
      posts_(folder / study_file::kPosts) {
  if (manifest.has_all_posts) readings_.emplace(folder / study_file::kReadings);
}

std::vector<Post> Posts::fetch(std::span<const PostId> rows) const {
  std::vector<Post> posts(rows.size());
  for_each_row(
      rows, [&](std::size_t first, std::size_t end) { return migration_.posts(posts_.read(first, end)); },
      [&](const Frame& frame, std::size_t row, std::size_t i) {
        const auto text = [&](const char* column) { return std::string(frame.get<Strings>(column)[row]); };
        posts[i] = {frame.get<Integers>("id")[row],  time_at(frame, row), text("text"),
                    frame.get<Reals>("weight")[row], text("source"),      text("link")};
      });
  return posts;
}

void Posts::require_all(std::string_view feature) const {
  if (has_all()) return;
  throw Error(absl::StrCat(folder_.string(), ": ", feature, " needs every post, and ",
                           is_of_events_
                               ? "this study was made from events. Run it again, on the posts themselves."
                               : "an earlier Portent kept only some in this study. Run it again; your grades stay."));
}

std::vector<Reading> Posts::readings(std::span<const PostId> rows) const {
  require_all("this");
  const std::vector<Post> posts = fetch(rows);
  std::vector<Reading> readings(rows.size());
  for_each_row(
      rows, [&](std::size_t first, std::size_t end) { return readings_->read(first, end); },
      [&](const Frame& frame, std::size_t row, std::size_t i) {
        unpack_reading(frame.get<Strings>("reading")[row], posts[i].text, readings[i]);
      });
  return readings;
}

}  // namespace portent
