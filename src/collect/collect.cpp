#include "collect/collect.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <algorithm>

#include "collect/address.hpp"
#include "collect/bluesky.hpp"
#include "collect/feed_items.hpp"
#include "files/bytes.hpp"

namespace portent {
namespace {

std::vector<std::string> expand_lists(const std::vector<std::string>& sources) {
  std::vector<std::string> all;
  for (const std::string& source : sources) {
    std::error_code ignored;
    const bool is_list = std::filesystem::is_regular_file(source, ignored) ||
                         (source.ends_with(".txt") && !absl::StrContains(source, "://"));
    if (!is_list) {
      all.push_back(source);
      continue;
    }
    const Bytes list = as_utf8(read_bytes(source), "");
    for (std::string_view line : absl::StrSplit(list.view, absl::ByAnyChar("\r\n"))) {
      line = absl::StripAsciiWhitespace(line.substr(0, line.find(" #")));
      if (!line.empty() && !line.starts_with('#')) all.emplace_back(line);
    }
  }
  return all;
}

/// The handle or DID in "npr.org", "@npr.org" or a profile's address; empty for anything else.
std::string bluesky_actor(std::string_view source) {
  if (absl::ConsumePrefix(&source, "https://bsky.app/profile/")) absl::ConsumeSuffix(&source, "/");
  absl::ConsumePrefix(&source, "@");
  if (source.starts_with("did:")) return std::string(source);
  const auto in_handle = [](char c) { return absl::ascii_isalnum(c) || c == '.' || c == '-'; };
  return absl::StrContains(source, '.') && std::ranges::all_of(source, in_handle) ? absl::AsciiStrToLower(source) : "";
}

}  // namespace

void collect(const std::vector<std::string>& sources, const std::filesystem::path& path, const CollectOptions& options,
             Progress& progress, const std::function<void(const SourceResult&)>& report) {
  if (options.limit < 1 || options.timeout < 1) throw UsageError("--limit and --timeout must be 1 or more.");
  const DateOrder order = parse_date_order(options.date_order);
  const std::vector<std::string> all = expand_lists(sources);
  Collection archive(path);
  HttpClient http(options.timeout, progress);
  progress.begin("Collecting", all.size());
  for (const std::string& source : all) {
    SourceResult result{PublicAddress(source).text(), archive.size(), archive.refreshed()};
    try {
      if (const std::string actor = bluesky_actor(source); !actor.empty()) {
        collect_bluesky(http, std::string(absl::StripSuffix(options.bluesky_service, "/")), actor, options.limit,
                        archive);
      } else if (source.starts_with("http://") || source.starts_with("https://")) {
        collect_feed(http, source, order, archive);
      } else {
        throw Error("this is neither a Bluesky account, such as npr.org, nor a feed's address starting with https://.");
      }
    } catch (const Error& error) {
      result.failure = error.what();
    }
    result.added = archive.size() - result.added;
    result.refreshed = archive.refreshed() - result.refreshed;
    if (archive.size() > 0) archive.save();
    report(result);
    progress.advance(1);
  }
}

}  // namespace portent
