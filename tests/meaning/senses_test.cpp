#include "meaning/senses.hpp"

#include <gtest/gtest.h>

#include <set>

#include "support/headlines.hpp"

namespace portent {
namespace {

/// The tellable events that a headline states, and those that they imply.
std::set<std::string> told_by(std::string_view headline) {
  const Knowledge knowledge;
  const Draft draft = draft_of(knowledge, {{headline}});
  const Statements statements = link_statements(knowledge, draft, draft.sightings);
  std::set<std::string> names;
  for (const Statement& row : statements.rows) {
    if (!row.tellable || row.mode != Mode::Happened) continue;
    const Event event = statements.vocabulary.event(row.triple);
    names.insert(event_name(event));
    for (const Event& implied : implied_events(knowledge, event.subject, event.verb, event.object))
      names.insert(event_name(implied));
  }
  return names;
}

void expect_told(const std::vector<std::pair<std::string, std::set<std::string>>>& cases) {
  for (const auto& [headline, names] : cases) EXPECT_EQ(told_by(headline), names) << headline;
}

bool is_covered(std::string_view general, std::string_view headline) {
  const Knowledge knowledge;
  return covers(knowledge, meanings_of(general, knowledge)[0], event_of(headline));
}

TEST(Senses, FiguresOfSpeechAreNotTellable) {
  for (const char* headline :
       {"Senate kills tax bill", "Adele scores six albums", "Obama wins respect", "Strong dollar hits profit",
        "Minister draws criticism", "Talks hit wall", "Bank falls victim to fraud", "Nokia loses momentum"})
    EXPECT_EQ(told_by(headline), std::set<std::string>{}) << headline;
}

TEST(Senses, AnEventBringsThoseThatItImplies) {
  expect_told({{"Federer beats Nadal", {"Roger Federer|beat|Rafael Nadal", "Roger Federer|win|", "Rafael Nadal|lose|"}},
               {"Quake kills 40", {"earthquake|kill|person", "earthquake|strike|"}},
               {"Gunman kills mayor", {"gunman|kill|mayor", "mayor|die|", "gunman|open fire|"}},
               {"Soldiers kill rebels", {"soldier|kill|rebel"}},
               {"Navy sinks tanker", {"navy|sink|tanker", "tanker|sink|"}},
               {"Plane crashes, killing nine", {"plane|crash|", "plane crash|kill|person"}}});
}

TEST(Senses, OldNewsAndUnfinishedContestsAreNotTheDaysEvents) {
  for (const char* headline :
       {"Mozart died on this day in 1791", "A year ago Trump was elected president", "Toyota recalled cars in 2002",
        "Two months after earthquake hit Japan", "Obama is winning", "Bowie has been dead for years",
        "Protesters demand minister resigns", "The day Kennedy was killed", "Federer once beat Nadal last year"})
    EXPECT_EQ(told_by(headline), std::set<std::string>{}) << headline;
  expect_told({{"David Bowie died of cancer on Sunday", {"David Bowie|die|"}},
               {"Texas executes man for murder in 1991", {"Texas|execute|man"}},
               {"Man jailed for murder in 1991", {"|sentence|man"}},
               {"Merkel is stepping down", {"Angela Merkel|resign|"}}});
}

TEST(Senses, AWordTakesItsSenseFromItsOwner) {
  expect_told({{"Toyota president resigns", {"executive|resign|"}},
               {"The vice president of Toyota resigns", {"executive|resign|"}},
               {"Facebook vice president of sales resigns", {"executive|resign|"}},
               {"France stages strikes against rebels", {"France|launch|air strike"}},
               {"Adele scoops six nominations", {"Adele|secure|nomination"}},
               {"Messi scores stunner", {"Lionel Messi|score|"}},
               {"Citigroup announces tender offer", {}},
               {"FIFA president resigns", {"official|resign|"}},
               {"Peru president resigns", {"president|resign|"}},
               {"Arsenal manager resigns", {"coach|resign|"}},
               {"Inflation rate rises", {"inflation|rise|"}},
               {"Rates rise", {"interest rate|rise|"}},
               {"Birth rate rises", {}},
               {"Nokia profit jumps", {"Nokia|report|higher profit"}},
               {"Nokia posts higher profit", {"Nokia|report|higher profit"}},
               {"Boeing wins tanker contract", {"Boeing|secure|contract"}},
               {"Iran says it shot down drone", {"Iran|shoot down|drone"}},
               {"Rooney cleared of assault", {"|acquit|Wayne Rooney"}},
               {"Rooney cleared for return", {}},
               {"Strike kills rebels", {"air strike|kill|rebel"}},
               {"Barclays fails to end lawsuit", {}},
               {"vemmarsh resigns", {"Vemmarsh|resign|"}}});
}

TEST(Senses, AnObjectIsDroppedOnlyWhereTheVerbSaysTheSameWithoutIt) {
  EXPECT_TRUE(is_covered("Argo|win|", "Argo wins Oscar"));
  EXPECT_TRUE(is_covered("Barack Obama|visit|", "Obama visits Kenya"));
  EXPECT_FALSE(is_covered("navy|sink|", "Navy sinks tanker"));
  EXPECT_FALSE(is_covered("Nokia|withdraw|", "Nokia withdraws forecast"));
}

TEST(Senses, CelebrityTakesInTheFamousOfEveryClass) {
  for (const char* headline : {"Steve Jobs dies", "Mandela dies", "Singer Tamsin Orrelby dies"})
    EXPECT_TRUE(is_covered("Celebrity|die|", headline)) << headline;
  for (const char* headline : {"Girl dies", "Student Tamsin Orrelby dies"})
    EXPECT_FALSE(is_covered("Celebrity|die|", headline)) << headline;
}

TEST(Senses, ANounThatOnlyNamesItsClassIsThatClass) {
  const Knowledge knowledge;
  EXPECT_EQ(restore_term(knowledge, "president", "President").name, "President");
  EXPECT_EQ(restore_term(knowledge, "musician", "MusicalArtist").name, "MusicalArtist");
  EXPECT_EQ(restore_term(knowledge, "footballer", "SoccerPlayer").name, "SoccerPlayer");
  EXPECT_EQ(restore_term(knowledge, "singer", "MusicalArtist").name, "singer");
  EXPECT_EQ(restore_term(knowledge, "person", "Person").name, "person");
}

}  // namespace
}  // namespace portent
