#pragma once

#include <absl/container/flat_hash_map.h>

#include <filesystem>
#include <tuple>

#include "chance/calendar.hpp"
#include "core/interner.hpp"
#include "tables/frame_writer.hpp"
#include "ingest/series.hpp"
#include "ontology/super_events.hpp"
#include "rank/story.hpp"
#include "pipeline/extract_job.hpp"

namespace portent {

constexpr std::size_t kPostsPerGroup = 2048;

/// A row of the study's posts.
struct Post {
  Seconds time = 0;
  std::string text;
  double weight = 0;
  std::string source;
  std::string link;
};

/// Every tellable event that a post or a row states. The texts go straight to the study, and are not kept here.
struct Archive {
  static constexpr PostId kNoPost = ~PostId{0};

  Vocabulary vocabulary;
  std::vector<Mention> mentions;  ///< Their marks are StoryMarks.
  std::vector<PostId> posts;      ///< For each mention, a row of the study's posts.

  std::vector<Volume> volumes;  ///< Of mentions, not counting series.
};

/// Gathers an archive from parts. The result is the same however the input was split, and whether it came as posts or
/// as the table that `portent extract` made of them.
class ArchiveBuilder {
 public:
  ArchiveBuilder(const Knowledge& knowledge, Clock clock, const std::filesystem::path& posts_file);

  void add_statements(const Records& posts, const Statements& statements);
  void add_events(const Records& events);
  /// Adds the series' moves within the archive's period; they replace what headlines say of those moves. Call these
  /// last.
  std::size_t add_series(const std::string& name, const std::string& source, const std::vector<SeriesPoint>& points);

  bool empty() const { return archive_.mentions.empty(); }
  Archive finish() &&;

 private:
  std::uint32_t term_id(const Term& term);
  std::uint32_t verb_id(std::string_view verb);
  Triple parse_event(std::string_view name);
  void add(Triple triple, const Records& records, std::size_t row);
  /// For an event that was read in a headline. A user's own events are taken as they are.
  void add_with_implied(Triple triple, const Records& records, std::size_t row);
  void add(Triple triple, Seconds time, float weight, std::string_view text, std::string_view source,
           std::string_view link);
  void flush_posts();
  void count_volumes();

  const Knowledge& knowledge_;
  Clock clock_;
  Archive archive_;
  absl::flat_hash_map<std::tuple<std::string, TermKind, ClassId>, std::uint32_t> terms_;
  Interner verbs_;
  std::unique_ptr<FrameSink> posts_file_;
  std::vector<Post> waiting_;  ///< The last post stays, as the next mention may be of it too.
  PostId post_count_ = 0;
  float typical_weight_ = 1;
};

}  // namespace portent
