#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "happenings/happenings.hpp"
#include "happenings/index_builder.hpp"
#include "happenings/plain_words.hpp"

namespace portent {

/// A few invented headlines, each on a day counted from 1 January 2021.
class News {
 public:
  struct Headline {
    int day;
    std::string_view text;
  };
  using Days = std::vector<int>;

  News(std::initializer_list<Headline> headlines) : index_(index_of(headlines)) {}

  const PostIndex& index() const { return index_; }

  std::vector<Happening> happenings(std::string_view event, Care care = Care::Close) const {
    std::vector<Happening> all = find_happenings(matchers_, describe_words(knowledge_, event).value(), {}, care);
    std::erase_if(all, [](const Happening& happening) { return happening.standing != Standing::Counted; });
    return all;
  }

  /// A triple may also be one of a run's events, and a quick count of it must then agree.
  Days days(std::string_view event) const {
    const Days days = days_of(happenings(event));
    if (!describe_words(knowledge_, event)->says_more()) {
      EXPECT_EQ(days_of(happenings(event, Care::Quick)), days) << event;
    }
    return days;
  }

 private:
  static constexpr Seconds kStart = 1'609'459'200;

  static Days days_of(const std::vector<Happening>& happenings) {
    Days days;
    days.reserve(happenings.size());
    for (const Happening& happening : happenings) days.push_back(static_cast<int>((happening.time - kStart) / kDay));
    return days;
  }

  PostIndex index_of(std::initializer_list<Headline> headlines) const {
    std::vector<std::string_view> texts;
    std::vector<Seconds> times;
    for (const auto& [day, text] : headlines) texts.push_back(text), times.push_back(kStart + day * kDay);
    return index_texts(knowledge_, texts, times);
  }

  Knowledge knowledge_;
  PostIndex index_;
  Matchers matchers_{knowledge_, index_};
};

}  // namespace portent
