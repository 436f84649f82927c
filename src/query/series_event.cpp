#include "query/series_event.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include <algorithm>

#include "ontology/verbs.hpp"
#include "store/move_text.hpp"
#include "store/series_option.hpp"

namespace portent {
namespace {

/// Which moves of a series count.
struct MoveFilter {
  std::string_view verb;  ///< One of kMoveVerbs, or "move" for either way.
  std::optional<double> size;
  std::string_view comparison = "at least";
  bool in_percent = true;

  bool takes(const Move& move) const {
    if (verb == "move" ? move.verb != "rise" && move.verb != "fall" : move.verb != verb) return false;
    if (!size) return true;
    // A fall from 100 to 98 is one of 2%, whatever rounding makes of it.
    const double excess = std::abs(move.to - move.from) * (in_percent ? 100 / std::abs(move.from) : 1) - *size;
    constexpr double kRounding = 1e-9;
    return comparison == "less than" ? excess<-kRounding : excess>(comparison == "at least" ? -kRounding : kRounding);
  }
};

/// Of the words after the series' name. Nothing if they start with no move.
std::optional<MoveFilter> move_filter(Spoken words, std::string_view text) {
  if (words.empty()) return std::nullopt;
  words[0] = verb_lemma(absl::AsciiStrToLower(words[0]));
  MoveFilter filter;
  for (const std::string_view verb : {"rise", "fall", "soar", "plunge", "move"}) {
    if (filter.verb.empty() && take_start(words, verb)) filter.verb = verb;
  }
  if (filter.verb.empty()) return std::nullopt;
  const std::string rest = spoken_text(words);
  if (rest.empty()) return filter;
  words = spoken_words(absl::StrReplaceAll(rest, {{"%", " %"}, {",", ""}}));
  for (const std::string_view comparison : {"more than", "less than", "at least"}) {
    if (take_start(words, comparison)) filter.comparison = comparison;
  }
  double size = 0;
  if (!words.empty() && !absl::SimpleAtod(words[0], &size))
    size = static_cast<double>(whole_number(words[0]).value_or(0));
  words = part_of(words, 1);
  filter.in_percent = take_start(words, "percent");
  if (!filter.in_percent) take_start(words, "points");
  take_start(words, "or more");
  if (!(size > 0) || !words.empty())
    refuse_word(text, rest, R"(Give a series' move a size, like "by 2%" or "by more than 300 points".)");
  filter.size = size;
  // The size then says how large it is.
  if (filter.verb == "soar" || filter.verb == "plunge") filter.verb = filter.verb == "soar" ? "rise" : "fall";
  return filter;
}

void add_own_moves(const Study& study, const std::string& file, const OwnData& own, const MoveFilter& filter,
                   CountedEvent& event) {
  const Clock& clock = study.clock();
  InputSummary summary;
  std::vector<SeriesPoint> points =
      read_series(file, {.time = study.options().input().time}, clock.dated(), summary, event.series);
  const std::string& time_of_day = own.series_time.empty() ? study.options().series_time : own.series_time;
  if (!time_of_day.empty() && clock.dated() && has_only_dates(points, clock.zone())) {
    const Seconds offset = parse_time_of_day(time_of_day);
    for (SeriesPoint& point : points) point.time = clock.zone().from_wall(clock.zone().to_wall(point.time) + offset);
  }
  for (const SeriesPoint& point : points) {
    if (clock.tick(point.time) != (event.open.empty() ? clock.tick(points[0].time) : event.open.back()))
      event.open.push_back(clock.tick(point.time));
  }
  for (const Move& move : series_moves(points, clock)) {
    if (filter.takes(move) && move.tick >= study.calendar().first() && move.tick <= study.calendar().last())
      event.instances.push_back({.tick = move.tick, .time = move.time, .text = move_text(event.series, move)});
  }
}

void add_stored_moves(const Study& study, const MoveFilter& filter, CountedEvent& event) {
  for (const std::string_view verb : kMoveVerbs) {
    const auto history =
        study.mentions().first_known(study.knowledge(), {{{event.series, TermKind::Name}, std::string(verb)}});
    if (!history) continue;
    event.open.insert(event.open.end(), history->ticks.begin(), history->ticks.end());
    const std::vector<Post> posts = study.posts().fetch(history->posts.values);
    for (std::size_t i = 0; i < history->ticks.size(); ++i) {
      const Post& post = posts.at(history->posts.starts[i]);
      const auto [from, to] = values_in_move_text(post.text).value_or(std::pair(NAN, NAN));
      if (!filter.takes({history->ticks[i], post.time, verb, from, to})) continue;
      event.instances.push_back({.tick = history->ticks[i],
                                 .time = post.time,
                                 .posts = {history->posts[i][0]},
                                 .weight = history->weights[i],
                                 .mark = history->marks[i]});
    }
  }
  std::ranges::sort(event.open);
  event.open.erase(std::ranges::unique(event.open).begin(), event.open.end());
}

}  // namespace

std::optional<CountedEvent> series_event(const Study& study, std::string_view text, const OwnData& own) {
  Spoken words = spoken_words(absl::StrReplaceAll(text, {{"|", " "}}));
  for (const std::vector<std::string>* specs : {&own.series, &study.options().series}) {
    for (const std::string& spec : *specs) {
      const auto [name, file] = split_series(spec);
      const auto end = std::max(phrase_at(words, 0, name), phrase_at(words, 0, "the " + name));
      const std::optional<MoveFilter> filter = end ? move_filter(part_of(words, *end), text) : std::nullopt;
      if (!filter) continue;
      CountedEvent event{.history = {{{name, TermKind::Name}, std::string(filter->verb)}}, .series = name};
      specs == &own.series ? add_own_moves(study, file, own, *filter, event) : add_stored_moves(study, *filter, event);
      if (filter->size) {
        event.history.event.wording = absl::StrCat(name, " ", third_person(filter->verb), " by ", filter->comparison,
                                                   " ", *filter->size, filter->in_percent ? "%" : " points");
      }
      return event;
    }
  }
  return std::nullopt;
}

}  // namespace portent
