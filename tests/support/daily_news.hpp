#pragma once

#include <absl/strings/str_cat.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "core/zone.hpp"
#include "support/scratch.hpp"

namespace portent {

/// News that comes in by the day, from 2021-01-01 on. Every nineteenth day has a zebra, and two days later a walrus.
class DailyNews : public testing::Test {
 protected:
  static std::string date(int day) { return iso_time(1'609'459'200 + day * kDay).substr(0, 10); }

  /// Days [first, end), as a file.
  static std::string news(int first, int end, int shares = 2, bool has_walrus = true) {
    std::string rows = "time,text,shares\n";
    for (int day = first; day < end; ++day) {
      const auto post = [&](const std::string& text) {
        absl::StrAppend(&rows, date(day), "T09:00,", text, ",", shares + day % 3, "\n");
      };
      post(absl::StrCat("Police arrest man in case ", day));
      post(absl::StrCat("Court jails driver over crash ", day));
      if (day % 19 == 5) post("Zebra <b> & foal escape from zoo");
      if (day % 19 == 7 && has_walrus) post("Walrus spotted in harbour");
      if (day % 13 == 2) post("Earthquake hits Japan");
      if (day % 13 == 4) post("Microsoft sues Google");
    }
    return rows;
  }

  std::string output_of(const std::string& command) const {
    const auto result = scratch_.shell(command);
    EXPECT_EQ(result.status, 0) << command << "\n" << result.err;
    return result.out;
  }
  nlohmann::json json_of(const std::string& command) const {
    return nlohmann::json::parse(output_of(command + " --json"));
  }

  Scratch scratch_;
};

}  // namespace portent
