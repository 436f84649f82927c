#include "query/counted_event.hpp"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "core/text.hpp"
#include "happenings/index_builder.hpp"
#include "happenings/text_search.hpp"
#include "ingest/dates.hpp"
#include "ontology/sentence.hpp"
#include "query/almanac.hpp"
#include "query/counting.hpp"
#include "query/edited.hpp"
#include "query/event_words.hpp"
#include "query/lookup.hpp"
#include "query/series_event.hpp"
#include "store/happening_cache.hpp"

namespace portent {
namespace {

constexpr std::size_t kNearShown = 3;

/// Puts the instances in order, and makes the history of them.
void settle_history(CountedEvent& event) {
  std::ranges::stable_sort(event.instances, {}, &Instance::tick);
  History history{.event = std::move(event.history.event), .certainty = event.history.certainty};
  for (const std::uint32_t i : counted_order(event.instances)) {
    const Instance& instance = event.instances[i];
    if (history.ticks.empty() || history.ticks.back() != instance.tick) {
      history.ticks.push_back(instance.tick);
      history.weights.push_back(0);
      history.marks.push_back(instance.mark);
      history.posts.close();
    }
    history.weights.back() += instance.weight;
    history.posts.values.insert(history.posts.values.end(), instance.posts.begin(), instance.posts.end());
    history.posts.starts.back() = history.posts.values.size();
  }
  event.history = std::move(history);
}

CountedEvent event_of_happenings(const Study& study, Description description, std::span<const Happening> happenings) {
  CountedEvent event{history_of(study.matchers(), study.clock(), description.event, happenings)};
  for (const Happening& found : happenings) {
    if (found.standing != Standing::Counted && found.confidence < kNearMiss) continue;
    const Tick tick = study.clock().tick(found.time);
    const std::size_t place = std::ranges::lower_bound(event.history.ticks, tick) - event.history.ticks.begin();
    event.instances.push_back({tick, found.time, found.posts, found.weight, found.confidence, found.participants,
                               found.standing, found.standing == Standing::Counted ? event.history.marks[place] : 0});
  }
  event.descriptions.push_back(std::move(description));
  return event;
}

CountedEvent event_of_times(const Study& study, std::string name, std::vector<Seconds> times) {
  CountedEvent event{.history = {{.wording = std::move(name)}}};
  std::ranges::sort(times);
  for (const Seconds time : times) event.instances.push_back({study.clock().tick(time), time});
  settle_history(event);
  return event;
}

CountedEvent event_of_dates(const Study& study, std::string_view list, const OwnData& own) {
  list = absl::StripAsciiWhitespace(list);
  std::vector<Seconds> times;
  for (const std::string_view date : absl::StrSplit(list, ',', absl::SkipWhitespace())) {
    const std::optional<Seconds> time = typed_time(study, date);
    if (time) {
      times.push_back(*time);
    } else if (!times.empty() || !own.may_read_files || !std::filesystem::exists(list)) {
      throw UsageError(absl::StrCat(excerpt(date), " is not a date", own.may_read_files ? " or a file" : "",
                                    ". Write dates like dates:2011-05-01,2011-10-02."));
    } else {
      // The name goes into pages that are sent on, so it has no path.
      return event_of_times(study, absl::StrCat(kDatesPrefix, std::filesystem::path(list).filename().string()),
                            read_dates(std::string(list), study.options().input().time, study.clock().dated()));
    }
  }
  return event_of_times(study, absl::StrCat(kDatesPrefix, list), std::move(times));
}

CountedEvent event_of_almanac(const Study& study, std::string_view day) {
  if (!study.clock().dated()) throw UsageError(excerpt(day) + " needs dates, and the study has integer ticks.");
  const Clock& clock = study.clock();
  const auto start = [&](Tick tick) { return *typed_time(study, clock.label(tick)); };
  return event_of_times(
      study, std::string(day),
      almanac_times(day, start(study.calendar().first()), start(study.calendar().last() + 1) - 1, clock.zone()));
}

CountedEvent event_of_search(const Study& study, std::string_view text) {
  const TextSearch search(text.substr(kSearchPrefix.size()));
  study.posts().require_all("a search");
  Description description = search.description();
  description.event.wording = text;
  const auto found = study.happening_cache().get(
      std::string(text), [&] { return search.happenings(study.matchers(), study.clock().zone()); });
  return event_of_happenings(study, std::move(description), *found);
}

CountedEvent event_of_description(const Study& study, std::string_view text) {
  std::optional<Description> description = describe_event(study, text);
  if (!description) return {.history = {{.wording = std::string(text)}}};
  if (has_happenings(study, description->event))
    return event_of_happenings(study, *description, *happenings_in(study, *description));
  CountedEvent event{count_event(study, *description).value_or(History{description->event})};
  const History& history = event.history;
  for (std::size_t i = 0; i < history.ticks.size(); ++i) {
    event.instances.push_back({.tick = history.ticks[i],
                               .posts = {history.posts[i].begin(), history.posts[i].end()},
                               .weight = history.weights[i],
                               .mark = history.marks[i]});
  }
  return event;
}

CountedEvent simple_event(const Study& study, std::string_view text, const OwnData& own) {
  if (text.starts_with(kSearchPrefix)) return event_of_search(study, text);
  if (text.starts_with(kDatesPrefix)) return event_of_dates(study, text.substr(kDatesPrefix.size()), own);
  if (std::optional<CountedEvent> moves = series_event(study, text, own)) {
    settle_history(*moves);
    return std::move(*moves);
  }
  if (const auto day = almanac_day(text); day && !is_event_name(study, text)) return event_of_almanac(study, *day);
  return event_of_description(study, text);
}

/// One happening may be found under two of an event's alternatives.
void join_events(CountedEvent& all, CountedEvent part) {
  absl::flat_hash_set<PostId> told;
  for (const Instance& instance : all.instances) {
    if (instance.counts()) told.insert(instance.posts.begin(), instance.posts.end());
  }
  for (Instance& instance : part.instances) {
    if (instance.posts.empty() || !told.contains(instance.posts[0])) all.instances.push_back(std::move(instance));
  }
  all.words += " or " + part.words;
  if (all.open != part.open) all.open.clear();
  if (all.series.empty()) all.series = part.series;
  all.history.certainty = std::max(all.history.certainty, part.history.certainty);
  std::ranges::move(part.descriptions, std::back_inserter(all.descriptions));
  std::ranges::move(part.edits, std::back_inserter(all.edits));
}

/// Leaves out the happenings whose lead, or most of whose posts, have all the words of `name`.
void leave_out(const Study& study, const std::string& name, CountedEvent& event) {
  if (event.descriptions.empty())
    refuse_word(event.words, name, "Only an event that is read in headlines can leave something out.");
  const PostIndex words = index_texts(study.knowledge(), std::array{std::string_view(name)}, std::array{Seconds{0}});
  Description description;
  for (const IndexedWord& word : words.words(0)) {
    if (word.term != 0 || (is_content(word) && !word.in_name))
      add_slots(study.knowledge(), description, SlotRole::Other, words.term(word.term), words.text(word.lemma));
  }
  if (description.slots.empty()) refuse_word(event.words, name, "Name a place or a participant to leave out.");
  roaring::Roaring naming = study.matchers().of(description.slots[0])->posts;
  for (const EventSlot& slot : description.slots) naming &= study.matchers().of(slot)->posts;
  std::erase_if(event.instances, [&](const Instance& instance) {
    const auto names = [&](PostId post) { return naming.contains(post); };
    return !instance.posts.empty() &&
           (names(instance.posts[0]) || 2 * std::ranges::count_if(instance.posts, names) > std::ssize(instance.posts));
  });
}

const Edit* saved_name(std::span<const Edit> edits, std::string_view text) {
  const auto found = std::ranges::find_if(edits, [&](const Edit& edit) {
    return edit.action == Edit::Action::Name && absl::EqualsIgnoreCase(edit.to, text);
  });
  return found == edits.end() ? nullptr : &*found;
}

/// `names` are the saved names that the text may use: those older than any that it is the meaning of.
CountedEvent whole_event(const Study& study, std::string_view text, const OwnData& own, std::span<const Edit> edits,
                         std::span<const Edit> names) {
  if (const Edit* saved = saved_name(names, text)) {
    CountedEvent event = whole_event(study, saved->event, own, edits, names.first(saved - names.data()));
    event.words = saved->to;
    event.edits.push_back(*saved);
    return event;
  }
  const EventTerms terms = is_event_name(study, text) ? EventTerms{{std::string(text)}} : event_terms(text);
  std::optional<CountedEvent> all;
  for (const std::string& alternative : terms.any) {
    const bool is_saved = saved_name(names, alternative) != nullptr;
    CountedEvent part =
        is_saved ? whole_event(study, alternative, own, edits, names) : simple_event(study, alternative, own);
    if (!is_saved) {
      part.words = event_sentence(study.knowledge(), part.history.event);
      if (apply_edits(study, edits, part)) settle_history(part);
    }
    all ? join_events(*all, std::move(part)) : void(all = std::move(part));
  }
  if (terms.any.size() == 1 && terms.except.empty()) return std::move(*all);
  for (const std::string& name : terms.except) leave_out(study, name, *all);
  if (!terms.except.empty()) all->words += " except " + absl::StrJoin(terms.except, " or ");
  all->history.event = {.wording = all->words};
  apply_edits(study, edits, *all);
  settle_history(*all);
  return std::move(*all);
}

}  // namespace

std::vector<std::uint32_t> counted_order(std::span<const Instance> instances) {
  std::vector<std::uint32_t> order;
  for (std::uint32_t i = 0; i < instances.size(); ++i) {
    if (instances[i].counts()) order.push_back(i);
  }
  std::ranges::stable_sort(order, {}, [&](std::uint32_t i) {
    const Instance& own = instances[i];
    return std::tuple(own.tick, own.confidence < kSureHappening, -own.weight, -own.confidence);
  });
  return order;
}

bool is_event_name(const Study& study, std::string_view text) {
  return saved_name(read_edits(study.folder()), text) != nullptr || is_stored_event(study, text);
}

CountedEvent count_words(const Study& study, std::string_view text, const OwnData& own) {
  const std::vector<Edit> edits = read_edits(study.folder());
  return whole_event(study, absl::StripAsciiWhitespace(text), own, edits, edits);
}

void require_happenings(const Study& study, std::string_view text, const CountedEvent& event) {
  if (!event.history.ticks.empty()) return;
  if (!event.series.empty())
    throw Error(excerpt(event.words) + " at no time in the archive's period. Check the series, or the size.");
  if (!event.edits.empty()) throw Error("the edits leave " + excerpt(text) + " no happening. portent edit lists them.");
  if (text.starts_with(kDatesPrefix)) throw Error(excerpt(text) + " holds no date. Give at least one.");
  if (event.instances.empty()) refuse_unknown_event(study, text);
  std::vector<Instance> near = event.instances;
  std::ranges::stable_sort(near, std::greater(), &Instance::confidence);
  const bool has_size = std::ranges::count(near, Standing::OtherSize, &Instance::standing) > 0;
  std::string message =
      absl::StrCat("no headline reports this for sure: ", excerpt(text), has_size ? " with a number of that size" : "",
                   ". Some come close, and --near lists them. The nearest are:");
  for (const Instance& instance : std::span(near).first(std::min(near.size(), kNearShown))) {
    absl::StrAppend(&message, "\n  ", study.clock().label(instance.tick), "  ",
                    printable(study.posts().fetch(std::span(instance.posts).first(1))[0].text));
  }
  throw Error(message);
}

}  // namespace portent
