#include "collect/bluesky.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <simdjson.h>

#include <algorithm>
#include <ctime>
#include <set>

#include "core/text.hpp"
#include "tables/times.hpp"

namespace portent {
namespace {

constexpr std::size_t kPageSize = 100;
constexpr std::size_t kMostPages = 10'000;

using Element = simdjson::simdjson_result<simdjson::dom::element>;

std::string text_at(const Element& element, std::string_view pointer) {
  std::string_view text;
  return element.at_pointer(pointer).get(text) == simdjson::SUCCESS ? std::string(text) : "";
}

std::optional<CollectedPost> read_post(const Element& post, const std::string& actor) {
  const std::string uri = text_at(post, "/uri");
  const std::string handle = text_at(post, "/author/handle");
  const auto created = parse_time(text_at(post, "/record/createdAt"), DateOrder::Unknown);
  const auto indexed = parse_time(text_at(post, "/indexedAt"), DateOrder::Unknown);
  if (uri.empty() || (!created && !indexed)) return std::nullopt;
  // The author's program sets createdAt, and may set it in the future.
  const Seconds time = std::min(created.value_or(indexed.value_or(ParsedTime{})).seconds,
                                indexed.value_or(created.value_or(ParsedTime{})).seconds);
  // A post may be only a link's card, alone or beside a quoted post.
  std::string text;
  for (const char* place : {"/record/text", "/embed/external/title", "/embed/media/external/title",
                            "/record/embed/external/title", "/record/embed/media/external/title"}) {
    if (absl::StripAsciiWhitespace(text).empty()) text = text_at(post, place);
  }
  if (absl::StripAsciiWhitespace(text).empty()) return std::nullopt;
  std::int64_t reposts = 0;
  if (post["repostCount"].get(reposts) != simdjson::SUCCESS) reposts = 0;
  const std::string did = text_at(post, "/author/did");
  return CollectedPost{
      uri,
      time,
      text,
      reposts,
      handle,
      absl::StrCat("https://bsky.app/profile/", did.empty() ? handle : did, "/post/", uri.substr(uri.rfind('/') + 1)),
      actor};
}

class Pager {
 public:
  Pager(HttpClient& http, const std::string& service, const std::string& actor, std::size_t limit, Collection& archive)
      : http_(http),
        actor_(actor),
        archive_(archive),
        pages_left_((limit + kPageSize - 1) / kPageSize),
        url_(absl::StrCat(service, "/xrpc/app.bsky.feed.getAuthorFeed?actor=", http.escape(actor), "&limit=", kPageSize,
                          "&filter=posts_no_replies")) {}

  /// Goes back from `marker`'s cursor, or from the newest post, until it meets posts that are known and no longer
  /// change. Meanwhile the cursor rests on the last new post, in case this call goes no further.
  void fetch_from(CollectedPost* marker) {
    std::string cursor = marker != nullptr ? marker->resume : "";
    for (std::set<std::string> seen; pages_left_ > 0;) {
      const Element page = fetch(cursor);
      simdjson::dom::array feed;
      if (page["feed"].get(feed) != simdjson::SUCCESS) throw Error("the response is not a Bluesky feed.");
      CollectedPost* last_new = nullptr;
      bool caught_up = false;
      for (const simdjson::dom::element item : feed) {
        // A repost is another's post, and a pinned one is out of order.
        if (item["reason"].error() == simdjson::SUCCESS) continue;
        auto post = read_post(item["post"], actor_);
        if (!post) continue;
        const bool known = archive_.find(post->id) != nullptr;
        // The page's last post decides, as an imported one may be backdated.
        caught_up = known && post->time < std::time(nullptr) - kRefreshAge;
        CollectedPost& stored = archive_.put(std::move(*post));
        if (!known) last_new = &stored;
      }
      cursor = text_at(page, "/cursor");
      if (caught_up || !seen.insert(cursor).second) cursor.clear();
      if (last_new != nullptr && marker != nullptr) marker->resume.clear();
      if (last_new != nullptr) marker = last_new;
      if (marker != nullptr) marker->resume = cursor;
      if (cursor.empty()) return;
      if (last_new != nullptr || feed.size() == 0) --pages_left_;
      if (seen.size() > kMostPages) throw Error("the feed does not end.");
    }
  }

 private:
  Element fetch(const std::string& cursor) {
    const HttpResponse response =
        http_.get(cursor.empty() ? url_ : absl::StrCat(url_, "&cursor=", http_.escape(cursor)));
    const Element body = parser_.parse(response.body);
    if (response.status == 200) return body;
    throw Error(absl::StrCat("HTTP ", response.status, " ",
                             excerpt(text_at(body, "/error") + ": " + text_at(body, "/message")), "."));
  }

  HttpClient& http_;
  const std::string& actor_;
  Collection& archive_;
  std::size_t pages_left_;
  std::string url_;
  simdjson::dom::parser parser_;
};

}  // namespace

void collect_bluesky(HttpClient& http, const std::string& service, const std::string& actor, std::size_t limit,
                     Collection& archive) {
  const std::vector<CollectedPost*> unfinished = archive.unfinished(actor);
  Pager pager(http, service, actor, limit, archive);
  pager.fetch_from(nullptr);
  for (CollectedPost* marker : unfinished) pager.fetch_from(marker);
}

}  // namespace portent
