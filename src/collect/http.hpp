#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "core/progress.hpp"

namespace portent {

constexpr std::size_t kMaxResponseBytes = std::size_t{16} << 20;

struct HttpResponse {
  long status = 0;
  std::string body;
};

/// Fetches over http and https only, keeping connections open between requests.
class HttpClient {
 public:
  HttpClient(long timeout_seconds, Progress& progress);

  /// Waits and tries again where the server is busy or limits the rate. Throws where no response comes.
  HttpResponse get(const std::string& url);
  std::string escape(std::string_view text) const;

 private:
  HttpResponse get_once(const std::string& url);
  long seconds_to_wait(int attempt) const;

  std::shared_ptr<void> curl_;
  Progress& progress_;
};

}  // namespace portent
