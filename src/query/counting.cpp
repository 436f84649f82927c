#include "query/counting.hpp"

#include <algorithm>

#include "chance/moves.hpp"
#include "store/series_option.hpp"

namespace portent {
namespace {

StoryMark mark_of(const PostIndex& index, const Happening& happening) {
  std::string words;
  for (const IndexedWord& word : index.words(happening.posts[0])) words.append(index.text(word.lemma)).push_back(' ');
  return story_mark(words, index.term(happening.participants[0]), index.term(happening.participants[1]));
}

/// The F1 that the counted happenings would have against the true ones, were the confidences exact. Faint ones are
/// countless, and left out.
float certainty_of(std::span<const Happening> happenings) {
  constexpr float kFaint = 0.25F;
  double right = 0, counted = 0, missed = 0;
  for (const Happening& happening : happenings) {
    if (happening.standing == Standing::Counted) right += happening.confidence, ++counted;
    if (happening.standing == Standing::Doubtful && happening.confidence >= kFaint) missed += happening.confidence;
  }
  return counted == 0 ? 0 : static_cast<float>(2 * right / (counted + right + missed));
}

}  // namespace

History history_of(const Matchers& archive, const Clock& clock, Event event, std::span<const Happening> happenings) {
  std::vector<std::pair<Tick, const Happening*>> counted;
  for (const Happening& happening : happenings) {
    if (happening.standing == Standing::Counted) counted.emplace_back(clock.tick(happening.time), &happening);
  }
  // The one that leads its tick is shown as the evidence, so it should be sure before it is heavy.
  std::ranges::stable_sort(counted, {}, [](const auto& own) {
    return std::tuple(own.first, own.second->confidence < kSureHappening, -own.second->weight, -own.second->confidence);
  });
  History history{.event = std::move(event), .certainty = certainty_of(happenings)};
  for (std::size_t first = 0, end = 0; first < counted.size(); first = end) {
    float weight = 0;
    std::vector<PostId>& posts = history.posts.values;
    for (; end < counted.size() && counted[end].first == counted[first].first; ++end) {
      weight += counted[end].second->weight;
      posts.push_back(counted[end].second->posts[0]);
    }
    for (std::size_t i = first; i < end; ++i)
      posts.insert(posts.end(), counted[i].second->posts.begin() + 1, counted[i].second->posts.end());
    history.posts.close();
    history.ticks.push_back(counted[first].first);
    history.weights.push_back(weight);
    history.marks.push_back(mark_of(archive.index(), *counted[first].second));
  }
  return history;
}

Care care_for(const Study& study, const Description& description) {
  const bool is_of_run = !description.says_more() && study.frequent_event(event_name(description.event));
  return is_of_run ? Care::Quick : Care::Close;
}

HappeningCache::Found happenings_in(const Study& study, const Description& description) {
  return study.happening_cache().get(event_name(description.event), [&] {
    return find_happenings(study.matchers(), description, study.clock().zone(), care_for(study, description));
  });
}

bool is_counted_as_given(std::span<const std::string> series, const Event& event) {
  if (event.wording.empty() && event.subject.kind == TermKind::Absent && event.object.kind == TermKind::Absent)
    return true;
  return event.wording.empty() && std::ranges::count(kMoveVerbs, event.verb) > 0 &&
         std::ranges::any_of(series,
                             [&](const std::string& spec) { return split_series(spec).first == event.subject.name; });
}

bool has_happenings(const Study& study, const Event& event) {
  return study.posts().has_all() && !is_counted_as_given(study.options().series, event);
}

std::optional<History> count_event(const Study& study, const Description& description) {
  const Event& event = description.event;
  if (description.says_more()) study.posts().require_all("an event that says more than its subject, verb and object");
  if (!has_happenings(study, event)) {
    std::optional<History> given = study.mentions().first_known(study.knowledge(), {event});
    if (given) given->event = event;
    return given;
  }
  History history = history_of(study.matchers(), study.clock(), event, *happenings_in(study, description));
  return history.ticks.empty() ? std::nullopt : std::optional(std::move(history));
}

}  // namespace portent
