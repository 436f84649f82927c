#pragma once

#include <absl/container/node_hash_map.h>

#include <filesystem>
#include <string>
#include <vector>

#include "core/ids.hpp"
#include "files/file_lock.hpp"

namespace portent {

struct CollectedPost {
  std::string id;
  Seconds time = 0;
  std::string text;
  std::int64_t weight = 0;
  std::string source;
  std::string link;
  std::string origin;  ///< The account or feed, as the user named it, less any secret.
  std::string resume;  ///< The cursor of the older posts that a call left unfetched.
};

/// The id of a post whose link or title a post of another day has too.
std::string id_with_day(const std::string& id, Seconds time);

/// The archive that `portent collect` keeps. It is locked for as long as the object lives.
class Collection {
 public:
  /// Throws if the file exists and is anything but such an archive, which a rewrite might damage.
  explicit Collection(const std::filesystem::path& path);

  CollectedPost* find(const std::string& id);
  /// Adds the post, or refreshes its weight. Returns the stored one.
  CollectedPost& put(CollectedPost post);
  /// The posts of this origin that have a cursor to resume from.
  std::vector<CollectedPost*> unfinished(const std::string& origin);

  std::size_t size() const { return posts_.size(); }
  std::size_t refreshed() const { return refreshed_; }
  /// Replaces the file in one step.
  void save() const;

 private:
  void load();

  std::filesystem::path path_;
  FileLock lock_;
  absl::node_hash_map<std::string, CollectedPost> posts_;
  std::size_t refreshed_ = 0;
};

}  // namespace portent
