#include "pipeline/mine_job.hpp"

#include <algorithm>
#include <span>

#include "core/parallel.hpp"
#include "ingest/read_records.hpp"
#include "mine/minepi.hpp"

namespace portent {
namespace {

constexpr std::size_t kOccurrencesPerFrame = 1 << 16;

}  // namespace

MineJob::MineJob(const std::vector<Source>& sources, const Options& options, const MineQuery& query, Progress& progress)
    : query_(query),
      algorithm_(parse_algorithm(query.algorithm)),
      thresholds_(query.top ? options.thresholds(1) : options.thresholds()) {
  if (query.top && *query.top < 1)
    throw UsageError("--top is out of range. Give the number of episodes wanted, 1 or more.");
  const InputOptions input = options.input();
  progress.begin("Reading");
  Records records = read_records(sources, input, Need::Events);
  inputs_ = std::move(records.inputs);
  clock_ = clock_for(records, input.time);
  std::vector<Tick>& ticks = records.time;
  if (clock_.option() != "1") {
    parallel_ranges(ticks.size(), 1 << 16, [&](std::size_t first, std::size_t end) {
      for (std::size_t i = first; i < end; ++i) ticks[i] = clock_.tick(ticks[i]);
    });
  }
  sequence_ = make_sequence(ticks, records.event, records.events.names(), thresholds_.min_sup);
  names_ = std::make_shared<const Strings>(sequence_.names);
  if (!query.occurrences) return;
  ticks_ = occurrence_lists(sequence_, sequence_.events());
  Strings labels;
  for (const Tick tick : sequence_.ticks) labels.push_back(clock_.label(tick));
  labels_ = std::make_shared<const Strings>(std::move(labels));
}

Frame MineJob::frame(const std::vector<Episode>& episodes) const {
  Labels antecedents{names_};
  Labels consequents{names_};
  Integers supports;
  Labels starts{labels_};
  Labels ends{labels_};
  for (const auto& [a, b, support] : episodes) {
    for (std::uint32_t row = 0; row < (query_.occurrences ? support : 1); ++row) {
      antecedents.ids.push_back(a);
      consequents.ids.push_back(b);
      supports.push_back(support);
    }
    if (!query_.occurrences) continue;
    join_occurrences(ticks_[a], ticks_[b], thresholds_.reach(), [&](std::size_t i, std::size_t j) {
      starts.ids.push_back(sequence_.places[a][i]);
      ends.ids.push_back(sequence_.places[b][j]);
    });
  }
  Frame result;
  result.add("antecedent", std::move(antecedents));
  result.add("consequent", std::move(consequents));
  result.add("support", std::move(supports));
  if (!query_.occurrences) return result;
  for (const auto& [name, places] : {std::pair("antecedent_time", &starts), std::pair("consequent_time", &ends)}) {
    if (clock_.dated()) {
      result.add(name, std::move(*places));
    } else {
      result.add<Integers>(name, places->ids, [&](Place place) { return clock_.start(sequence_.ticks[place]); });
    }
  }
  return result;
}

std::vector<Episode> MineJob::top(Progress& progress) const {
  return top_episodes(sequence_, thresholds_, static_cast<std::size_t>(*query_.top), algorithm_, progress);
}

Tally MineJob::count(Progress& progress, Share share) const {
  return query_.top ? tally_of(top(progress)) : count_episodes(sequence_, thresholds_, algorithm_, progress, share);
}

void MineJob::mine(const EpisodeConsumer& consume, Progress& progress, Share share) const {
  if (query_.top) return consume(top(progress))();
  mine_episodes(sequence_, thresholds_, algorithm_, progress, consume, share);
}

Tally MineJob::write(FrameSink& sink, Progress& progress,
                     const std::function<void(const EpisodeConsumer&)>& produce) const {
  Tally total;
  const auto consume = [&](std::vector<Episode> episodes) -> std::function<void()> {
    const Tally tally = tally_of(episodes);
    if (!query_.occurrences) {
      return [&total, tally, write = sink.prepare(frame(episodes))] {
        total += tally;
        write();
      };
    }
    // A few episodes can have very many occurrences, so these are listed only when their turn comes.
    return [&, tally, episodes = std::move(episodes)] {
      total += tally;
      for (auto first = episodes.begin(), end = first; first != episodes.end(); first = end) {
        for (std::size_t rows = 0; end != episodes.end() && rows < kOccurrencesPerFrame; ++end) rows += end->support;
        sink.write(frame({first, end}));
        progress.advance(0);
      }
    };
  };
  sink.write(frame({}));
  if (produce) {
    produce(consume);
  } else {
    mine(consume, progress);
  }
  sink.finish();
  return total;
}

}  // namespace portent
