// Writes the demo's archive: three years of invented headlines, with one planted link and one chance "curse".
//
//   make_demo STORIES.tsv OUT.csv [SEED]

#include <absl/strings/str_split.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "core/zone.hpp"
#include "files/bytes.hpp"
#include "tables/frame_writer.hpp"

namespace portent {
namespace {

constexpr Seconds kStart = 1'609'459'200;  // 2021-01-01
constexpr int kDays = 1095;
/// Every story but the link is independent. With this seed the goals happen to look like a curse; with most they do
/// not.
constexpr unsigned kSeed = 1;

using Fields = std::vector<std::string>;

struct Post {
  Seconds time;
  std::string headline;
  std::int64_t shares;
};

class Newsroom {
 public:
  explicit Newsroom(unsigned seed) : random_(seed) {}

  void add_list(const Fields& row) { lists_[row[1]] = {row.begin() + 2, row.end()}; }

  void add_story(const Fields& row) {
    for (int day = 0; day < kDays; ++day) {
      const bool weekend = (day + 4) % 7 >= 5;
      if (uniform() >= std::stod(row[1]) / 365 * (weekend ? 0.6 : 1.16)) continue;
      publish(day, row[3], std::stod(row[2]));
      if (row[0] == "link" && uniform() < 0.8)
        publish(day + 1 + static_cast<int>(random_() % 3), row[4], std::stod(row[2]));
    }
  }

  Frame archive() {
    std::ranges::stable_sort(posts_, {}, &Post::time);
    Frame frame;
    frame.add<Instants>("time", posts_, &Post::time);
    frame.add<Strings>("headline", posts_, &Post::headline);
    frame.add<Integers>("shares", posts_, &Post::shares);
    frame.add<Strings>("source", posts_, [](const Post&) { return "fiction"; });
    return frame;
  }

 private:
  // The standard's distributions differ between libraries; its engine does not.
  double uniform() { return static_cast<double>(random_()) / 4294967296.0; }
  std::string pick(const Fields& choices) { return choices[random_() % choices.size()]; }

  std::string fill(std::string text) {
    for (std::size_t open = 0; (open = text.find('{')) != std::string::npos;) {
      const std::string list = text.substr(open + 1, text.find('}') - open - 1);
      const std::string word = list == "name" ? "{first} {stem}{ending}" : pick(lists_.at(list));
      // A team does not beat itself.
      if (list == "name" || text.find(word) == std::string::npos) text.replace(open, list.size() + 2, word);
    }
    return text;
  }

  void publish(int day, const std::string& wordings, double shares) {
    posts_.push_back({kStart + day * kDay + 6 * kHour + static_cast<Seconds>(random_() % 960) * 60,
                      fill(pick(absl::StrSplit(wordings, '|'))), std::llround(shares * std::exp(2 * uniform() - 1))});
  }

  std::mt19937 random_;
  std::map<std::string, Fields> lists_;
  std::vector<Post> posts_;
};

}  // namespace
}  // namespace portent

int main(int argc, char** argv) {
  using namespace portent;
  if (argc < 3) return 2;
  Newsroom newsroom(argc > 3 ? std::stoul(argv[3]) : kSeed);
  const Bytes stories = read_bytes(argv[1]);
  std::vector<Fields> rows;
  for (const std::string_view line : absl::StrSplit(stories.view, '\n', absl::SkipEmpty()))
    rows.emplace_back(absl::StrSplit(line, '\t'));
  for (const Fields& row : rows) {
    if (row[0] == "list") newsroom.add_list(row);
  }
  for (const Fields& row : rows) {
    if (row[0] == "story" || row[0] == "link") newsroom.add_story(row);
  }
  write_frame(argv[2], newsroom.archive());
}
