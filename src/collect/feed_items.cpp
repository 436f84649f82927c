#include "collect/feed_items.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>

#include <ctime>

#include "collect/address.hpp"
#include "core/text.hpp"
#include "ingest/time_column.hpp"
#include "tables/cell_text.hpp"
#include "tables/feed.hpp"

namespace portent {
namespace {

struct Item {
  CollectedPost post;  ///< Its id is the one that it gets unless another post has that.
  bool has_own_id;     ///< Otherwise its link or title stands in.
  bool is_dated;
  bool shares_key = false;  ///< With another item in this response.
};

/// kNoTime for an item whose date cannot be read.
std::vector<Seconds> item_times(const Table& items, DateOrder order) {
  const std::size_t column = *items.find("published");
  std::vector<Seconds> times;
  try {
    times = read_time_column(items, {{column}}, {.order = order}, false).times;
  } catch (const Error&) {
    // The dates that need no order are read below, and the others reported.
    times.assign(items.rows(), kNoTime);
  }
  // RFC 2822, section 4.3: an unknown zone counts as UTC.
  for (std::size_t row = 0; row < items.rows(); ++row) {
    if (times[row] == kNoTime)
      times[row] = parse_time(items.cell(column, row), order).value_or(ParsedTime{kNoTime}).seconds;
  }
  return times;
}

bool is_same(const Item& item, const CollectedPost& known) {
  const CollectedPost& post = item.post;
  const bool same_text = bare_cell(known.text) == bare_cell(post.text);
  if (!item.is_dated) return same_text || (item.has_own_id && !item.shares_key);
  const bool same_day = floor_div(known.time, kDay) == floor_div(post.time, kDay);
  if (item.shares_key) return same_text && same_day;
  // Two feeds whose addresses differ only in a secret may number their items alike.
  const bool other_link = !known.link.empty() && !post.link.empty() && known.link != post.link;
  if (item.has_own_id)
    return same_text || known.time == post.time || !other_link || !known.id.starts_with(post.origin + "#");
  return same_text ? same_day : known.time == post.time && post.time % kDay != 0;
}

void add(Item item, Collection& archive) {
  const std::string with_day = item.is_dated ? id_with_day(item.post.id, item.post.time) : item.post.id;
  std::optional<std::string> free_id;
  for (const std::string& id : {item.post.id, with_day, absl::StrCat(with_day, "#", item.post.text)}) {
    CollectedPost* known = archive.find(id);
    if (known == nullptr && !free_id) free_id = id;
    if (known == nullptr || !is_same(item, *known)) continue;
    // It was first stored without its date.
    if (item.is_dated) known->time = std::min(known->time, item.post.time);
    return;
  }
  if (!free_id) return;
  item.post.id = *free_id;
  archive.put(std::move(item.post));
}

}  // namespace

void collect_feed(HttpClient& http, const std::string& url, DateOrder order, Collection& archive) {
  HttpResponse response = http.get(url);
  if (response.status != 200) throw Error(absl::StrCat("HTTP ", response.status, "."));
  const Table table = read_feed(own_bytes("the response", std::move(response.body)), response.charset);
  const std::vector<Seconds> times = item_times(table, order);
  const PublicAddress address(url);

  std::vector<Item> items;
  std::vector<std::string> unread_dates;
  absl::flat_hash_map<std::string, std::size_t> uses;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const auto cell = [&](const char* column) { return address.without_secrets(table.cell(*table.find(column), row)); };
    const bool is_dated = !cell("published").empty();
    if (cell("title").empty()) continue;
    if (is_dated && times[row] == kNoTime) {
      unread_dates.push_back(cell("published"));
      continue;
    }
    const std::string key = !cell("id").empty() ? cell("id") : !cell("link").empty() ? cell("link") : cell("title");
    // Ids such as "17" are unique only within a feed. An item with no date at all is dated by when it was first seen.
    const bool is_global = absl::StrContains(key, ':') && !absl::StrContains(key, ' ');
    items.push_back(
        {{is_global ? key : absl::StrCat(address.text(), "#", key), is_dated ? times[row] : std::time(nullptr),
          cell("title"), 1, cell("source"), cell("link"), address.text()},
         !cell("id").empty(),
         is_dated});
    ++uses[items.back().post.id];
  }
  for (Item& item : items) {
    item.shares_key = uses[item.post.id] > 1;
    add(std::move(item), archive);
  }
  if (unread_dates.empty()) return;
  throw Error(absl::StrCat(counted(unread_dates.size(), "item"), " left out for a date such as ",
                           excerpt(unread_dates[0]),
                           is_date(unread_dates[0]) ? ", whose order nothing settles. Add --date-order dmy, mdy or ymd."
                                                    : ", which cannot be read."));
}

}  // namespace portent
