#include "query/when.hpp"

#include <algorithm>

#include "query/counted_event.hpp"
#include "query/evidence.hpp"

namespace portent {
namespace {

constexpr std::array<std::string_view, 4> kStandings{"counted", "doubtful", "elsewhere", "other size"};

}  // namespace

HappeningList list_happenings(const Study& study, std::string_view text, bool near, const OwnData& own) {
  CountedEvent event = count_words(study, text, own);
  if (!near || event.instances.empty()) require_happenings(study, text, event);
  std::vector<Instance>& rows = event.instances;
  std::erase_if(rows, [&](const Instance& row) { return !near && !row.counts(); });

  std::vector<PostRequest> requests;
  requests.reserve(rows.size());
  for (const Instance& row : rows) requests.push_back({std::span(row.posts).first(row.posts.empty() ? 0 : 1), 1});
  std::vector<std::vector<Post>> leads = fetch_posts(study, requests);
  for (std::size_t i = 0; i < rows.size(); ++i) leads[i].resize(1, {.text = rows[i].text});

  const Clock& clock = study.clock();
  Frame table;
  if (clock.dated()) {
    table.add<Strings>("time", rows, [&](const Instance& row) { return clock.label(row.tick); });
  } else {
    table.add<Integers>("time", rows, [&](const Instance& row) { return clock.start(row.tick); });
  }
  table.add<Strings>("text", leads, [](const std::vector<Post>& lead) { return lead[0].text; });
  table.add<Integers>("posts", rows, [](const Instance& row) { return row.posts.size(); });
  table.add<Strings>("link", leads, [](const std::vector<Post>& lead) { return lead[0].link; });
  if (near)
    table.add<Strings>("standing", rows,
                       [](const Instance& row) { return kStandings[static_cast<int>(row.standing)]; });
  return {std::move(table), std::move(event.edits)};
}

}  // namespace portent
