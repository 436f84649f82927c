#pragma once

#include <filesystem>
#include <memory>

#include "chance/odds.hpp"
#include "chance/search.hpp"
#include "rank/assess.hpp"
#include "store/json.hpp"
#include "store/mentions.hpp"

namespace portent {

constexpr int kStudyFormat = 1;

/// An open study. Each table is read when first needed, from any thread. It goes on showing the run that it opened,
/// even once another has replaced it.
class Study {
 public:
  /// `corpus`, if the caller has it at hand, saves reading it.
  explicit Study(const std::filesystem::path& folder, std::shared_ptr<const Corpus> corpus = nullptr);

  const std::filesystem::path& folder() const;
  const Json& manifest() const;
  const Options& options() const;
  Thresholds thresholds() const { return options().thresholds(); }
  const Clock& clock() const;
  const Knowledge& knowledge() const;
  const Calendar& calendar() const;
  /// The calendar that the study would have with lags of up to `reach` ticks.
  Calendar calendar_for(std::int64_t reach) const;
  const Corpus& corpus() const;
  const Mentions& mentions() const;
  const ParquetFile& posts() const;
  /// The names of the frequent events, commonest first. Quicker than the corpus.
  const Strings& event_names() const;
  /// The same events in words.
  const Strings& event_sentences() const;
  /// The frequent event of this name, as the corpus has it.
  std::optional<Event> frequent_event(std::string_view name) const;

  /// Allows for the search through all pairs.
  const Judge& judge() const;
  Assessor assessor(const Judge& judge) const { return {knowledge(), calendar(), judge, ranker()}; }
  /// The strongest pairs of that search.
  std::vector<Finding> findings() const;
  /// The leading episodes of every ordering, fully assessed.
  const Frame& episodes() const;

  /// What scores the episodes: the base, adjusted to the user's grades if the study was trained on any.
  const Forest& ranker() const;
  /// The model that the study was run with, or the built-in one.
  const Forest& base_ranker() const;
  /// The same study with every score from another ranker. Nothing is stored.
  Study ranked_by(Forest ranker) const;

 private:
  struct Parts;
  struct Ranking;
  std::shared_ptr<Parts> parts_;
  std::shared_ptr<Ranking> ranking_;
};

/// Stores a search, less the pairs that luck explains wholly, and returns its entry for the manifest.
Json write_search(const std::filesystem::path& folder, const Calibration& calibration,
                  std::span<const Finding> findings);

}  // namespace portent
