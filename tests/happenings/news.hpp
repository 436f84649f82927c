#pragma once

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

  std::vector<Happening> happenings(std::string_view event) const {
    std::vector<Happening> all = find_happenings(matchers_, describe_words(knowledge_, event).value(), {}, care_);
    std::erase_if(all, [](const Happening& happening) { return happening.standing != Standing::Counted; });
    return all;
  }

  Days days(std::string_view event) const {
    Days days;
    for (const Happening& happening : happenings(event))
      days.push_back(static_cast<int>((happening.time - kStart) / kDay));
    return days;
  }

 private:
  static constexpr Seconds kStart = 1'609'459'200;

  PostIndex index_of(std::initializer_list<Headline> headlines) const {
    std::vector<std::string_view> texts;
    std::vector<Seconds> times;
    for (const auto& [day, text] : headlines) texts.push_back(text), times.push_back(kStart + day * kDay);
    return index_texts(knowledge_, texts, times);
  }

  Care care_ = Care::Close;
  Knowledge knowledge_;
  PostIndex index_;
  Matchers matchers_{knowledge_, index_};
};

}  // namespace portent
