#include "pipeline/cluster.hpp"

#include <gtest/gtest.h>

#include "explorer/report.hpp"
#include "extract/packed_reading.hpp"
#include "extract/tagger.hpp"
#include "support/scratch.hpp"
#include "tables/frame_writer.hpp"

namespace portent {
namespace {

TEST(Cluster, APostInTwoFilesCountsOnce) {
  const Scratch scratch;
  Progress progress;
  scratch.put("news/a.csv", "time,text\n2021-03-01,Mayor resigns\n2021-03-02,Acme sues Globex\n");
  scratch.put("news/b.csv", "time,text\n2021-03-02,Acme sues Globex\n2021-03-03,Storm hits coast\n");
  const SpreadExtraction job{{scratch.path("news")}, {}, scratch.path()};
  ASSERT_EQ(job.plan(), 1);
  ASSERT_TRUE(job.survey(0, progress));
  job.extract(0, progress);
  EXPECT_EQ(job.summary().counts.posts, 3);
  EXPECT_EQ(job.summary().repeated(), 1);
}

TEST(Cluster, LaterStepsTakeTheSurveysReadingsAndDoNotTagAgain) {
  const Scratch scratch;
  Progress progress;
  const std::string news =
      scratch.put("news.csv", "time,text\n2021-03-01,Mayor resigns\n2021-03-02,Acme sues Globex\n");
  const SpreadExtraction job{{news}, {}, scratch.path()};
  ASSERT_EQ(job.plan(), 1);
  ASSERT_TRUE(job.survey(0, progress));

  // Only a step that uses the stored readings will find the mayor's resignation denied.
  Frame stored = ParquetFile(scratch.path("readings-0.parquet")).read();
  Reading reading;
  read_post("Mayor resigns", reading);
  reading.clauses.at(0).mode = Mode::Denied;
  std::string packed;
  pack_reading(reading, "Mayor resigns", packed);
  Strings changed;
  changed.push_back(packed);
  changed.push_back(stored.get<Strings>("reading")[1]);
  stored.remove("reading");
  stored.add("reading", changed);
  write_frame(scratch.path("readings-0.parquet"), stored);

  job.extract(0, progress);
  EXPECT_EQ(job.summary().counts.not_happened, 1);
  portent::Run run({}, scratch.path("study"));
  job.add_to(run, progress);
  const Study study = run.finish(mine_all_pairs(run.prepare(progress), progress), report_html, progress);
  EXPECT_EQ(study.manifest().intake.counts.not_happened, 1);
  EXPECT_EQ(study.posts().readings(std::vector<PostId>{0}).at(0).clauses.at(0).mode, Mode::Denied);
}

}  // namespace
}  // namespace portent
