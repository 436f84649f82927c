#include <absl/strings/str_cat.h>

#include "cli/commands.hpp"
#include "collect/collect.hpp"
#include "core/text.hpp"
#include "store/folder.hpp"
#include "store/output_check.hpp"

namespace portent {

void add_collect_command(CLI::App& app) {
  static std::vector<std::string> sources;
  static std::string archive;
  static CollectOptions options;
  Command(app, "collect", "Gather posts from Bluesky accounts and RSS or Atom feeds",
          {"portent collect npr.org https://feeds.bbci.co.uk/news/rss.xml -o news.jsonl",
           "portent collect sources.txt -o news.jsonl"})
      .option("source", sources, "SOURCE", "A Bluesky account, a feed's address, or a file that lists them")
      .option("-o,--output", archive, "FILE", "The .jsonl, .csv or .parquet archive to start or add to")
      .required()
      .option("--limit", options.limit, "N",
              "Posts of one account in one call; the next goes on from there (default: 10000)")
      .option("--timeout", options.timeout, "SECONDS", "For each request (default: 30)")
      .option("--date-order", options.date_order, "dmy|mdy|ymd",
              "What 03/04/2012 means in a feed that does not settle it")
      .option("--bluesky-service", options.bluesky_service, "URL",
              "Where to ask (default: " + options.bluesky_service + ")")
      .does([](Progress& progress) {
        check_output(archive);
        std::size_t failures = 0;
        collect(sources, archive, options, progress, [&](const SourceResult& result) {
          failures += result.failure.empty() ? 0 : 1;
          note(printable(absl::StrCat(result.source, ": ", counted(result.added, "new post"), ", ",
                                      with_commas(result.refreshed), " refreshed",
                                      result.failure.empty() ? "." : "; failed: " + result.failure)));
        });
        if (failures > 0) throw Error(counted(failures, "source") + " failed. What came from the others is saved.");
      });
}

}  // namespace portent
