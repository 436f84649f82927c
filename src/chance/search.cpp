#include "chance/search.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <tuple>

#include "chance/profile.hpp"
#include "core/parallel.hpp"
#include "mine/row_kernel.hpp"

namespace portent {
namespace {

constexpr std::size_t kCandidatesAtOnce = 1 << 23;
constexpr std::size_t kGrain = 32;

/// 0, the real search, and then the shifts. One cycle back is left out: where b really follows a, that window of b's
/// holds a, so each true link would count as a lucky one too.
std::vector<std::int32_t> all_shifts(const Calendar& calendar) {
  std::vector<std::int32_t> shifts = calendar.shifts(kShifts + 1);
  std::ranges::replace(shifts, -1, 0);
  return shifts;
}

Search empty_search(const Calendar& calendar, double pairs, std::uint32_t min_sup) {
  const std::size_t shifts = calendar.long_enough() ? all_shifts(calendar).size() - 1 : 0;
  return {{.gate = Gate::for_search(pairs, min_sup), .shifts = static_cast<std::uint32_t>(shifts), .pairs = pairs}};
}

/// Scores the pairs that passed the gate, from any thread.
class Scorer {
 public:
  Scorer(const Sequence& sequence, const Calendar& calendar, const Search& empty)
      : sequence_(sequence), parts_(thread_count(), Part{empty, Profile(calendar)}) {}

  /// Makes `consequent` the one that this thread scores.
  const Profile& turn_to(EventId consequent) {
    Part& part = parts_[thread_index()];
    if (part.consequent != consequent) part.profile.assign(sequence_.ticks_of(consequent));
    part.consequent = consequent;
    return part.profile;
  }

  void score(EventId antecedent, std::span<const Trial> trials, std::int32_t shift) {
    Part& part = parts_[thread_index()];
    Calibration& calibration = part.search.calibration;
    const double statistic = part.profile.statistic(trials, shift, calibration.gate.min_ratio);
    if (statistic < calibration.gate.min_ratio) return;
    ++(shift == 0 ? calibration.real : calibration.shifted)[Calibration::bin(statistic)];
    if (shift == 0) part.search.findings.push_back({antecedent, *part.consequent, statistic});
  }

  Search finish() && {
    Search all = std::move(parts_[0].search);
    for (const Part& part : std::span(parts_).subspan(1)) all.add(part.search);
    all.sort();
    return all;
  }

 private:
  struct Part {
    Search search;
    Profile profile;
    std::optional<EventId> consequent;
  };
  const Sequence& sequence_;
  std::vector<Part> parts_;
};

/// Finds the pairs that pass the gate with the row kernel, whose windows are here an antecedent's trials.
class Sieve {
 public:
  struct Candidate {
    EventId antecedent;
    EventId consequent;
    std::int32_t shift;
  };

  Sieve(const Sequence& sequence, const Calendar& calendar, Gate gate, std::vector<double> rates)
      : gate_(gate),
        rates_(std::move(rates)),
        shifts_(all_shifts(calendar)),
        index_(sequence, static_cast<std::uint32_t>(rates_.size()), calendar.reach()),
        kernels_(index_),
        windows_(calendar.slots()) {
    const std::set<double> distinct(rates_.begin(), rates_.end());
    distinct_rates_.assign(distinct.begin(), distinct.end());
    lowest_rates_.assign(index_.blocks(), 1);
    for (std::size_t i = 0; i < rates_.size(); ++i)
      lowest_rates_[i / kBlockEvents] = std::min(lowest_rates_[i / kBlockEvents], rates_[i]);
    Window window{0, 0};
    for (Tick start = calendar.first(); start <= calendar.last(); ++start) {
      while (window.first < sequence.ticks.size() && sequence.ticks[window.first] <= start) ++window.first;
      while (window.end < sequence.ticks.size() && sequence.ticks[window.end] <= start + calendar.reach()) ++window.end;
      if (calendar.slot(start) != Calendar::kNoSlot) windows_[calendar.slot(start)] = window;
    }
  }

  void sift(EventId antecedent, std::span<const Trial> trials, std::vector<Candidate>& found) {
    if (trials.size() < gate_.min_hits) return;
    const Needs& needs = needs_for(trials.size());
    std::vector<Window> windows(trials.size());
    for (const std::int32_t shift : shifts_) {
      std::ranges::transform(trials, windows.begin(),
                             [&](const Trial& trial) { return windows_[trial.shifted(shift)]; });
      const Row row = kernels_.mine().row(windows, needs.of_block);
      for (std::size_t i = 0; i < row.events.size(); ++i) {
        const EventId event = row.events[i];
        if (event != antecedent && rates_[event] <= needs.highest_rate[row.counts[i]])
          found.push_back({antecedent, event, shift});
      }
    }
  }

 private:
  /// The gate for one number of trials, as tables.
  struct Needs {
    std::vector<std::uint32_t> of_block;  ///< The fewest hits with which any event of a block passes.
    std::vector<double> highest_rate;     ///< Of the consequents that pass with so many hits; negative if none does.
  };

  const Needs& needs_for(std::size_t trials) {
    const std::scoped_lock lock(mutex_);
    const auto [entry, is_new] = needs_.try_emplace(trials);
    Needs& needs = entry->second;
    if (!is_new) return needs;
    for (std::uint32_t hits = 0; hits <= trials; ++hits) {
      const auto end =
          std::ranges::partition_point(distinct_rates_, [&](double rate) { return gate_.passes(hits, trials, rate); });
      needs.highest_rate.push_back(end == distinct_rates_.begin() ? -1 : *(end - 1));
    }
    for (const double rate : lowest_rates_) {
      needs.of_block.push_back(
          static_cast<std::uint32_t>(std::ranges::lower_bound(needs.highest_rate, rate) - needs.highest_rate.begin()));
    }
    return needs;
  }

  Gate gate_;
  std::vector<double> rates_;
  std::vector<std::int32_t> shifts_;
  WindowIndex index_;
  RowKernels kernels_;
  std::vector<Window> windows_;
  std::vector<double> distinct_rates_;
  std::vector<double> lowest_rates_;  ///< In each block.
  std::mutex mutex_;
  std::map<std::size_t, Needs> needs_;
};

/// For each window, the places in `shifts` of the shifts that move a trial onto it.
Lists<std::uint8_t> shifts_onto(const Calendar& calendar, std::span<const Trial> trials,
                                std::span<const std::int32_t> shifts) {
  return bucket<std::uint8_t>(calendar.slots(), [&](auto add) {
    for (const Trial& trial : trials) {
      for (std::size_t i = 0; i < shifts.size(); ++i) add(trial.shifted(shifts[i]), static_cast<std::uint8_t>(i));
    }
  });
}

}  // namespace

void Search::add(const Search& part) {
  calibration.add(part.calibration);
  findings.insert(findings.end(), part.findings.begin(), part.findings.end());
}

void Search::sort() {
  std::ranges::sort(findings, [](const Finding& a, const Finding& b) {
    return std::tie(b.statistic, a.antecedent, a.consequent) < std::tie(a.statistic, b.antecedent, b.consequent);
  });
}

Search search_all(const Sequence& sequence, const Calendar& calendar, std::uint32_t min_sup, Progress& progress,
                  Share share) {
  const double frequent = sequence.events_with(min_sup);
  Search empty = empty_search(calendar, frequent * frequent, min_sup);
  if (!calendar.long_enough()) return empty;
  const Gate gate = empty.calibration.gate;
  const std::uint32_t events = sequence.events_with(gate.min_hits);
  const EventRange antecedents = share_of(sequence, events, share);
  progress.begin("Trying luck", sequence.places.starts[antecedents.end] - sequence.places.starts[antecedents.first]);

  Scorer scorer(sequence, calendar, empty);
  std::vector<double> rates(events);
  parallel_ranges(events, kGrain, [&](std::size_t first, std::size_t end) {
    for (auto event = static_cast<EventId>(first); event < end; ++event) rates[event] = scorer.turn_to(event).rate();
  });
  Sieve sieve(sequence, calendar, gate, std::move(rates));

  // Candidates come by antecedent and are scored by consequent, so that only one profile a thread is ever needed.
  for (EventId next = antecedents.first; next < antecedents.end;) {
    const EventId first = next;
    std::vector<std::vector<Trial>> trials;
    std::vector<std::vector<Sieve::Candidate>> found(thread_count());
    for (std::size_t waiting = 0; next < antecedents.end && waiting < kCandidatesAtOnce;) {
      const std::size_t count = std::min<std::size_t>(kGrain * thread_count(), antecedents.end - next);
      trials.resize(trials.size() + count);
      parallel_each(count, [&](std::size_t i) {
        const auto antecedent = static_cast<EventId>(next + i);
        sieve.sift(antecedent, trials[antecedent - first] = calendar.trials(sequence.ticks_of(antecedent)),
                   found[thread_index()]);
        progress.advance(sequence.support(antecedent));
      });
      next += static_cast<EventId>(count);
      waiting = 0;
      for (const auto& part : found) waiting += part.size();
    }
    const auto by_consequent = bucket<std::pair<EventId, std::int32_t>>(events, [&](auto add) {
      for (const auto& part : found) {
        for (const Sieve::Candidate& candidate : part)
          add(candidate.consequent, {candidate.antecedent, candidate.shift});
      }
    });
    parallel_ranges(events, kGrain, [&](std::size_t begin, std::size_t end) {
      for (auto consequent = static_cast<EventId>(begin); consequent < end; ++consequent) {
        if (!by_consequent[consequent].empty()) scorer.turn_to(consequent);
        for (const auto& [antecedent, shift] : by_consequent[consequent])
          scorer.score(antecedent, trials[antecedent - first], shift);
      }
      progress.advance(0);
    });
  }
  return std::move(scorer).finish();
}

Search search_among(const Sequence& sequence, const Calendar& calendar, std::uint32_t min_sup,
                    std::span<const EventId> antecedents, std::span<const EventId> consequents) {
  const double pairs = static_cast<double>(antecedents.size()) * static_cast<double>(consequents.size());
  Search empty = empty_search(calendar, pairs, min_sup);
  if (!calendar.long_enough()) return empty;
  const Gate gate = empty.calibration.gate;
  const std::vector<std::int32_t> shifts = all_shifts(calendar);
  Scorer scorer(sequence, calendar, empty);

  constexpr std::size_t kSide = 256;
  parallel_ranges(antecedents.size(), kSide, [&](std::size_t first_a, std::size_t end_a) {
    for (const EventId antecedent : antecedents.subspan(first_a, end_a - first_a)) {
      const std::vector<Trial> trials = calendar.trials(sequence.ticks_of(antecedent));
      // Most consequents are in few windows, so asking those is quicker than asking every shifted trial.
      const bool by_windows = consequents.size() > shifts.size() && calendar.reach() < 4 * std::ssize(trials);
      const auto onto = by_windows ? shifts_onto(calendar, trials, shifts) : Lists<std::uint8_t>();
      parallel_ranges(consequents.size(), kSide, [&](std::size_t first_b, std::size_t end_b) {
        for (const EventId consequent : consequents.subspan(first_b, end_b - first_b)) {
          const Profile& profile = scorer.turn_to(consequent);
          const std::uint32_t needed = gate.hits_needed(trials.size(), profile.rate());
          if (consequent == antecedent || needed > trials.size()) continue;
          std::array<std::uint32_t, kShifts + 1> hits{};
          if (by_windows) {
            for (const Slot slot : profile.slots()) {
              for (const std::uint8_t i : onto[slot]) ++hits[i];
            }
          } else {
            std::ranges::transform(shifts, hits.begin(),
                                   [&](std::int32_t shift) { return profile.hits(trials, shift); });
          }
          for (std::size_t i = 0; i < shifts.size(); ++i) {
            if (hits[i] >= needed) scorer.score(antecedent, trials, shifts[i]);
          }
        }
      });
    }
  });
  return std::move(scorer).finish();
}

}  // namespace portent
