#include "collect/collection.hpp"

#include <absl/strings/numbers.h>

#include <algorithm>
#include <tuple>

#include "collect/address.hpp"
#include "core/error.hpp"
#include "core/zone.hpp"
#include "tables/cell_text.hpp"
#include "tables/frame_writer.hpp"
#include "tables/read_table.hpp"
#include "tables/times.hpp"

namespace portent {
namespace {

constexpr std::int64_t kFormat = 1;

/// Older archives hold each feed's address as it was given, with its password and tokens.
CollectedPost without_secrets(CollectedPost post) {
  const PublicAddress address(post.origin);
  if (address.text() == post.origin) return post;
  if (post.id.starts_with(post.origin + "#")) post.id.replace(0, post.origin.size(), address.text());
  for (std::string* field : {&post.id, &post.text, &post.source, &post.link}) *field = address.without_secrets(*field);
  post.origin = address.text();
  return post;
}

}  // namespace

std::string id_with_day(const std::string& id, Seconds time) { return id + "#" + iso_time(time).substr(0, 10); }

Collection::Collection(const std::filesystem::path& path)
    : path_(path),
      lock_(std::filesystem::path(path).replace_filename("." + path.filename().string() + ".lock"), false) {
  if (!lock_.held())
    throw Error(path.string() + ": another portent collect is adding to this archive. Try again when it ends.");
  open_output(path);  // Refuses an unknown extension before anything is fetched.
  if (std::filesystem::exists(path) && std::filesystem::file_size(path) > 0) load();
}

void Collection::load() {
  const std::vector<std::string> columns{"time", "text",   "weight", "source",        "link",
                                         "id",   "origin", "resume", "format_version"};
  const Table table = read_table({path_}, {.wanted = columns});
  if (table.all_columns != columns) {
    throw Error(path_.string() +
                ": this is not an archive as portent collect writes it, so it is left alone. Give -o a new name.");
  }
  if (!table.skipped.empty()) throw Error(table.skipped[0].where + ": " + table.skipped[0].reason);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const auto cell = [&](std::size_t column) { return std::string(bare_cell(table.cell(column, row))); };
    const auto time = parse_time(cell(0), DateOrder::Unknown);
    std::int64_t weight = 0;
    if (cell(8) != std::to_string(kFormat))
      throw Error(table.locate(row) + ": the row is damaged, or from a newer Portent. Mend it, or upgrade.");
    if (!time || !absl::SimpleAtoi(cell(2), &weight))
      throw Error(table.locate(row) + ": the row's time or weight is damaged. Mend or remove it.");
    CollectedPost post = without_secrets({cell(5), time->seconds, cell(1), weight, cell(3), cell(4), cell(6), cell(7)});
    if (const CollectedPost* other = find(post.id); other != nullptr && other->text != post.text)
      post.id = id_with_day(post.id, post.time) + "#" + post.text;
    put(std::move(post));
  }
}

CollectedPost* Collection::find(const std::string& id) {
  const auto found = posts_.find(bare_cell(id));
  return found == posts_.end() ? nullptr : &found->second;
}

CollectedPost& Collection::put(CollectedPost post) {
  post.id = std::string(bare_cell(post.id));
  CollectedPost* known = find(post.id);
  if (known == nullptr) return posts_.try_emplace(post.id, post).first->second;
  refreshed_ += known->weight != post.weight ? 1 : 0;
  known->weight = post.weight;
  return *known;
}

std::vector<CollectedPost*> Collection::unfinished(const std::string& origin) {
  std::vector<CollectedPost*> found;
  for (auto& [id, post] : posts_) {
    if (post.origin == origin && !post.resume.empty()) found.push_back(&post);
  }
  std::ranges::sort(found, std::greater(), &CollectedPost::time);
  return found;
}

void Collection::save() const {
  std::vector<const CollectedPost*> posts;
  posts.reserve(posts_.size());
  for (const auto& [id, post] : posts_) posts.push_back(&post);
  std::ranges::sort(posts, {}, [](const CollectedPost* post) { return std::tie(post->time, post->id); });
  Frame frame;
  frame.add<Instants>("time", posts, &CollectedPost::time);
  frame.add<Strings>("text", posts, &CollectedPost::text);
  frame.add<Integers>("weight", posts, &CollectedPost::weight);
  frame.add<Strings>("source", posts, &CollectedPost::source);
  frame.add<Strings>("link", posts, &CollectedPost::link);
  frame.add<Strings>("id", posts, &CollectedPost::id);
  frame.add<Strings>("origin", posts, &CollectedPost::origin);
  frame.add<Strings>("resume", posts, &CollectedPost::resume);
  frame.add("format_version", Integers(posts.size(), kFormat));
  const auto sink = open_output(path_, true);
  sink->write(std::move(frame));
  sink->finish();
}

}  // namespace portent
