#include "explorer/watch_feed.hpp"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "core/stable_hash.hpp"
#include "core/text.hpp"
#include "explorer/markup.hpp"
#include "files/output_file.hpp"
#include "store/output_check.hpp"

namespace portent {
namespace {

constexpr std::size_t kMostFeedEntries = 200;

/// XML has no way to write control characters, U+FFFE or U+FFFF.
std::string xml_text(std::string_view text) {
  return escaped(absl::StrReplaceAll(printable(text), {{"\xEF\xBF\xBE", " "}, {"\xEF\xBF\xBF", " "}}));
}

std::string feed_id(std::string_view name) {
  StableHash hash;
  hash.add(name);
  return absl::StrCat("<id>urn:portent:", absl::Hex(hash.value()), "</id>");
}

std::string feed_time(Seconds time) { return absl::StrCat("<updated>", iso_time(time).substr(0, 19), "Z</updated>"); }

std::string feed_entry(const WatchScore& score, const Alert& alert) {
  // The reason may name a file.
  const std::string_view text = alert.kind == "failure" ? score.record : alert.text;
  std::string content = absl::StrCat(xml_text(text), "\n");
  std::string links;
  for (const Post& post : alert.posts) {
    absl::StrAppend(&content, "“", xml_text(post.text), "”\n");
    if (post.link.starts_with("https://") || post.link.starts_with("http://"))
      absl::StrAppend(&links, "<link rel=\"", links.empty() ? "alternate" : "related", "\" href=\"",
                      xml_text(post.link), "\"/>\n");
  }
  return absl::StrCat("<entry>\n", feed_id(absl::StrCat(score.number, score.claim, score.named, alert.id)),
                      "\n<title type=\"text\">", xml_text(text), "</title>\n", feed_time(alert.time),
                      "\n<category term=\"", alert.kind, "\"/>\n", links, "<content type=\"text\">", content,
                      "Claim: ", xml_text(score.claim), "</content>\n</entry>\n");
}

}  // namespace

std::string watch_feed(const Study& study, std::span<const WatchScore> scores) {
  std::vector<std::pair<const WatchScore*, const Alert*>> entries;
  for (const WatchScore& score : scores) {
    for (const Alert& alert : score.alerts) entries.emplace_back(&score, &alert);
  }
  std::ranges::stable_sort(entries, std::greater(), [](const auto& entry) { return entry.second->time; });
  entries.resize(std::min(entries.size(), kMostFeedEntries));
  const std::filesystem::path folder = std::filesystem::canonical(study.folder());
  std::string feed = absl::StrCat(
      "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<feed xmlns=\"http://www.w3.org/2005/Atom\">\n",
      feed_id(folder.string()), "\n<title>Claims watched by Portent</title>\n",
      feed_time(entries.empty() ? 0 : entries[0].second->time), "\n<author><name>Portent</name></author>\n");
  for (const auto& [score, alert] : entries) feed += feed_entry(*score, *alert);
  return feed + "</feed>\n";
}

void write_watch_feed(const std::filesystem::path& path, const Study& study, std::span<const WatchScore> scores) {
  check_output(path, {study.folder()});
  write_file(path, watch_feed(study, scores));
}

}  // namespace portent
