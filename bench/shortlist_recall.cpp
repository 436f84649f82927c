// How many of the best episodes the shortlist keeps, against scoring every frequent episode in full.
//
//   shortlist_recall STUDY [MOST]
//
// With MOST, only that many of the most promising episodes are scored.

#include <absl/strings/str_format.h>

#include <algorithm>
#include <ctime>
#include <tuple>

#include "query/top.hpp"

int main(int argc, char** argv) {
  using namespace portent;
  if (argc < 2) return 2;
  const Study study(argv[1]);
  const Corpus& corpus = study.corpus();
  Progress progress;
  const auto shortlist = [&](ShortlistSize size) {
    return shortlist_all(study.knowledge(), corpus, study.calendar(), study.thresholds(), size, progress);
  };
  const auto seconds = [] { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; };
  const ShortlistSize used = widened(kStoredDepth.shortlist, corpus);
  const double start = seconds();
  const auto episodes = static_cast<std::size_t>(shortlist(used).all.episodes);
  absl::PrintF("%d episodes; shortlisted in %.2f s of CPU time\n", episodes, seconds() - start);

  // A score, and the episode's place by promise.
  std::vector<std::pair<double, std::size_t>> scores;
  const std::vector<Shortlisted> all = shortlist({argc > 2 ? std::stoul(argv[2]) : episodes, 0}).promising;
  constexpr std::size_t kAtOnce = 200'000;
  for (std::size_t first = 0; first < all.size(); first += kAtOnce) {
    std::vector<std::size_t> places;
    for (std::size_t place = first; place < std::min(all.size(), first + kAtOnce); ++place) places.push_back(place);
    std::ranges::sort(places, {}, [&](std::size_t place) { return all[place].episode.consequent; });
    std::vector<Episode> part;
    part.reserve(places.size());
    for (const std::size_t place : places) part.push_back(all[place].episode);
    const std::vector<Assessment> found = study.assessor(study.judge()).assess(corpus, part, progress);
    for (std::size_t i = 0; i < found.size(); ++i) scores.emplace_back(-found[i].score, places[i]);
  }
  absl::PrintF("%d scored in %.1f s of CPU time\n", all.size(), seconds() - start);
  std::ranges::sort(scores);
  for (const std::size_t wanted : {100, 1000}) {
    const auto best = std::span(scores).first(std::min(wanted, scores.size()));
    for (const std::size_t size : {std::size_t{1000}, std::size_t{10'000}, used.promising}) {
      absl::PrintF("a shortlist of %d keeps %d of the best %d\n", size,
                   std::ranges::count_if(best, [&](const auto& entry) { return entry.second < size; }), best.size());
    }
  }
}
