#include "extract/readings.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <tuple>

#include "extract/packed_reading.hpp"
#include "extract/tagger.hpp"
#include "files/bytes.hpp"
#include "support/scratch.hpp"

namespace portent {
namespace {

std::vector<std::int64_t> fields_of(const Reading& reading) {
  std::vector<std::int64_t> fields;
  for (const auto& [begin, end, tag, name, starts_name] : reading.tokens)
    fields.insert(fields.end(), {begin, end, static_cast<int>(tag), static_cast<int>(name), starts_name});
  for (const Clause& clause : reading.clauses) {
    for (const auto& phrase : {clause.subject, clause.object}) {
      if (phrase) fields.insert(fields.end(), {phrase->first, phrase->last, phrase->head});
      fields.push_back(-1);
    }
    fields.insert(fields.end(),
                  {clause.verb, clause.particle.value_or(UINT16_MAX), clause.preposition.value_or(UINT16_MAX),
                   static_cast<int>(clause.mode), clause.passive, clause.takes_clause});
  }
  return fields;
}

std::string long_post() {
  std::string post = std::string(5000, 'x') + " ";
  for (int i = 0; i < 400; ++i) post += "Acme sues Globex in Paris. ";
  return post;
}

TEST(Readings, GiveBackWhatTheTaggerRead) {
  const std::string lengthy = long_post();
  const std::vector<std::string_view> texts{"Angela Merkel steps down",
                                            "UPDATE 2-Acme (NYSE: ACME) <b>files</b> for bankruptcy - Reuters",
                                            "",
                                            "Suárez &amp; Messi won’t be banned, FIFA says http://t.co/x",
                                            "bad \xff\xfe bytes",
                                            "Angela Merkel steps down",
                                            lengthy};
  Progress progress;
  const Readings readings(texts, progress);
  ASSERT_EQ(readings.size(), texts.size());
  EXPECT_EQ(progress.done(), texts.size());
  EXPECT_EQ(readings.distinct().size(), texts.size() - 1);
  Reading loaded;
  for (PostId post = 0; post < texts.size(); ++post) {
    Reading expected;
    read_post(texts[post], expected);
    readings.load(post, loaded);
    EXPECT_EQ(loaded.text, expected.text);
    EXPECT_EQ(fields_of(loaded), fields_of(expected)) << post;
    EXPECT_TRUE(is_utf8(readings.packed(post))) << post;
  }
  EXPECT_LT(readings.packed(0).size(), texts[0].size());
}

TEST(Readings, ATextThatIsRecalledIsNotTaggedAgain) {
  const std::vector<std::string_view> texts{"Acme sues Globex", "Mayor resigns", "Acme sues Globex"};
  Reading reading;
  read_post(texts[0], reading);
  reading.clauses.at(0).mode = Mode::Denied;
  std::string earlier;
  pack_reading(reading, texts[0], earlier);
  std::atomic<int> asked = 0;
  Progress progress;
  const Readings readings(texts, progress, [&](std::string_view text) {
    ++asked;
    return text == texts[0] ? std::string_view(earlier) : std::string_view();
  });
  EXPECT_EQ(asked, 2);
  readings.load(2, reading);
  EXPECT_EQ(reading.clauses.at(0).mode, Mode::Denied);
  readings.load(1, reading);
  EXPECT_EQ(reading.word(reading.clauses.at(0).verb), "resigns");
}

TEST(Readings, ADamagedOneIsRefusedOrStaysWithinItsText) {
  const std::string_view post = "Acme &amp; Co files for bankruptcy";
  Reading reading;
  read_post(post, reading);
  std::string packed;
  pack_reading(reading, post, packed);
  EXPECT_HAS(error_of([&] { unpack_reading(packed.substr(0, packed.size() - 1), post, reading); }), "damaged");
  for (std::size_t i = 0; i < packed.size(); ++i) {
    for (const char other : {'\0', ' ', '/', '0', '9', 'o', '\xff'}) {
      std::string changed = packed;
      changed[i] = other;
      if (error_of([&] { unpack_reading(changed, post, reading); }) != "no error") continue;
      for (const Token& token : reading.tokens) EXPECT_LE(token.end, reading.text.size());
      for (const Clause& clause : reading.clauses) EXPECT_LT(clause.verb, reading.tokens.size());
    }
  }
}

}  // namespace
}  // namespace portent
