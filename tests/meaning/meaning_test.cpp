#include <gtest/gtest.h>

#include "support/headlines.hpp"

namespace portent {
namespace {

std::string class_of(const Term& term) { return std::string(Knowledge().class_name(term.type)); }

TEST(Meaning, TheVerbSettlesTheClassOfAnUnknownWord) {
  for (const std::string name : {"Brenholm", "Vemmarsh", "Quillhaven"}) {
    EXPECT_EQ(class_of(event_of("Storm hits " + name).object), "Place");
    EXPECT_EQ(class_of(event_of(name + " resigns").subject), "Person");
  }
}

TEST(Meaning, WordingsOfOneHappeningBecomeOneEvent) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> groups{
      {"Angela Merkel|resign|",
       {"Merkel steps down", "Chancellor Angela Merkel quits", "Merkel resigns as chancellor"}},
      {"Nelson Mandela|die|", {"Mandela dead at 95", "Nelson Mandela passes away", "Mandela dies in Johannesburg"}},
      {"Roger Federer|beat|Rafael Nadal",
       {"Federer defeats Nadal", "Nadal loses to Federer", "Nadal beaten by Federer"}},
      {"earthquake|hit|Japan", {"Strong quake strikes Japan", "Powerful earthquake rocks northern Japan"}},
      {"oil|fall|", {"Oil prices tumble", "Crude drops 3 percent", "Oil slides on demand worries"}},
      {"Nasdaq|rise|", {"Nasdaq gains 40 points", "Nasdaq ends higher", "Nasdaq rallies"}},
      {"explosion|kill|person", {"Blast kills 12", "Explosion kills dozens", "Twelve people killed in blast"}},
      {"Kodak|file for|bankruptcy", {"Kodak files for bankruptcy", "Kodak goes bankrupt"}},
      {"Google|buy|Motorola", {"Google acquires Motorola", "Google takes over Motorola"}},
      {"Nokia|sue|HTC", {"Nokia files lawsuit against HTC", "HTC sued by Nokia"}},
      {"Usain Bolt|set|record", {"Usain Bolt breaks world record", "Usain Bolt sets new record"}},
      {"Nokia|cut|job", {"Nokia lays off 4,000 workers", "Nokia slashes 4,000 jobs"}},
      {"Facebook|fall|", {"Facebook shares plunge", "Facebook stock drops"}},
      {"|fine|Barclays", {"Barclays fined $450 million", "Barclays is fined over rates"}},
      {"François Hollande|win|election", {"Hollande wins election", "Hollande elected president"}},
      {"United Kingdom|expel|envoy", {"Britain expels Iranian ambassador", "British government kicks out envoy"}},
      {"miner|go on strike|", {"Miners strike over pay", "Miners strike in Chile", "Miners launch strike"}},
      {"Usain Bolt|retire|", {"Usain Bolt retires", "Usain Bolt announces retirement"}},
      {"Hillary Clinton|criticise|Donald Trump", {"Hillary Clinton slams Trump", "Hillary Clinton attacks Trump"}},
      {"plane|crash in|Nigeria", {"Airliner crashes in Nigeria", "Passenger plane crashes in Nigeria"}}};
  for (const auto& [name, headlines] : groups) {
    for (const std::string& headline : headlines) EXPECT_EQ(event_name(event_of(headline)), name) << headline;
  }
}

TEST(Meaning, OppositesAndNearMissesStayApart) {
  std::set<std::string> names;
  for (const char* headline :
       {"Minister resigns", "Minister expelled", "Minister sacked", "Minister retires", "Minister arrested",
        "Minister charged", "Minister convicted", "Minister acquitted", "Minister dies", "Minister killed",
        "Minister pleads guilty", "Minister pleads not guilty", "Fed raises rates", "Fed cuts rates", "Gold rises",
        "Gold falls", "France lifts ban", "France imposes ban", "Prosecutors drop charges"}) {
    const std::string name = event_name(event_of(headline));
    EXPECT_TRUE(!name.empty() && names.insert(name).second) << headline << " gives " << name;
  }
}

TEST(Meaning, PronounsAttributionsAndVagueVerbsAreNotTellable) {
  for (const char* headline : {"He resigns", "Obama says", "Firm seeks approval", "Company makes progress"}) {
    EXPECT_EQ(event_name(event_of(headline)), "") << headline;
  }
}

TEST(Linking, ASurnameIsThePersonWhomNearbyPostsNameInFull) {
  const auto events = events_of({{"Senator Orla Vantongeren visits Peru", 10},
                                 {"Vantongeren resigns", 12},
                                 {"Striker Piet Vantongeren scores", 200},
                                 {"Vantongeren retires", 201},
                                 {"Vantongeren dies", 900}});
  EXPECT_EQ(event_name(events[1]), "Orla Vantongeren|resign|");
  EXPECT_EQ(class_of(events[1].subject), "Senator");
  EXPECT_EQ(event_name(events[3]), "Piet Vantongeren|retire|");
  EXPECT_EQ(event_name(events[4]), "Vantongeren|die|");
}

TEST(Linking, ASurnameThatTwoNearbyPeopleBearStaysItself) {
  const auto events = events_of({{"Neil Armstrong dies"}, {"Lance Armstrong apologises"}, {"Armstrong wins award"}});
  EXPECT_EQ(events[2].subject.name, "Armstrong");
}

TEST(Linking, ContextTellsNamesFromPlacesAndWords) {
  const auto events = events_of({{"Michael Jordan buys team"},
                                 {"Jordan retires"},
                                 {"Jordan closes border with Syria", 90},
                                 {"Michelle Obama visits Kenya", 90},
                                 {"Obama vetoes bill", 90}});
  EXPECT_EQ(events[1].subject.name, "Michael Jordan");
  EXPECT_EQ(class_of(events[2].subject), "Country");
  EXPECT_EQ(events[4].subject.name, "Barack Obama");
  EXPECT_EQ(class_of(event_of("Turkey shoots down jet").subject), "Country");
  EXPECT_EQ(class_of(event_of("Amazon buys robot maker").subject), "Company");
  EXPECT_EQ(event_of("Wildfires ravage the Amazon").object.name, "Amazon rainforest");
  EXPECT_EQ(event_name(event_of("Police arrest suspect")), "police|arrest|suspect");
}

TEST(Linking, ThePopeIsTheOneWhomNearbyPostsName) {
  const auto events = events_of({{"Pope Francis visits Cuba"}, {"Pope meets Castro", 1}, {"Pope resigns", 400}});
  EXPECT_EQ(events[1].subject.name, "Pope Francis");
  EXPECT_EQ(event_name(events[2]), "pope|resign|");
}

TEST(Linking, ARoleClassifiesANameThroughoutTheArchive) {
  const auto events = events_of({{"Tamsin Orrelby wins prize"},
                                 {"Poet Tamsin Orrelby dies", 400},
                                 {"Edvard Quillmoor, the veteran actor, dies at 88"}});
  EXPECT_EQ(class_of(events[0].subject), "Poet");
  EXPECT_EQ(class_of(events[2].subject), "Actor");
}

TEST(Linking, ARoleDoesNotPassToOtherBearersOfASurname) {
  const auto events = events_of({{"Pitcher Quillmoor retires"},
                                 {"Edvard Quillmoor visits Peru", 200},
                                 {"Tamsin Quillmoor visits Chile", 400},
                                 {"Quillmoor resigns", 800}});
  EXPECT_EQ(class_of(events[3].subject), "Person");
}

TEST(Linking, AnAthleteIsNotTheActorOfThatName) {
  EXPECT_EQ(class_of(event_of("Linebacker Will Smith retires").subject), "AmericanFootballPlayer");
  EXPECT_EQ(class_of(event_of("Will Smith retires").subject), "Actor");
}

TEST(Linking, AnUnknownOrganisationIsWhatItsLastWordSays) {
  EXPECT_EQ(class_of(event_of("Vemmarsh Airways cuts jobs").subject), "Airline");
  EXPECT_EQ(class_of(event_of("The Brenholm Liberation Army attacks a town").subject), "MilitaryUnit");
}

TEST(Linking, ResultsDoNotDependOnHowTheArchiveIsSplit) {
  const Knowledge knowledge;
  const Draft first = draft_of(knowledge, {{"Senator Orla Vantongeren visits Peru", 10}});
  const Draft second = draft_of(knowledge, {{"Vantongeren resigns", 12}, {"Vantongeren resigns", 500}});
  const Statements statements = link_statements(knowledge, second, first.sightings);
  ASSERT_EQ(statements.rows.size(), 2);
  EXPECT_EQ(statements.vocabulary.event(statements.rows[0].triple).subject.name, "Orla Vantongeren");
  EXPECT_EQ(statements.vocabulary.event(statements.rows[1].triple).subject.name, "Vantongeren");
}

TEST(Events, AUsersWordsResolveAsInHeadlinesAfterTheLiteralReading) {
  const auto readings = meanings_of("obama|beats|romney");
  EXPECT_EQ(event_name(readings.at(0)), "obama|beats|romney");
  EXPECT_EQ(event_name(readings.at(1)), "Barack Obama|beat|Mitt Romney");
  EXPECT_EQ(event_name(meanings_of("soccer player|quits|").at(1)), "SoccerPlayer|resign|");
  EXPECT_EQ(meanings_of("Politician|resign|").at(0).subject.kind, TermKind::Class);
  EXPECT_EQ(class_of(coded_term(Knowledge(), "Police (Australia)")), "GovernmentAgency");
}

}  // namespace
}  // namespace portent
