#include "query/casts.hpp"

#include "query/moments.hpp"

namespace portent {

Cast cast_of(const PostIndex& index, const Clock& clock, const Event& event, std::span<const Happening> happenings) {
  if (is_named(event.subject) || is_named(event.object)) return {};
  Cast cast{event_name(event)};
  // The names beside "a flood" or "profit" are bystanders.
  const bool has_participant =
      (event.subject.kind == TermKind::Absent ? event.object : event.subject).kind == TermKind::Class;
  for (const Happening& happening : happenings) {
    if (happening.standing != Standing::Counted) continue;
    const auto add = [&](SameOne::Part part, std::vector<Appearance>& appearances) {
      const std::vector<TextId> names = names_with_part(index, event, happening.posts, happening.participants, part);
      for (std::size_t i = 0; i < names.size(); ++i)
        appearances.push_back({names[i], clock.tick(happening.time), i == 0});
    };
    if (has_participant) add(SameOne::Part::Subject, cast.participants);
    add(SameOne::Part::Country, cast.countries);
  }
  return cast;
}

}  // namespace portent
