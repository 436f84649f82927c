#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <random>
#include <thread>

#include "extract/clean.hpp"
#include "extract/reading.hpp"
#include "extract/reading_faults.hpp"
#include "extract/tagger.hpp"

namespace portent {
namespace {

using Cases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

Reading read(std::string_view post) {
  Reading reading;
  read_post(post, reading);
  return reading;
}

/// The clauses of one mode as "subject/verb/object; ...", leaving out those whose complement is a clause.
std::string events(std::string_view post, Mode mode = Mode::Happened) {
  const Reading reading = read(post);
  const auto words = [&](const std::optional<Phrase>& phrase) {
    return phrase ? reading.words(phrase->first, phrase->last) : "";
  };
  std::vector<std::string> found;
  for (const Clause& clause : reading.clauses) {
    if (clause.mode != mode || clause.takes_clause) continue;
    std::string verb(reading.word(clause.verb));
    if (clause.particle) absl::StrAppend(&verb, " ", reading.word(*clause.particle));
    if (clause.preposition) absl::StrAppend(&verb, " (", reading.word(*clause.preposition), ")");
    found.push_back(absl::StrCat(words(clause.subject), "/", verb, "/", words(clause.object)));
  }
  return absl::StrJoin(found, "; ");
}

void expect_events(Cases cases) {
  for (const auto& [post, wanted] : cases) EXPECT_EQ(events(post), wanted) << post;
}

void expect_only(Mode mode, Cases cases) {
  for (const auto& [post, wanted] : cases) {
    EXPECT_EQ(events(post, mode), wanted) << post;
    EXPECT_EQ(events(post), "") << post;
  }
}

void expect_cleaned(Cases cases) {
  for (const auto& [post, wanted] : cases) EXPECT_EQ(read(post).text, wanted) << post;
}

TEST(Cleaning, DropsWireLabelsAndCredits) {
  expect_cleaned({{"UPDATE 2-Acme cuts jobs", "Acme cuts jobs"},
                  {"RPT-WRAPUP 11-US STOCKS-Dow slips", "Dow slips"},
                  {"Analysis: Acme cuts jobs (Reuters)", "Acme cuts jobs"},
                  {"Drones strike a port overnight - The Times of Malta", "Drones strike a port overnight"},
                  {"Drones strike a port overnight - Lakeside Sun-Times", "Drones strike a port overnight"},
                  {"Drones Strike a Port Overnight - The Oslo Herald", "Drones Strike a Port Overnight"},
                  {"Drones strike a port overnight - kxyz7.org", "Drones strike a port overnight"},
                  {"What You Missed Last Night - Fed Cuts Rates", "What You Missed Last Night - Fed Cuts Rates"},
                  {"Rock bands find their voices - again", "Rock bands find their voices - again"},
                  {"WATCH: Dog rescues owner | Daily Planet", "Dog rescues owner"},
                  {"Dog rescues owner - BBC News", "Dog rescues owner"},
                  {"Dog rescues owner – Example.com", "Dog rescues owner"},
                  {"Acme (Nasdaq: ACME) <ACME.O> <b>sues</b> Globex", "Acme sues Globex"},
                  {"A dam bursts in Peru. (AP via El-Diario) (Xinhua)", "A dam bursts in Peru."}});
}

TEST(Cleaning, KeepsWhatOnlyLooksLikeALabelOrACredit) {
  for (const auto* post :
       {"Live-streamed trial ends", "NATO-led force leaves", "Police: man held - again", "Acme buys Globex (for now)",
        "Shop moves to #2 spot", "Acme (update: sold) has x < 3 > y", "Q&A; with R&B star"}) {
    EXPECT_EQ(read(post).text, post);
  }
}

TEST(Cleaning, DecodesEntitiesAndPlainsTypography) {
  expect_cleaned({{"Acme &amp; Sons&#39; caf&eacute; &amp;quot;sold&#x22;", "Acme & Sons' café \"sold\""},
                  {" Mayor’s\t“plan”—dead… 🎉\n", "Mayor's \"plan\" - dead..."},
                  {"**Storm hits Florida**", "Storm hits Florida"},
                  {"Bad\xff byte &#xD800;&#99999999; &nosuch;", "Bad byte &nosuch;"}});
}

TEST(Cleaning, TurnsATweetIntoPlainText) {
  expect_cleaned({{"RT @desk: BREAKING: Quake hits #Japan http://t.example/a #quake #news", "Quake hits Japan"},
                  {".@JaneMcDoe wins #WorldCup via @desk", "Jane McDoe wins World Cup"},
                  {"Dam bursts. #flood", "Dam bursts."}});
}

TEST(Tokens, KeepAbbreviationsAndNumbersWholeAndSplitClitics) {
  const Reading reading = read("U.S. Gov. O'Neill's AT&T-led $2,500.75 bid won't be re-run by Zoë.");
  std::vector<std::string_view> words;
  words.reserve(reading.tokens.size());
  for (std::size_t i = 0; i < reading.tokens.size(); ++i) words.push_back(reading.word(i));
  EXPECT_EQ(absl::StrJoin(words, " "), "U.S. Gov. O'Neill 's AT&T - led $ 2,500.75 bid wo n't be re-run by Zoë .");
}

TEST(Tokens, CarryTagsAndKindsOfName) {
  const Reading reading = read("Swedish novelist Ilsabet Corvane visits Kenya");
  std::vector<Tag> tags;
  std::vector<NameKind> names;
  std::vector<bool> starts;
  for (const Token& token : reading.tokens) {
    tags.push_back(token.tag);
    names.push_back(token.name);
    starts.push_back(token.starts_name);
  }
  using enum Tag;
  EXPECT_EQ(tags, (std::vector{Adjective, Noun, ProperNoun, ProperNoun, Verb, ProperNoun}));
  EXPECT_EQ(names, (std::vector{NameKind::Nationality, NameKind::None, NameKind::Person, NameKind::Person,
                                NameKind::None, NameKind::Place}));
  EXPECT_EQ(starts, (std::vector{true, false, true, false, false, true}));
  EXPECT_EQ(reading.word(reading.clauses.at(0).subject->head), "Corvane");
}

TEST(Clauses, DoNotDependOnCapitals) {
  for (const auto* post : {"Central bank cuts rates as prices fall", "Central Bank Cuts Rates As Prices Fall",
                           "CENTRAL BANK CUTS RATES AS PRICES FALL", "central bank cuts rates as prices fall"}) {
    EXPECT_EQ(absl::AsciiStrToLower(events(post)), "central bank/cuts/rates; prices/fall/") << post;
  }
}

TEST(Clauses, TurnPassivesRound) {
  expect_events({{"Officer shot", "/shot/Officer"},
                 {"Veteran Named Police Chief", "/Named/Veteran"},
                 {"Bank fined $20 million over sales", "/fined/Bank"},
                 {"Army helicopter shot down by rebels", "rebels/shot down/Army helicopter"},
                 {"Two killed, five hurt in crash", "/killed/Two; /hurt/five"}});
  EXPECT_TRUE(read("Officer shot").clauses.at(0).passive);
}

TEST(Clauses, ComeOneToAConjunct) {
  expect_events({{"Norway and Chile sign pact", "Norway/sign/pact; Chile/sign/pact"},
                 {"Norway, Chile sign pact", "Norway/sign/pact; Chile/sign/pact"},
                 {"Acme sues Globex and Initech", "Acme/sues/Globex; Acme/sues/Initech"},
                 {"Acme cuts jobs, raises prices", "Acme/cuts/jobs; Acme/raises/prices"},
                 {"Mara Voss, first woman on Mars, has died at 82", "Mara Voss/died/"}});
}

TEST(Clauses, TakeParticlesPrepositionsAndStates) {
  expect_events({{"Mayor steps down as scandal grows", "Mayor/steps down/; scandal/grows/"},
                 {"Union calls the strike off", "Union/calls off/strike"},
                 {"Airline files for bankruptcy", "Airline/files (for)/bankruptcy"},
                 {"Poet Mara Voss dead at 82", "Poet Mara Voss/dead/"}});
}

TEST(Clauses, CountAReportedEvent) {
  expect_events({{"Peru says landslide kills 18", "landslide/kills/18"},
                 {"Landslide kills 18, officials say", "Landslide/kills/18"},
                 {"Acme says cuts 400 jobs", "Acme/cuts/400 jobs"}});
}

TEST(Clauses, ComeFromEverySentenceOfALongPost) {
  std::string post, wanted;
  for (int i = 0; i < 30; ++i) {
    post += "A storm hit the coast on Monday. Three people were killed. The governor will visit on Friday. ";
    absl::StrAppend(&wanted, i > 0 ? "; " : "", "storm/hit/coast; /killed/Three people");
  }
  EXPECT_EQ(events(post), wanted);
}

TEST(Modes, PlansPossibilitiesAndQuestionsHaveNotHappened) {
  expect_only(Mode::Possible, {{"Acme to buy Globex", "Acme/buy/Globex"},
                               {"Acme may buy Globex", "Acme/buy/Globex"},
                               {"Acme is expected to buy Globex", "Acme/buy/Globex"},
                               {"Acme to cut jobs, close plants", "Acme/cut/jobs; Acme/close/plants"},
                               {"Mayor could be arrested", "/arrested/Mayor"},
                               {"Did Acme buy Globex?", "Acme/buy/Globex"},
                               {"Acme buys Globex?", "Acme/buys/Globex"},
                               {"Analysts fear Greece leaves euro", "Greece/leaves/euro"},
                               {"If Greece leaves the euro, banks collapse", "Greece/leaves/euro; banks/collapse/"}});
}

TEST(Modes, NegationsHaveNotHappened) {
  expect_only(Mode::Denied, {{"Acme did not buy Globex", "Acme/buy/Globex"},
                             {"Acme won't buy Globex", "Acme/buy/Globex"},
                             {"Acme fails to buy Globex", "Acme/buy/Globex"},
                             {"Acme no longer sells phones", "Acme/sells/phones"},
                             {"No charges filed against officer", "/filed/charges"},
                             {"Minister denies he took bribes", "he/took/bribes"}});
}

TEST(Modes, ANameIsNoModal) {
  expect_events({{"Alice May Resigns", "Alice May/Resigns/"}, {"Will Corvane wins award", "Will Corvane/wins/award"}});
}

TEST(Clauses, AreAbsentWithoutAnEventOrInAnotherLanguage) {
  for (const auto* post :
       {"", " ... ", "http://t.example/a", "The ten best beaches in Europe", "Oslo is the capital of Norway",
        "REG - Acme Markets Japan - Form 8.3", "Le maire annonce une réforme des transports",
        "Die Polizei sucht den Fahrer", "Real Madrid gana la final", "Governo anuncia novo pacote fiscal",
        "Regering Valt Over Begroting", "Мэр подписал закон", "市長が辞任"}) {
    EXPECT_TRUE(read(post).clauses.empty()) << post;
  }
}

TEST(Clauses, SurviveForeignNames) {
  expect_events({{"Zorvath Blenkiv defeats Yurgan Vlaskovitz", "Zorvath Blenkiv/defeats/Yurgan Vlaskovitz"},
                 {"Marco de la Vega retires", "Marco de la Vega/retires/"}});
}

std::vector<std::string> jumbled_posts(int count) {
  const std::vector<std::string> pieces = {"Acme ", "sues ", "and ",  "Peru", ", ", "'s ", "shot ",  "by ",
                                           "not ",  "to ",   "down ", "\xc3", "é",  ". ",  "&#x41;", "-",
                                           "? ",    "#Tag",  " (",    ")",    "1,", "U.",  "says ",  "|"};
  std::mt19937 random(1);
  std::vector<std::string> posts(count);
  for (std::string& post : posts) {
    for (auto left = random() % (random() % 20 == 0 ? 300 : 14); left > 0; --left) {
      post += pieces[random() % pieces.size()];
    }
  }
  return posts;
}

TEST(Readings, AreWellFormedForAnyBytes) {
  Reading reading;
  for (const std::string& post : jumbled_posts(1000)) {
    read_post(post, reading);
    ASSERT_EQ(first_fault(reading), "") << post;
  }
}

TEST(Readings, StopAtTheLimitOfSize) {
  const Reading reading = read(std::string(kMaxBytesRead - 5, ' ') + "Acme sues Globex");
  EXPECT_EQ(reading.text, "Acme");
}

TEST(Readings, AreTheSameOnAnyThreadAndInAnyOrder) {
  const auto posts = jumbled_posts(200);
  std::vector<std::string> forward(posts.size()), backward(posts.size());
  std::jthread other([&] {
    for (std::size_t i = posts.size(); i-- > 0;) backward[i] = events(posts[i]);
  });
  for (std::size_t i = 0; i < posts.size(); ++i) forward[i] = events(posts[i]);
  other.join();
  EXPECT_EQ(forward, backward);
}

TEST(Readings, AreTheSameWithEveryInstructionSet) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(events("Mayor arrested after police raid city hall"), "/arrested/Mayor; police/raid/city hall")
        << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace portent
