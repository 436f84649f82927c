#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace portent {

/// What lies past this in a post is not read. It keeps a token's index within 16 bits.
inline constexpr std::size_t kMaxBytesRead = 60'000;

/// Whether a wire labels the post as a filing, a calendar or an advertisement.
bool is_notice(std::string_view post);

/// Writes what a post says to `text`: valid UTF-8 with single spaces and plain quotes, HTML entities decoded, and
/// without links, emoji, tickers, wire labels, credits and the marks of tweets.
void clean_post(std::string_view post, std::string& text);

}  // namespace portent
