#include "query/evidence.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "core/parallel.hpp"

namespace portent {

// Wires repeat their headlines, so more are fetched than are shown.
std::span<const PostId> Evidence::candidates(std::span<const PostId> posts) const {
  return posts.first(std::min(posts.size(), 3 * std::min(limit_, posts.size())));
}

void Evidence::want(std::span<const PostId> posts) {
  for (const PostId post : candidates(posts)) posts_.try_emplace(post);
}

void Evidence::fetch() {
  std::vector<std::vector<std::pair<const PostId, Post>*>> groups;
  for (auto& entry : posts_) {
    if (groups.empty() || groups.back().front()->first / kPostsPerGroup != entry.first / kPostsPerGroup)
      groups.emplace_back();
    groups.back().push_back(&entry);
  }
  parallel_each(groups.size(), [&](std::size_t i) {
    const PostId first = groups[i].front()->first;
    const Frame rows = study_.posts().read(first, groups[i].back()->first + 1);
    for (auto* entry : groups[i]) {
      const std::size_t row = entry->first - first;
      entry->second = {study_.clock().dated() ? rows.get<Instants>("time")[row] : rows.get<Integers>("time")[row],
                       std::string(rows.get<Strings>("text")[row]), rows.get<Reals>("weight")[row],
                       std::string(rows.get<Strings>("source")[row]), std::string(rows.get<Strings>("link")[row])};
    }
  });
}

Json Evidence::shown(std::span<const PostId> posts) const {
  Json list = Json::array();
  std::set<std::string_view> texts;
  for (const PostId id : candidates(posts)) {
    const Post& post = posts_.at(id);
    if (list.size() == limit_ || !texts.insert(post.text).second) continue;
    list.push_back({{"time", study_.clock().moment(post.time)},
                    {"text", post.text},
                    {"weight", post.weight},
                    {"source", post.source},
                    {"link", post.link}});
  }
  return list;
}

}  // namespace portent
