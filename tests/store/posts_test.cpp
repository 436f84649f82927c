#include "store/posts.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "explorer/report.hpp"
#include "pipeline/run.hpp"
#include "query/explain.hpp"
#include "support/scratch.hpp"

namespace portent {
namespace {

constexpr const char* kNews =
    "time,text,shares\n"
    "2021-03-01,Ten things to do this weekend,1\n"
    "2021-03-01,Mayor resigns,2\n"
    "2021-03-01,Mayor resigns,2\n"
    "2021-03-02,Mayor resigns,3\n"
    "2021-03-03,UPDATE 1-Earthquake hits Japan,4\n";

class StoredPosts : public testing::Test {
 protected:
  Study run(const std::vector<std::string>& files, const Options& options = {}) {
    return run_study(file_sources(files), options, scratch.path("study"), report_html, progress);
  }

  static std::vector<Post> all_posts(const Study& study) {
    std::vector<PostId> rows(study.posts().size());
    std::iota(rows.begin(), rows.end(), 0);
    return study.posts().fetch(rows);
  }

  static std::set<PostKey> keys_of(const Study& study) {
    std::set<PostKey> keys;
    for (const Post& post : all_posts(study)) keys.insert(post.key);
    return keys;
  }

  Scratch scratch;
  Progress progress;
  std::string news = scratch.put("news.csv", kNews);
};

TEST_F(StoredPosts, AreAllThereWithTheirReadingsAndThenComeASeriesMoves) {
  const std::string prices = scratch.put("dow.csv", "time,close\n2021-03-01,100\n2021-03-02,90\n");
  run({news}, {.series = {"Dow=" + prices}});
  const Study study(scratch.path("study"));
  const std::vector<Post> posts = all_posts(study);
  ASSERT_EQ(posts.size(), 6);
  EXPECT_EQ(posts[0].text, "Ten things to do this weekend");
  EXPECT_HAS(posts[5].text, "Dow falls");
  const std::vector<Reading> readings = study.posts().readings(std::vector<PostId>{2, 4});
  EXPECT_EQ(readings.at(0).text, "Mayor resigns");
  EXPECT_EQ(readings.at(1).text, "Earthquake hits Japan");
  EXPECT_EQ(readings[1].word(readings[1].clauses.at(0).verb), "hits");
  EXPECT_EQ(explain(study, {"mayor resigns", "an earthquake hits Japan"}).occurrences.at(0).consequent.posts.at(0).key,
            posts[4].key);
}

TEST_F(StoredPosts, KeepTheirKeysWhenOthersAreAddedAndWeightsChange) {
  const Study first = run({news});
  EXPECT_EQ(keys_of(first).size(), first.posts().size());
  std::string shared = kNews;
  shared.replace(shared.rfind(",4"), 2, ",400");
  const Study second =
      run({scratch.put("before.csv", "time,text\n2021-02-27,Police arrest mayor\n"), scratch.put("news.csv", shared)});
  EXPECT_EQ(keys_of(second).size(), keys_of(first).size() + 1);
  EXPECT_TRUE(std::ranges::includes(keys_of(second), keys_of(first)));
}

TEST_F(StoredPosts, AreFetchedAcrossTheGroupsOfALargeFile) {
  PostWriter writer(scratch.path(), false);
  for (int i = 0; i < 20'000; ++i) writer.add({i, std::to_string(i), 1, "", ""});
  writer.finish();
  const std::vector<PostId> rows{0, 2047, 2048, 16'383, 16'384, 19'999};
  const std::vector<Post> posts = Posts(scratch.path(), {}).fetch(rows);
  for (std::size_t i = 0; i < rows.size(); ++i) EXPECT_EQ(posts.at(i).text, std::to_string(rows[i]));
}

TEST_F(StoredPosts, AStudyOfEventsSaysThatItLacksThem) {
  const Study study = run({scratch.put("events.csv", "time,event\n1,a\n2,b\n")});
  EXPECT_HAS(error_of([&] { study.posts().require_all("a search"); }), "made from events");
}

TEST_F(StoredPosts, TheManifestReadsBackAsItWasWritten) {
  const Study made = run({news}, {.min_sup = 1, .timezone = "Asia/Tokyo"});
  EXPECT_EQ(dump(manifest_json(Study(scratch.path("study")).manifest()), 2) + "\n", scratch.get("study/study.json"));
  EXPECT_EQ(dump(manifest_json(made.manifest()), 2) + "\n", scratch.get("study/study.json"));
}

}  // namespace
}  // namespace portent
