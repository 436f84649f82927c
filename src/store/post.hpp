#pragma once

#include <string>
#include <string_view>

#include "core/ids.hpp"
#include "core/stable_hash.hpp"
#include "tables/frame.hpp"

namespace portent {

/// Names a post in every run that reads it, where a PostId is its row in one. Never negative.
using PostKey = std::int64_t;

/// From the post alone. Its weight grows as it is shared, and its source may be the name of a file, so neither counts.
/// `copies` is the number of earlier posts with the same time, text and link.
inline PostKey post_key(Seconds time, std::string_view text, std::string_view link, std::uint32_t copies = 0) {
  StableHash hash;
  hash.add_number(static_cast<std::uint64_t>(time));
  hash.add_number(text.size());
  hash.add(text);
  hash.add(link);
  if (copies > 0) hash.add_number(copies);
  return static_cast<PostKey>(hash.value() >> 1);
}

/// A row of the study's posts.
struct Post {
  PostKey key = 0;
  Seconds time = 0;
  std::string text;
  double weight = 0;
  std::string source;
  std::string link;
};

/// In a table of posts, whose times are instants or plain integers.
inline Seconds time_at(const Frame& posts, std::size_t row) {
  const auto& times = posts.column("time").values;
  return std::holds_alternative<Instants>(times) ? std::get<Instants>(times)[row] : std::get<Integers>(times)[row];
}

}  // namespace portent
