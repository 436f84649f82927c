#pragma once

#include <absl/container/flat_hash_map.h>

#include <filesystem>
#include <tuple>

#include "core/interner.hpp"
#include "ingest/series.hpp"
#include "pipeline/extraction.hpp"
#include "store/archive.hpp"
#include "store/posts.hpp"

namespace portent {

/// Gathers an archive's mentions, and stores its posts in `folder`. The mentions are the same whether the input came as
/// posts or as the table that `portent extract` made of them.
class ArchiveBuilder {
 public:
  ArchiveBuilder(const Knowledge& knowledge, Clock clock, const std::filesystem::path& folder);

  /// Call one of these two, once, and first.
  void add_posts(const Extraction& extraction);
  void add_events(const Records& records);
  /// After posts: a table's events, each as a bare name, so that none merges with what the posts say. Returns how many
  /// lie outside the archive's period, and are left out.
  std::size_t add_named_events(const Records& records);
  /// Adds the series' moves within the archive's period; they replace what headlines say of those moves. Call these
  /// last.
  std::size_t add_series(const std::string& name, const std::string& source, const std::vector<SeriesPoint>& points);

  bool empty() const { return archive_.mentions.empty(); }
  Archive finish() &&;

 private:
  std::uint32_t term_id(const Term& term);
  std::uint32_t verb_id(std::string_view verb);
  Triple triple_of(const GivenEvent& event);
  void add_statements(const Records& posts, const Statements& statements);
  void add(Triple triple, const PostView& post, PostId row);
  /// For an event that was read in a headline. A user's own events are taken as they are.
  void add_with_implied(Triple triple, const PostView& post, PostId row);
  void count_volumes();

  const Knowledge& knowledge_;
  Clock clock_;
  Archive archive_;
  absl::flat_hash_map<std::tuple<std::string, TermKind, ClassId>, std::uint32_t> terms_;
  Interner verbs_;
  std::filesystem::path folder_;
  PostWriter posts_;
  float typical_weight_ = 1;
};

}  // namespace portent
