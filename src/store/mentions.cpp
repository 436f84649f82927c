#include "store/mentions.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "core/parallel.hpp"
#include "store/event_columns.hpp"
#include "store/folder.hpp"
#include "tables/frame_writer.hpp"

namespace portent {
namespace {

constexpr std::size_t kMentionsPerGroup = 1 << 12;

struct Found : Mention {
  std::int64_t post;
};

History history_of(Event event, std::vector<Found> found) {
  std::ranges::stable_sort(found, mention_order);
  History history{std::move(event)};
  for (std::size_t first = 0, end = 0; first < found.size(); first = end) {
    float weight = 0;
    for (; end < found.size() && found[end].tick == found[first].tick; ++end) {
      weight += found[end].weight;
      if (found[end].post >= 0) history.posts.values.push_back(static_cast<PostId>(found[end].post));
    }
    history.ticks.push_back(found[first].tick);
    history.weights.push_back(weight);
    history.marks.push_back(found[first].mark);
    history.posts.close();
  }
  return history;
}

}  // namespace

void write_mentions(const std::filesystem::path& folder, const Knowledge& knowledge, const Archive& archive) {
  const Vocabulary& words = archive.vocabulary;
  const auto by_verb = bucket<std::uint32_t>(words.verbs.size(), [&](auto add) {
    for (std::uint32_t i = 0; i < archive.mentions.size(); ++i) add(archive.mentions[i].triple.verb, i);
  });
  const auto verb_ids = std::views::iota(std::size_t{0}, words.verbs.size());
  Frame verbs;
  verbs.add<Strings>("verb", words.verbs, std::identity());
  verbs.add<Integers>("first_row", verb_ids, [&](std::size_t verb) { return by_verb.starts[verb]; });
  verbs.add<Integers>("rows", verb_ids, [&](std::size_t verb) { return by_verb[verb].size(); });
  write_frame(folder / study_file::kVerbs, std::move(verbs));

  const auto sink = open_parquet_output(folder / study_file::kMentions, kMentionsPerGroup);
  parallel_in_order(by_verb.values.size() / kMentionsPerGroup + 1, [&](std::size_t group) {
    auto rows = std::span(by_verb.values).subspan(group * kMentionsPerGroup);
    rows = rows.first(std::min(kMentionsPerGroup, rows.size()));
    Frame frame;
    add_event_columns(frame, knowledge, rows.size(), [&](std::size_t row) {
      const Triple triple = archive.mentions[rows[row]].triple;
      return EventParts{words.terms[triple.subject], words.verbs[triple.verb], words.terms[triple.object]};
    });
    frame.add<Integers>("tick", rows, [&](std::uint32_t i) { return archive.mentions[i].tick; });
    frame.add<Reals>("weight", rows, [&](std::uint32_t i) { return archive.mentions[i].weight; });
    frame.add<Integers>("post", rows, [&](std::uint32_t i) {
      return archive.posts[i] == Archive::kNoPost ? -1 : std::int64_t{archive.posts[i]};
    });
    frame.add<Integers>("story", rows, [&](std::uint32_t i) { return archive.mentions[i].mark; });
    return sink->prepare(std::move(frame));
  });
  sink->finish();
}

Mentions::Mentions(const std::filesystem::path& folder)
    : verbs_(folder / study_file::kVerbs), mentions_(folder / study_file::kMentions) {}

std::optional<History> Mentions::first_known(const Knowledge& knowledge, const std::vector<Event>& candidates) const {
  const Frame verbs = verbs_.read();
  const auto& names = verbs.get<Strings>("verb");
  std::map<std::size_t, Frame> stretches;
  for (const Event& wanted : candidates) {
    std::optional<Event> as_stored;
    std::vector<Found> found;
    for (std::size_t verb = 0; verb < names.size(); ++verb) {
      // "crash" covers "crash into" too.
      if (names[verb] != wanted.verb &&
          !(names[verb].starts_with(wanted.verb) && names[verb][wanted.verb.size()] == ' '))
        continue;
      const auto first = static_cast<std::size_t>(verbs.get<Integers>("first_row")[verb]);
      const auto [entry, is_new] = stretches.try_emplace(verb);
      if (is_new) entry->second = mentions_.read(first, first + verbs.get<Integers>("rows")[verb]);
      const Frame& rows = entry->second;
      const EventColumns events(rows, knowledge);
      const auto& ticks = rows.get<Integers>("tick");
      const auto& weights = rows.get<Reals>("weight");
      const auto& posts = rows.get<Integers>("post");
      const auto& marks = rows.get<Integers>("story");
      Event event;
      for (std::size_t row = 0; row < ticks.size(); ++row) {
        events.read(row, event);
        if (!covers(knowledge, wanted, event)) continue;
        found.push_back(
            {{{}, static_cast<float>(weights[row]), ticks[row], static_cast<StoryMark>(marks[row])}, posts[row]});
        if (as_stored) continue;
        // The archive may have given a name a class that the knowledge base lacks.
        as_stored = wanted;
        if (wanted.subject.kind != TermKind::Class && !wanted.subject.name.empty()) as_stored->subject = event.subject;
        if (wanted.object.kind != TermKind::Class && !wanted.object.name.empty()) as_stored->object = event.object;
      }
    }
    if (as_stored) return history_of(std::move(*as_stored), std::move(found));
  }
  return std::nullopt;
}

}  // namespace portent
