#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "ingest/read_records.hpp"
#include "support/scratch.hpp"

namespace portent {

constexpr Seconds kMorning = 1'331'629'500;  // 2012-03-13 09:05 UTC

using Texts = std::vector<std::string_view>;

/// For tests that write a file and read it as a command would.
class Input : public testing::Test {
 protected:
  Records read(const std::string& content, const std::string& name = "in.csv", Need need = Need::Archive) {
    return read_records({{scratch.put(name, content)}}, options, need);
  }
  std::string failure(const std::string& content, const std::string& name = "in.csv") {
    return error_of([&] { read(content, name); });
  }
  /// The times read, in UTC and parted by spaces, without a time of day at midnight.
  static std::string times(const Records& records) {
    std::string text;
    for (const Seconds time : records.time)
      text += (text.empty() ? "" : " ") + iso_time(time).substr(0, time % kDay == 0 ? 10 : 19);
    return text;
  }
  static std::string rows(int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += "2016-03-" + std::to_string(10 + i % 20) + ",Dog bites man\n";
    return text;
  }

  Scratch scratch;
  InputOptions options;
};

}  // namespace portent
