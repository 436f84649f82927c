#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/progress.hpp"

namespace portent {

struct CollectOptions {
  std::string bluesky_service = "https://public.api.bsky.app";
  std::int64_t limit = 10'000;  ///< Posts of one account in one call.
  std::int64_t timeout = 30;    ///< Seconds for one request.
  std::string date_order;       ///< For feeds whose dates do not settle it.
};

struct SourceResult {
  std::string source;  ///< Without any password or token.
  std::size_t added = 0;
  std::size_t refreshed = 0;
  std::string failure;  ///< Empty if there was none.
};

/// `portent collect`. A source is a Bluesky account, a feed's address, or a file that lists such, one a line.
/// The archive is saved after each source, and then `report` is called.
void collect(const std::vector<std::string>& sources, const std::filesystem::path& archive,
             const CollectOptions& options, Progress& progress, const std::function<void(const SourceResult&)>& report);

}  // namespace portent
