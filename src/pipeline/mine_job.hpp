#pragma once

#include <optional>

#include "core/clock.hpp"
#include "mine/mine.hpp"
#include "store/options.hpp"
#include "tables/frame_writer.hpp"

namespace portent {

struct MineQuery {
  std::string algorithm = "auto";
  std::optional<std::int64_t> top;
  bool occurrences = false;  ///< A row for each minimal occurrence, with its two times.
};

/// `portent mine`: exactly the events given, read and ready to be mined.
class MineJob {
 public:
  MineJob(const std::vector<Source>& sources, const Options& options, const MineQuery& query, Progress& progress);

  Tally count(Progress& progress, Share share = {}) const;
  /// The top episodes cannot be shared out.
  void mine(const EpisodeConsumer& consume, Progress& progress, Share share = {}) const;
  /// Streams the episodes, and tallies them. `produce`, if given, supplies them in place of mine().
  Tally write(FrameSink& sink, Progress& progress,
              const std::function<void(const EpisodeConsumer&)>& produce = {}) const;

  const std::vector<InputSummary>& inputs() const { return inputs_; }
  const Sequence& sequence() const { return sequence_; }

 private:
  Frame frame(const std::vector<Episode>& episodes) const;
  std::vector<Episode> top(Progress& progress) const;

  MineQuery query_;
  Algorithm algorithm_;
  Thresholds thresholds_;
  std::vector<InputSummary> inputs_;
  Clock clock_;
  Sequence sequence_;
  std::shared_ptr<const Strings> names_;
  Lists<Tick> ticks_;                      ///< Only for occurrences, as are the labels.
  std::shared_ptr<const Strings> labels_;  ///< Of each place.
};

}  // namespace portent
