#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "chance/odds.hpp"
#include "chance/search.hpp"
#include "rank/assess.hpp"
#include "store/links.hpp"
#include "store/manifest.hpp"
#include "store/mentions.hpp"
#include "store/posts.hpp"

namespace portent {

class HappeningCache;
class Matchers;

/// An open study. Each table is read when first needed, from any thread. It goes on showing the run that it opened,
/// even once another has replaced it.
class Study {
 public:
  /// Of any format up to the present one.
  explicit Study(const std::filesystem::path& folder);
  /// For the run that makes it, which has these at hand and has yet to store the manifest.
  Study(const std::filesystem::path& folder, Manifest manifest, std::shared_ptr<const Corpus> corpus);

  const std::filesystem::path& folder() const;
  const Manifest& manifest() const { return *manifest_; }
  const Options& options() const { return manifest_->settings; }
  Thresholds thresholds() const { return options().thresholds(); }
  const Clock& clock() const;
  const Knowledge& knowledge() const;
  const Calendar& calendar() const;
  /// The calendar that the study would have with lags of up to `reach` ticks.
  Calendar calendar_for(std::int64_t reach) const;
  /// The same for the ticks from `first` to `last` alone. Nothing if the archive has no news then.
  std::optional<Calendar> calendar_for(std::int64_t reach, Tick first, Tick last) const;
  const Corpus& corpus() const;
  const Mentions& mentions() const;
  const Posts& posts() const;
  /// For finding happenings. Needs all posts.
  const Matchers& matchers() const;
  HappeningCache& happening_cache() const;
  /// The names of the frequent events, commonest first. Quicker than the corpus.
  const Strings& event_names() const;
  /// The same events in words.
  const Strings& event_sentences() const;
  Event frequent_event(EventId id) const;
  /// The frequent event of this name, as the corpus has it.
  std::optional<Event> frequent_event(std::string_view name) const;

  /// Allows for the search through all pairs.
  const Judge& judge() const;
  Assessor assessor(const Judge& judge) const { return {knowledge(), calendar(), judge, ranker()}; }
  /// The strongest pairs of that search.
  std::vector<Finding> findings() const;
  /// The leading episodes of every ordering, fully assessed.
  const Frame& episodes() const;
  /// The wordings of each distinct finding, in the order of `top --by link`. Null if the study has not stored them.
  const std::vector<LinkWording>* links() const;

  /// What scores the episodes: the base, adjusted to the user's grades if the study was trained on any.
  const Forest& ranker() const;
  /// The model that the study was run with, or the built-in one.
  const Forest& base_ranker() const;
  /// The same study with every score from another ranker. Nothing is stored.
  Study ranked_by(Forest ranker) const;
  /// The same study with these as its leading episodes, counted in its manifest. Nothing is stored.
  Study with_episodes(Frame episodes) const;
  /// The same for its links.
  Study with_links(std::vector<LinkWording> links) const;

 private:
  struct Tables;
  struct Ranking;
  std::shared_ptr<const Manifest> manifest_;
  std::shared_ptr<Tables> tables_;
  std::shared_ptr<Ranking> ranking_;
  std::shared_ptr<const std::vector<LinkWording>> given_links_;
};

/// Makes the page that a study keeps as its report. That is the explorer's job, so whatever writes a study is handed
/// it.
using RenderReport = std::function<std::string(const Study&, Progress&)>;

/// With the copies of a knowledge base and of corrections that the folder keeps.
Knowledge stored_knowledge(const std::filesystem::path& folder);

void write_manifest(const std::filesystem::path& folder, const Manifest& manifest);

}  // namespace portent
