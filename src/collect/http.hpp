#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/progress.hpp"

namespace portent {

constexpr std::size_t kMaxResponseBytes = std::size_t{16} << 20;

struct HttpResponse {
  long status = 0;
  std::string body;
  std::string charset;  ///< From Content-Type, if it has one.
};

/// Fetches over http and https only, keeping connections open between requests.
class HttpClient {
 public:
  HttpClient(long timeout_seconds, Progress& progress);

  /// Waits and tries again where the server is busy, limits the rate, or drops the connection. Throws where no response
  /// comes.
  HttpResponse get(const std::string& url);
  std::string escape(std::string_view text) const;

 private:
  /// Nothing if the connection was dropped, unless this `is_last_try`.
  std::optional<HttpResponse> get_once(const std::string& url, bool is_last_try);
  long seconds_to_wait(int attempt) const;

  std::shared_ptr<void> curl_;
  Progress& progress_;
};

}  // namespace portent
