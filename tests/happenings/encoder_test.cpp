#include "happenings/encoder.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <random>

#include "happenings/understudy.hpp"
#include "happenings/word_pieces.hpp"

namespace portent {
namespace {

std::vector<Passage> random_passages() {
  std::mt19937 random(1);
  std::vector<Passage> passages;
  for (const std::size_t size : {std::size_t{1}, std::size_t{7}, std::size_t{17}, kMostTokens}) {
    Passage& passage = passages.emplace_back(size);
    for (EncoderToken& token : passage)
      token = {static_cast<PieceId>(1000 + random() % 29'000), {0, 2, 19, 27, 61, 69, 93, 101}};
  }
  return passages;
}

TEST(Encoder, APassagesOddsDoNotDependOnThoseReadWithIt) {
  const std::vector<Passage> passages = random_passages();
  const std::vector<ReportOdds> together = encode(passages);
  for (std::size_t i = 0; i < passages.size(); ++i) EXPECT_EQ(encode({&passages[i], 1})[0], together[i]);
}

TEST(Encoder, EveryInstructionSetGivesNearlyTheSameOdds) {
  const std::vector<Passage> passages = random_passages();
  const std::vector<ReportOdds> best = encode(passages);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    const std::vector<ReportOdds> own = encode(passages);
    for (std::size_t i = 0; i < passages.size(); ++i)
      EXPECT_NEAR(own[i][0], best[i][0], 0.3) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(WordPieces, AreCutGreedilyAndMarksStandAlone) {
  const auto pieces = [](std::initializer_list<std::string_view> names) {
    std::vector<PieceId> ids;
    for (const std::string_view name : names) ids.push_back(find_piece(name).value());
    return ids;
  };
  EXPECT_EQ(split_into_pieces("embeddings"), pieces({"em", "##bed", "##ding", "##s"}));
  EXPECT_EQ(split_into_pieces("u.s."), pieces({"u", ".", "s", "."}));
  EXPECT_EQ(split_into_pieces("\U0001F600"), pieces({"[UNK]"}));
}

TEST(Understudy, LearnsWhichTraitTheReaderGoesBy) {
  const std::array<std::uint32_t, 2> told{1, 3}, denied{2, 3};
  std::vector<Understudy::Lesson> lessons;
  for (int i = 0; i < 20; ++i) {
    lessons.push_back({{.traits = told}, {0.95F, 0}});
    lessons.push_back({{.traits = denied}, {0.02F, 0}});
  }
  const Understudy understudy(lessons);
  EXPECT_NEAR(understudy.guess({.traits = told})[0], 0.95, 0.1);
  EXPECT_NEAR(understudy.guess({.traits = denied})[0], 0.02, 0.1);
}

}  // namespace
}  // namespace portent
