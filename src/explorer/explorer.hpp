#pragma once

#include <absl/container/flat_hash_map.h>

#include <mutex>

#include "explorer/episode_search.hpp"

namespace portent {

constexpr std::int64_t kMostListed = 1000;

/// Answers the explorer's questions about one run of a study, from any thread. docs/explorer.md describes the answers.
class Explorer {
 public:
  explicit Explorer(Study study);

  const Study& study() const { return study_; }
  /// Reads ahead what the answers need.
  void warm() const;

  /// The manifest, with the command that reproduces the study.
  Json overview() const;
  /// The same, showing `manifest` in place of the study's own.
  Json overview(const Manifest& manifest) const;
  Frame table(ListQuery query) const;
  /// That table's rows, each with its events in words and a timeline.
  Json list(const ListQuery& query) const;
  /// The events that a user may mean, and the filters.
  Json completions(std::string_view text) const;
  /// A frequent event's words, from its name. Any other name stands for itself.
  std::string words(std::string_view name) const;
  /// One event: its times, its leading posts, and its broader and narrower events.
  Json event(std::string_view text) const;
  /// The episode with a broader or a narrower event on one side.
  Json variants(std::string_view antecedent, std::string_view consequent) const;

 private:
  const EventIndex& index() const;

  Study study_;
  absl::flat_hash_map<std::string_view, EventId> ids_;
  mutable std::once_flag indexed_;
  mutable std::optional<EventIndex> index_;
};

}  // namespace portent
