#include "collect/http.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <curl/curl.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>
#include <thread>

namespace portent {
namespace {

constexpr int kAttempts = 4;
constexpr long kLongestWait = 300;  // Bluesky counts requests over five minutes.
constexpr std::array<long, 6> kPassingStatuses{408, 429, 500, 502, 503, 504};
constexpr std::array kDropped{CURLE_GOT_NOTHING, CURLE_RECV_ERROR,   CURLE_SEND_ERROR,       CURLE_PARTIAL_FILE,
                              CURLE_HTTP2,       CURLE_HTTP2_STREAM, CURLE_SSL_CONNECT_ERROR};

std::string charset_of(std::string_view content_type) {
  const std::vector<std::string> words =
      absl::StrSplit(absl::AsciiStrToLower(content_type), absl::ByAnyChar("; =\"'"), absl::SkipEmpty());
  const auto key = std::ranges::find(words, "charset");
  return words.end() - key > 1 ? key[1] : "";
}

std::size_t receive(char* data, std::size_t, std::size_t size, void* body) {
  auto& text = *static_cast<std::string*>(body);
  if (text.size() + size > kMaxResponseBytes) return CURL_WRITEFUNC_ERROR;
  text.append(data, size);
  return size;
}

int should_abort(void* progress, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return static_cast<Progress*>(progress)->stopped() ? 1 : 0;
}

}  // namespace

HttpClient::HttpClient(long timeout_seconds, Progress& progress)
    : curl_(curl_easy_init(), curl_easy_cleanup), progress_(progress) {
  CURL* curl = curl_.get();
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 5L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, timeout_seconds);
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "portent/" PORTENT_VERSION);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, should_abort);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &progress);
}

std::string HttpClient::escape(std::string_view text) const {
  return std::unique_ptr<char, void (*)(void*)>(
             curl_easy_escape(curl_.get(), text.data(), static_cast<int>(text.size())), curl_free)
      .get();
}

std::optional<HttpResponse> HttpClient::get_once(const std::string& url, bool is_last_try) {
  HttpResponse response;
  curl_easy_setopt(curl_.get(), CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl_.get(), CURLOPT_WRITEDATA, &response.body);
  const CURLcode result = curl_easy_perform(curl_.get());
  progress_.advance(0);
  if (result == CURLE_WRITE_ERROR) throw Error("the response is larger than the limit of 16 MiB.");
  if (!is_last_try && std::ranges::find(kDropped, result) != kDropped.end()) return std::nullopt;
  if (result != CURLE_OK) throw Error(std::string(curl_easy_strerror(result)) + ".");
  curl_easy_getinfo(curl_.get(), CURLINFO_RESPONSE_CODE, &response.status);
  const char* type = nullptr;
  curl_easy_getinfo(curl_.get(), CURLINFO_CONTENT_TYPE, &type);
  if (type != nullptr) response.charset = charset_of(type);
  return response;
}

long HttpClient::seconds_to_wait(int attempt) const {
  curl_off_t retry_after = 0;
  curl_easy_getinfo(curl_.get(), CURLINFO_RETRY_AFTER, &retry_after);
  if (retry_after > 0) return retry_after;
  long status = 0;
  long reset = 0;
  curl_header* header = nullptr;
  curl_easy_getinfo(curl_.get(), CURLINFO_RESPONSE_CODE, &status);
  if (status == 429 && curl_easy_header(curl_.get(), "RateLimit-Reset", 0, CURLH_HEADER, -1, &header) == CURLHE_OK &&
      absl::SimpleAtoi(header->value, &reset)) {
    // The IETF's draft means seconds from now; Bluesky gives a time.
    return std::max(1L, reset > 1'000'000'000 ? reset - std::time(nullptr) : reset);
  }
  return 1L << (attempt - 1);
}

HttpResponse HttpClient::get(const std::string& url) {
  for (int attempt = 1;; ++attempt) {
    std::optional<HttpResponse> response = get_once(url, attempt == kAttempts);
    if (response &&
        (attempt == kAttempts || std::ranges::find(kPassingStatuses, response->status) == kPassingStatuses.end()))
      return std::move(*response);
    const long wait = seconds_to_wait(attempt);
    if (wait > kLongestWait)
      throw Error("the server asks for a pause of " + std::to_string(wait) + " s. Collect again later.");
    for (long tenths = 0; tenths < 10 * wait; ++tenths) {
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
      progress_.advance(0);
    }
  }
}

}  // namespace portent
