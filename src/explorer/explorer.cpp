#include "explorer/explorer.hpp"

#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

#include "chance/lags.hpp"
#include "core/text.hpp"
#include "ontology/sentence.hpp"
#include "query/counted_event.hpp"
#include "query/explanation_json.hpp"
#include "query/lookup.hpp"
#include "query/row_verdicts.hpp"
#include "query/summary.hpp"
#include "query/topics.hpp"
#include "store/option_table.hpp"

namespace portent {
namespace {

constexpr std::int64_t kListed = 20;
constexpr std::size_t kCompletions = 8;
constexpr std::size_t kSkippedShown = 20;
constexpr std::size_t kLeadingPosts = 8;
constexpr std::size_t kRelatives = 6;
constexpr std::size_t kVariants = 3;
constexpr std::size_t kVariantsTried = 60;
constexpr std::int64_t kTimelineSteps = 1000;

constexpr auto kListColumns =
    std::to_array<std::string_view>({"rank", "antecedent", "consequent", "score", "support", "hits", "trials",
                                     "expected", "p_value", "q_value", "follow_up", "verdict", "sentence"});

std::string run_command(const Manifest& manifest) {
  std::vector<std::string> words{"portent run"};
  for (const std::string& source : manifest.sources) words.push_back(shell_word(source));
  const Json settings = options_json(manifest.settings);
  for (const OptionSpec& option : option_table()) {
    for (const Json& value : settings.at(option.key)) {
      const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
      if (!text.empty()) words.push_back(option.flag() + " " + shell_word(text));
    }
  }
  return absl::StrJoin(words, " ") + " -o study";
}

TopQuery listed(TopQuery top) {
  top.limit = top.limit.value_or(kListed);
  if (*top.limit < 1 || *top.limit > kMostListed)
    throw UsageError(absl::StrCat("n is out of range. Ask for 1 to ", kMostListed, " episodes."));
  return top;
}

/// Where the hits and the misses lie, in thousandths of the archive's period.
Json timeline(const Study& study, std::span<const TrialResult> trials) {
  const std::vector<Tick>& ticks = study.corpus().sequence.ticks;
  std::array<std::vector<std::int64_t>, 2> places;
  for (const TrialResult& trial : trials) {
    auto& list = places[trial.is_hit() ? 0 : 1];
    const auto place = (trial.start - ticks.front()) * kTimelineSteps / std::max<Tick>(1, ticks.back() - ticks.front());
    if (list.empty() || list.back() != place) list.push_back(place);
  }
  return {{"hits", places[0]}, {"misses", places[1]}};
}

Json timeline(const Study& study, const Track& antecedent, const Track& consequent) {
  const Calendar& calendar = study.calendar();
  return timeline(study, trial_results(calendar, calendar.trials(antecedent.ticks), consequent.ticks));
}

Json link_list(const Study& study, std::span<const LinkRow> links) {
  Frame table = link_table(study, links);
  for (const std::string_view feature : kFeatureNames) {
    if (std::ranges::count(kListColumns, feature) == 0) table.remove(feature);
  }
  Json rows = rows_json(table);
  for (std::size_t i = 0; i < links.size(); ++i) {
    const std::vector<Event>& events = study.corpus().events;
    std::vector<TrialResult> trials;
    for (const TimedTrial& trial : links[i].odds.timing.trials) trials.push_back({trial.start, trial.lag.value_or(0)});
    rows[i]["follow_up"] = rows[i]["follow_up"] != 0;
    rows[i]["antecedent_words"] = event_sentence(study.knowledge(), events[links[i].wording.antecedent]);
    rows[i]["consequent_words"] = event_sentence(study.knowledge(), events[links[i].wording.consequent]);
    rows[i]["timeline"] = timeline(study, trials);
  }
  return rows;
}

CountedEvent happened(const Study& study, std::string_view text) {
  CountedEvent event = count_words(study, text);
  require_happenings(study, text, event);
  return event;
}

Json event_json(const Study& study, const Track& track) { return event_json(named_event(study.knowledge(), track)); }

/// The leading post of each of an event's heaviest occurrences, in time order.
Json leading_posts(const Study& study, const History& history) {
  std::vector<std::size_t> chosen(history.ticks.size());
  std::iota(chosen.begin(), chosen.end(), 0);
  std::ranges::stable_sort(chosen, std::greater(), [&](std::size_t i) { return history.weights[i]; });
  chosen.resize(std::min(chosen.size(), kLeadingPosts));
  std::ranges::sort(chosen);
  std::vector<OccurrenceOf> wanted;
  wanted.reserve(chosen.size());
  for (const std::size_t i : chosen) wanted.push_back({history, i});
  Json list = Json::array();
  for (const auto& [tick, posts] : fetch_evidence(study, wanted, 1))
    list.push_back({{"time", tick_json(study.clock(), tick)}, {"posts", posts_json(study.clock(), posts)}});
  return list;
}

/// The frequent events that cover an event or that it covers, those closest to it in support first.
std::vector<Track> relatives(const Study& study, const Event& event, bool broader, std::size_t count) {
  const Corpus& corpus = study.corpus();
  const std::string name = event_name(event);
  std::vector<Track> found;
  for (EventId id = 0; id < corpus.events.size() && event.wording.empty(); ++id) {
    const Event& other = corpus.events[id];
    if (covers(study.knowledge(), broader ? other : event, broader ? event : other) &&
        corpus.sequence.names[id] != name)
      found.push_back(corpus.track(id));
  }
  if (broader) std::ranges::reverse(found);
  found.resize(std::min(found.size(), count));
  return found;
}

}  // namespace

Explorer::Explorer(Study study) : study_(std::move(study)) {
  const Strings& names = study_.corpus().sequence.names;
  ids_.reserve(names.size());
  for (EventId event = 0; event < names.size(); ++event) ids_.emplace(names[event], event);
}

const EventIndex& Explorer::index() const {
  std::call_once(indexed_, [&] { index_.emplace(study_); });
  return *index_;
}

void Explorer::warm() const {
  study_.episodes();
  study_.judge();
  index();
}

Json Explorer::overview() const { return overview(study_.manifest()); }

Json Explorer::overview(const Manifest& manifest) const {
  Json json = manifest_json(manifest);
  for (Json& input : json.at("inputs")) {
    Json& skipped = input.at("skipped");
    if (skipped.size() > kSkippedShown) skipped.erase(skipped.begin() + kSkippedShown, skipped.end());
  }
  json["command"] = run_command(manifest);
  json["luck_summary"] = luck_summary(manifest);
  json["topics"] = topic_names();
  json["window"] = study_.clock().duration(study_.thresholds().reach());
  json["edits"] = edits_json(read_edits(study_.folder()));
  json["retrained"] = &study_.ranker() != &study_.base_ranker();
  return json;
}

Frame Explorer::table(ListQuery query) const {
  const TopQuery& top = query.top = listed(query.top);
  if (top.by == "link") return link_table(study_, search_links(study_, index(), query));
  const bool is_narrowed = !top.antecedent.empty() || !top.consequent.empty();
  if (is_narrowed && query.is_search()) throw UsageError("a search and an event are at odds. Give one of them.");
  // A long list without follow-ups would make `top` mine the whole archive again.
  const bool from_stored = query.is_search() || (!is_narrowed && (top.hide_follow_ups || top.max_q));
  Progress progress;
  const Frame all = from_stored ? search_table(study_, index(), query) : top_table(study_, top, progress);
  Frame frame;
  for (const std::string_view name : kListColumns) frame.columns.push_back(all.column(name));
  return frame;
}

Json Explorer::list(const ListQuery& query) const {
  if (query.top.by == "link") {
    const TopQuery top = listed(query.top);
    return link_list(study_, query.is_search() ? search_links(study_, index(), {top, query.words, query.filter})
                                               : link_rows(study_, top));
  }
  Json rows = rows_json(table(query));
  const std::vector<Edit> edits = read_edits(study_.folder());
  for (Json& row : rows) {
    const Track a = study_.corpus().track(ids_.at(row["antecedent"].get<std::string>()));
    const Track b = study_.corpus().track(ids_.at(row["consequent"].get<std::string>()));
    row["follow_up"] = row["follow_up"] != 0;
    row["antecedent_words"] = event_sentence(study_.knowledge(), *a.event);
    row["consequent_words"] = event_sentence(study_.knowledge(), *b.event);
    const auto is_of_row = [&](const Edit& edit) {
      return row["antecedent"] == edit.event || row["consequent"] == edit.event;
    };
    row["timeline"] = std::ranges::none_of(edits, is_of_row)
                          ? timeline(study_, a, b)
                          : timeline(study_, count_words(study_, event_name(*a.event)).history.track(),
                                     count_words(study_, event_name(*b.event)).history.track());
  }
  return rows;
}

Json Explorer::completions(std::string_view text) const {
  Json events = Json::array();
  const auto add = [&](const Track& track) {
    Json entry = event_json(study_, track);
    if (std::ranges::find(events, entry) == events.end()) events.push_back(std::move(entry));
  };
  // An event written out in full, or in words, need not be frequent.
  if (const auto exact =
          std::ranges::count(text, '|') == 2 || absl::StrContains(text, ' ') ? find_event(study_, text) : std::nullopt)
    add(exact->track());
  std::vector<EventId> found = index().events(text, kCompletions);
  const bool is_guess = found.empty() && events.empty();
  if (is_guess) {
    Suggestions suggestions = suggest_events(study_, text, kCompletions);
    for (const History& history : suggestions.mended) add(history.track());
    found = std::move(suggestions.nearest);
  }
  for (const EventId event : found) add(study_.corpus().track(event));
  return {{"events", events}, {"guessed", is_guess}, {"filters", index().filters(text, kCompletions)}};
}

std::string Explorer::words(std::string_view name) const {
  const auto id = ids_.find(name);
  return id == ids_.end() ? std::string(name) : event_sentence(study_.knowledge(), study_.corpus().events[id->second]);
}

Json Explorer::event(std::string_view text) const {
  const CountedEvent counted = count_words(study_, text);
  // With no happening left, there may still be an edit to undo, or a near miss to count.
  if (counted.edits.empty() && counted.instances.empty()) require_happenings(study_, text, counted);
  const History& history = counted.history;
  Json json = event_json(study_, history.track());
  json["words"] = counted.words;
  json["edits"] = edits_json(counted.edits);
  json["broader"] = json["narrower"] = Json::array();
  json["times"] = ticks_json(study_.clock(), history.ticks);
  json["leading"] = leading_posts(study_, history);
  for (const bool broader : {true, false}) {
    for (const Track& other : relatives(study_, history.event, broader, kRelatives))
      json[broader ? "broader" : "narrower"].push_back(event_json(study_, other));
  }
  return json;
}

Json Explorer::variants(std::string_view antecedent, std::string_view consequent) const {
  std::array<History, 2> rare;
  const auto track = [&](std::string_view text, History& history) {
    const auto id = ids_.find(text);
    return id != ids_.end() ? study_.corpus().track(id->second) : (history = happened(study_, text).history).track();
  };
  const std::array given{track(antecedent, rare[0]), track(consequent, rare[1])};
  const Assessor assessor = study_.assessor(study_.judge());
  Json json{{"broader", Json::array()}, {"narrower", Json::array()}};
  for (const bool broader : {true, false}) {
    for (const std::size_t side : {0, 1}) {
      std::vector<std::pair<std::array<Track, 2>, Assessment>> tried;
      for (const Track& other : relatives(study_, *given[side].event, broader, broader ? kVariants : kVariantsTried)) {
        std::array pair = given;
        pair[side] = other;
        if (event_name(*pair[0].event) != event_name(*pair[1].event))
          tried.emplace_back(pair, assessor.assess(pair[0], pair[1]));
      }
      if (!broader)
        std::ranges::stable_sort(tried, std::greater(), [](const auto& one) { return one.second.odds.hits; });
      for (const auto& [pair, found] : std::span(tried).first(std::min(tried.size(), kVariants))) {
        const Odds& odds = found.odds;
        const std::array names{event_name(*pair[0].event), event_name(*pair[1].event)};
        const JudgedRow row{names[0], names[1], found.support, odds};
        json[broader ? "broader" : "narrower"].push_back({{"antecedent", event_json(study_, pair[0])},
                                                          {"consequent", event_json(study_, pair[1])},
                                                          {"hits", odds.hits},
                                                          {"trials", odds.trials},
                                                          {"expected", odds.expected},
                                                          {"verdict", row_verdicts(study_, {&row, 1})[0]}});
      }
    }
  }
  return json;
}

}  // namespace portent
