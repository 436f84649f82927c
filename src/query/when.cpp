#include "query/when.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "query/counting.hpp"
#include "query/lookup.hpp"
#include "store/archive.hpp"

namespace portent {
namespace {

constexpr std::array<std::string_view, 4> kStandings{"counted", "doubtful", "elsewhere", "other size"};

struct WhenRow {
  Tick tick;
  PostId lead;
  std::size_t posts;
  Standing standing = Standing::Counted;
};

std::vector<WhenRow> rows_of_happenings(const Study& study, const Description& description, bool near) {
  std::vector<WhenRow> rows;
  for (const Happening& happening : happenings_in(study, description)) {
    if (happening.standing == Standing::Counted || (near && happening.confidence >= kNearMiss))
      rows.push_back(
          {study.clock().tick(happening.time), happening.posts[0], happening.posts.size(), happening.standing});
  }
  return rows;
}

/// Events that were given, and not read, have one happening at a tick.
std::vector<WhenRow> rows_of_ticks(const History& history) {
  std::vector<WhenRow> rows;
  rows.reserve(history.ticks.size());
  for (std::size_t i = 0; i < history.ticks.size(); ++i)
    rows.push_back(
        {history.ticks[i], history.posts[i].empty() ? Archive::kNoPost : history.posts[i][0], history.posts[i].size()});
  return rows;
}

}  // namespace

Frame when_table(const Study& study, std::string_view event, bool near) {
  std::vector<WhenRow> rows;
  if (const auto description = describe_event(study, event); description && has_happenings(study, description->event)) {
    rows = rows_of_happenings(study, *description, near);
    if (rows.empty() && !near && !rows_of_happenings(study, *description, true).empty()) {
      throw Error("no post surely reports " + excerpt(event) +
                  (description->bounds.empty() ? "" : " with a number of that size") +
                  ". Some come close, and --near lists them.");
    }
  }
  // This also words the refusal of an event that never occurs.
  if (rows.empty()) rows = rows_of_ticks(look_up_event(study, event));

  std::vector<PostId> leads;
  for (const WhenRow& row : rows) {
    if (row.lead != Archive::kNoPost) leads.push_back(row.lead);
  }
  std::ranges::sort(leads);
  leads.erase(std::ranges::unique(leads).begin(), leads.end());
  const std::vector<Post> posts = study.posts().fetch(leads);
  const auto of_lead = [&](std::string Post::* cell) {
    return [&, cell](const WhenRow& row) {
      return row.lead == Archive::kNoPost ? std::string_view()
                                          : posts[std::ranges::lower_bound(leads, row.lead) - leads.begin()].*cell;
    };
  };
  const Clock& clock = study.clock();
  Frame table;
  if (clock.dated()) {
    table.add<Strings>("time", rows, [&](const WhenRow& row) { return clock.label(row.tick); });
  } else {
    table.add<Integers>("time", rows, [&](const WhenRow& row) { return clock.start(row.tick); });
  }
  table.add<Strings>("text", rows, of_lead(&Post::text));
  table.add<Integers>("posts", rows, &WhenRow::posts);
  table.add<Strings>("link", rows, of_lead(&Post::link));
  if (near)
    table.add<Strings>("standing", rows, [](const WhenRow& row) { return kStandings[static_cast<int>(row.standing)]; });
  return table;
}

}  // namespace portent
