#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/scratch.hpp"

namespace portent {
namespace {

using nlohmann::json;

constexpr const char* kExample = "1 2|1\n2|2\n3|4\n1 4|5\n1 2|6\n2 3|7\n3|8\n4 5|9\n4 6|10\n1|11\n2|12\n2 3|13\n";
constexpr const char* kLink = "'miners|strike|' 'copper|surges|'";
constexpr const char* kCurse = "'Tamsin Okorovale|score|' 'Artist|die|'";

/// The demo's archive and its study, made once.
const Scratch& demo() {
  static const Scratch scratch;
  static const auto made = scratch.shell("make_demo '" PORTENT_SOURCE_DIR
                                         "/examples/demo_stories.tsv' demo.csv && portent run demo.csv -o study");
  EXPECT_EQ(made.status, 0) << made.err;
  return scratch;
}

std::string output_of(const Scratch& scratch, const std::string& command) {
  const auto result = scratch.shell(command);
  EXPECT_EQ(result.status, 0) << command << "\n" << result.err;
  return result.out;
}

json explain(const std::string& events) {
  return json::parse(output_of(demo(), "portent explain study --json " + events));
}

json top(const std::string& options, const Scratch& scratch = demo()) {
  return json::parse(
      "[" + output_of(scratch, "portent top study -o top.jsonl " + options + " && paste -sd, top.jsonl") + "]");
}

/// Twenty weeks in which smoke follows a spark, and rain falls as it likes.
std::string small_archive() {
  std::string rows = "time,event,text\n";
  for (int day = 0; day < 140; ++day) {
    rows += std::to_string(day) + (day % 9 == 0   ? ",spark,</script><b>Spark\n"
                                   : day % 9 == 2 ? ",smoke,Smoke\n"
                                                  : ",rain,Rain\n");
  }
  return rows;
}

TEST(Demo, ThePlantedLinkBeatsLuckAndTheCurseDoesNot) {
  const json link = explain(kLink);
  EXPECT_LE(link["q_value"], 0.05);
  EXPECT_HAS(link["verdict"], "not a cause");
  const json curse = explain(kCurse);
  EXPECT_GE(curse["hits"], 5);
  EXPECT_EQ(curse["hits"], curse["trials"]);
  EXPECT_GT(curse["q_value"], 0.5);
  const json significant = top("--by significance --max-q 0.05");
  EXPECT_TRUE(std::ranges::any_of(significant, [&](const json& row) { return row["sentence"] == link["sentence"]; }));
  for (const json& row : significant) EXPECT_HAS(row["antecedent"], "strike");
}

TEST(Demo, TheFirstPageHasTheLinkAndTheCurse) {
  const std::string page = output_of(demo(), "portent top study --text");
  EXPECT_HAS(page, explain(kLink)["sentence"].get<std::string>());
  // One of the curse's variants stands for all.
  EXPECT_TRUE(std::ranges::any_of(top(""), [](const json& row) {
    return row["antecedent"] == "Tamsin Okorovale|score|" && row["consequent"].get<std::string>().ends_with("|die|");
  }));
}

TEST(Demo, ExplainAgreesWithTopAndShowsEveryOccurrence) {
  for (const char* order : {"sensation", "support"}) {
    for (const json& row : top(std::string("-n 2 --by ") + order)) {
      const json pair = explain(row["antecedent"].dump() + " " + row["consequent"].dump());
      EXPECT_EQ(pair["occurrences"].size(), row["support"]);
      EXPECT_EQ(pair["misses"].size(), row["trials"].get<int>() - row["hits"].get<int>());
      EXPECT_FALSE(pair["occurrences"][0]["consequent_posts"][0]["text"].get<std::string>().empty());
      for (const char* key : {"support", "hits", "trials", "expected", "p_value", "q_value", "sentence"})
        EXPECT_EQ(pair[key], row[key]) << key;
      for (const auto& [name, value] : pair["features"].items()) EXPECT_NEAR(value, row[name], 1e-4) << name;
    }
  }
}

TEST(Demo, ANarrowedSearchHoldsOnlyItsEventAndHasMorePower) {
  const json rows = top("--consequent 'copper|surges|' --by significance -n 5");
  ASSERT_EQ(rows.size(), 5U);
  for (const json& row : rows) EXPECT_EQ(row["consequent"], rows[0]["consequent"]);
  EXPECT_LE(rows[0]["q_value"], explain(kLink)["q_value"]);
}

TEST(Demo, ANarrowedListBySignificanceIsTheStartOfTheWholeList) {
  const std::string query = "--consequent 'Artist|die|' --by significance -n ";
  const json whole = top(query + "5000");
  for (const int count : {5, 20, 40})
    EXPECT_TRUE(top(query + std::to_string(count)) == json(whole.begin(), whole.begin() + count)) << count;
}

TEST(Demo, AListReachesPastWhatIsStored) {
  const json rows = top("--by support -n 1500");
  ASSERT_EQ(rows.size(), 1500U);
  EXPECT_TRUE(std::ranges::is_sorted(rows, std::greater(), [](const json& row) { return row["support"].get<int>(); }));
}

TEST(Demo, AClaimMayBeInPlainWords) {
  const json curse = explain(kCurse);
  for (const std::string& claim :
       {std::string("'Tamsin Okorovale scores' 'an artist dies'"),
        std::string("'Every time Tamsin Okorovale scores, an artist dies.'"),
        std::string("'an artist dies whenever Tamsin Okorovale scores'"), curse["sentence"].dump()}) {
    EXPECT_EQ(explain(claim)["sentence"], curse["sentence"]) << claim;
  }
  for (const std::string who : {"Someone famous", "a star", "a celebrity"})
    EXPECT_EQ(explain("'" + who + " dies after Tamsin Okorovale scores within .'")["consequent"], "Celebrity|die|")
        << who;
  EXPECT_EQ(demo().shell("portent explain study 'Tamsin Okorovale scores'").status, 2);
  EXPECT_HAS(demo().shell("portent explain study 'Tamsin Okorovale does not score' 'Artist|die|'").err,
             "the word \"not\"");
}

TEST(Demo, AClaimsOwnWindowGivesWhatARunWithThatWindowWould) {
  const auto run = demo().shell(
      "portent run demo.csv --max-interval 3 -o short >/dev/null && portent explain short 'miners strike' 'copper "
      "rises' --json");
  ASSERT_EQ(run.status, 0) << run.err;
  const json of_run = json::parse(run.out);
  for (const char* claim :
       {"'whenever miners strike, copper rises within two days'", "'if miners strike, copper rises within 2d'",
        "'miners strike' 'copper rises' --within 48h"}) {
    const json found = explain(claim);
    for (const char* key : {"sentence", "trial_list", "occurrences", "expected", "p_value", "features"})
      EXPECT_EQ(found[key], of_run[key]) << claim << ": " << key;
    EXPECT_GT(found["p_any_window"], found["p_value"]);
  }
  EXPECT_EQ(explain("'whenever miners strike, copper rises the next day'")["lags"].size(), 1);
  EXPECT_HAS(demo().shell("portent explain study 'miners strike' 'copper rises' --within 3h").err, "no whole number");
}

TEST(Demo, ASlipIsMendedInTheFirstHint) {
  for (const std::string event : {"Tasmin Okorovale scores", "tamsin okorvale|scroes|"})
    EXPECT_HAS(demo().shell("portent explain study '" + event + "' 'Artist|die|'").err,
               ":\n  Tamsin Okorovale|score|\n");
}

TEST(Demo, AnUnknownEventGetsHints) {
  const auto result = demo().shell("portent explain study 'Tamsin Okorovael|score|' 'Artist|die|'");
  EXPECT_EQ(result.status, 1);
  EXPECT_HAS(result.err, "\n  Tamsin Okorovale|score|");
}

TEST(Demo, NeitherThreadsNorAStopAtTheEventsChangeTheStudy) {
  output_of(demo(), "portent extract demo.csv -o events.parquet && portent run events.parquet --threads 1 -o again");
  EXPECT_EQ(output_of(demo(), "portent top again -n 100"), output_of(demo(), "portent top study -n 100"));
}

TEST(MineCommand, PrintsRowsCountsAndOccurrences) {
  const Scratch scratch;
  scratch.put("example.txt", kExample);
  const std::string mine = "portent mine --max-interval 3 ";
  EXPECT_EQ(output_of(scratch, mine + "--min-sup 2 --count - <example.txt"), "6 16\n");
  EXPECT_EQ(output_of(scratch, mine + "example.txt --top 2"), "antecedent,consequent,support\n2,3,4\n1,2,4\n");
  EXPECT_HAS(output_of(scratch, mine + "example.txt --min-sup 2 --occurrences"), "\n1,3,2,6,7\n1,3,2,11,13\n");
  EXPECT_EQ(output_of(scratch, mine + "example.txt --min-sup 99"), "antecedent,consequent,support\n");
}

TEST(RunCommand, ASeriesBecomesEvents) {
  const Scratch scratch;
  scratch.put("in.csv", small_archive());
  std::string prices = "time,close\n";
  for (int day = 0; day < 140; ++day) prices += std::to_string(day) + "," + std::to_string(100 + (day + 8) % 9) + "\n";
  scratch.put("dow.csv", prices);
  const json pair = json::parse(output_of(scratch,
                                          "portent run in.csv --series Dow=dow.csv --max-interval 2 -o study >&2 && "
                                          "portent explain study spark 'dow|drops|' --json"));
  EXPECT_EQ(pair["hits"], 16);
  EXPECT_EQ(pair["occurrences"][0]["consequent_posts"][0]["text"], "Dow falls 7.41%, from 108 to 100");
}

TEST(ExplainCommand, AClaimThatNeverCameTrueIsNotCalledLuck) {
  const Scratch scratch;
  scratch.put("in.csv", small_archive());
  const std::string text = output_of(scratch, "portent run in.csv -o study >&2 && portent explain study smoke spark");
  EXPECT_HAS(text, "0 times out of 15");
  EXPECT_HAS(text, "does not hold");
  EXPECT_EQ(text.find("Luck explains"), std::string::npos);
}

TEST(EditCommand, ARowOfTopFollowsAnEditAsExplainDoes) {
  const Scratch scratch;
  scratch.put("in.csv", small_archive());
  output_of(scratch, "portent run in.csv -o study && portent edit study smoke --strike 11");
  const json pair = json::parse(output_of(scratch, "portent explain study spark smoke --json"));
  EXPECT_EQ(pair["hits"], pair["trials"].get<int>() - 1);
  EXPECT_HAS(output_of(scratch, "portent top study --by support --text"), pair["sentence"].get<std::string>());
  EXPECT_HAS(scratch.shell("portent top study").err, "Struck out 11 from smoke");
}

TEST(ExplainCommand, OffersTheClassWhereANounCountsLess) {
  const Scratch scratch;
  scratch.put("in.csv", "time,subject,verb,object\n1,singer,die,\n2,MusicalArtist,die,\n3,gold,rise,\n");
  output_of(scratch, "portent run in.csv -o study");
  EXPECT_HAS(output_of(scratch, "portent explain study 'singer|die|' 'gold|rise|'"),
             "write 'MusicalArtist|die|': that occurs 2 times");
}

TEST(TopCommand, SaysWhenAnEventIsTooRareAndQuotesNamesForTheShell) {
  const Scratch scratch;
  scratch.put("in.csv", small_archive() + "5,hail,Hail\n1,it's $5,A\n10,it's $5,B\n19,it's $5,C\n");
  output_of(scratch, "portent run in.csv -o study");
  EXPECT_HAS(scratch.shell("portent top study --antecedent hail").err, "hail occurs only 1 time");
  EXPECT_HAS(output_of(scratch, "portent top study --by support --text"), R"('it'\''s $5' smoke)");
}

TEST(RunCommand, FailuresLeaveTheEarlierStudyWhole) {
  const Scratch scratch;
  scratch.put("in.csv", small_archive());
  scratch.put("bad.csv", "time,text\nsoon,Dog bites man\n");
  scratch.put("far.csv", "time,event\n1,a\n900000000,b\n");
  output_of(scratch, "portent run in.csv -o study && echo mine >study/notes.txt");
  const std::string fingerprint = "ls -A . | grep draft; cat study/* | cksum";
  const std::string before = output_of(scratch, fingerprint);
  for (const auto& [command, status, message] :
       {std::tuple("portent run none.csv", 1, "none.csv: no such file"),
        std::tuple("portent run bad.csv", 1, "bad.csv:2"),
        std::tuple("portent run in.csv --min-sup 0", 2, "--min-sup 0"),
        std::tuple("portent run in.csv --frobnicate", 2, "--frobnicate"),
        std::tuple("portent run in.csv --max-interval 3d", 2, "not a whole number. See portent run --help"),
        std::tuple("timeout 20 portent run far.csv", 1, "past the limit"),
        std::tuple("ulimit -f 2; portent run in.csv", 1, "cannot write")}) {
    const auto result = scratch.shell(std::string(command) + " -o study");
    EXPECT_EQ(result.status, status) << command;
    EXPECT_HAS(result.err, message);
    EXPECT_EQ(output_of(scratch, fingerprint), before) << command;
  }
}

TEST(RunCommand, AKilledRunOrTwoAtOnceLoseNothing) {
  const Scratch scratch;
  scratch.put("in.csv", small_archive());
  output_of(scratch,
            "portent run in.csv -o study && echo mine >study/notes.txt && stat -c %i study/grades.sqlite >before");
  // Opening the pipe for writing waits until the run is under way.
  output_of(scratch,
            "mkfifo slow.csv; portent run slow.csv -o study & exec 3>slow.csv; kill -9 $!; wait; portent top study");
  output_of(scratch,
            "portent run in.csv -o study & portent run in.csv --min-sup 4 -o study && wait $! && ! ls -A | grep draft");
  EXPECT_EQ(scratch.get("study/notes.txt"), "mine\n");
  EXPECT_EQ(output_of(scratch, "stat -c %i study/grades.sqlite"), scratch.get("before"));
  EXPECT_FALSE(top("", scratch).empty());
  EXPECT_EQ(scratch.get("study/report.html").find("<b>Spark"), std::string::npos);
}

TEST(RunCommand, AMovedStudyKeepsItsCorrectionsAndRunsAgainFromInside) {
  const Scratch scratch;
  scratch.put("in.csv", "time,text\n2012-03-13,Merkel resigns\n2012-03-14,Earthquake hits Japan\n");
  scratch.put("fixes.json", R"([{"kind": "name", "text": "Merkel", "meaning": "Orla Venn"}])");
  EXPECT_HAS(output_of(scratch,
                       "portent run in.csv -o a --corrections fixes.json && rm fixes.json && mv a b && "
                       "portent explain b 'Merkel resigns' 'an earthquake hits Japan'"),
             "Orla Venn|resign|");
  EXPECT_HAS(scratch.shell("cat b/corrections.csv | portent run in.csv -o c --corrections -").err, "not a pipe");
  EXPECT_HAS(scratch.shell("(cd b && portent run ../in.csv -o .)").err, "cd \"$PWD\"");
}

TEST(RunCommand, TheReportsCommandNamesAFolderAndNotEachFile) {
  const Scratch scratch;
  scratch.put("in.csv", small_archive());
  output_of(scratch, "mkdir news && cp in.csv news/a.csv && cp in.csv news/b.csv && portent run news -o study");
  EXPECT_HAS(scratch.get("study/report.html"), "portent run news --min-sup");
}

TEST(ExportCommand, GradesAreReadAsSpreadsheetsAndEditorsSaveThem) {
  const Scratch scratch;
  const auto exported = [&](const std::string& name, const std::string& content) {
    scratch.put(name, content);
    return output_of(scratch, "portent export --encoding windows-1252 -o out.txt " + name + " && cat out.txt");
  };
  const std::string expected = "3 qid:1 1:4 2:1.692 3:-0.5 # café -> b\n0 qid:1 1:5 2:1.125 3:0 # b -> c\n";
  EXPECT_EQ(exported("german.csv",
                     "antecedent;consequent;support;granger;bomb_difference;grade\r\n"
                     "caf\xe9 ;b;4;1,692;-0,5;3,0\r\nb;c;5;1,125;0;0\r\n"),
            expected);
  EXPECT_EQ(exported("mac.txt", "\ufeff3 qid:1 1:4 2:1.692 3:−0.5 # café -> b\r0 qid:1 1:5 2:1.125 # b -> c\r"),
            expected);
}

TEST(Outputs, NeverReplaceAnInputOrAFolderThatIsNoStudy) {
  const Scratch scratch;
  scratch.put("in.csv", small_archive());
  scratch.put("photos/cat.jpg", "cat");
  EXPECT_HAS(scratch.shell("portent mine in.csv -o ./in.csv").err, "is an input");
  EXPECT_HAS(scratch.shell("portent run in.csv -o photos").err, "not a study");
  EXPECT_HAS(scratch.shell("portent run in.csv -o in.csv").err, "not a study");
  output_of(scratch,
            "portent run in.csv -o study && portent top study -o study/top.csv && portent top study -o study/top.csv");
  EXPECT_HAS(scratch.shell("portent top study -o study/episodes.parquet").err, "part of a study");
  EXPECT_HAS(scratch.shell("portent run study/occurrences.parquet -o study").err, "is an input");
  EXPECT_EQ(scratch.get("in.csv"), small_archive());
  EXPECT_EQ(scratch.get("photos/cat.jpg"), "cat");
}

TEST(Outputs, NoCommandWritesOverAFileOfAStudy) {
  const Scratch scratch;
  scratch.put("in.csv", small_archive());
  scratch.put("names.csv", "name,class\nOkorovale,Politician\n");
  output_of(scratch, "portent run in.csv -o study && ln -s study/events.parquet link.parquet");
  const std::string fingerprint = "ls -A study; cat study/* names.csv | cksum";
  const std::string before = output_of(scratch, fingerprint);
  for (const char* command :
       {"train -o study/grades.sqlite", "train -o study/model.forest", "train study -o study/adjusted.forest",
        "evaluate -o study/episodes.parquet", "export -o study/report.html", "export -o link.parquet",
        "kb import names.csv -o study/knowledge.kb", "collect nothing -o study/posts.parquet"}) {
    EXPECT_HAS(scratch.shell(std::string("portent ") + command).err, "part of a study");
  }
  EXPECT_HAS(scratch.shell("portent extract in.csv --corrections names.csv -o names.csv").err, "is an input");
  EXPECT_EQ(output_of(scratch, fingerprint), before);
}

TEST(Help, EveryCommandHasAnExampleAndCompletes) {
  const Scratch scratch;
  const std::string complete = "source <(portent completion bash); ";
  const std::string commands = output_of(scratch, complete +
                                                      "COMP_WORDS=(portent ''); COMP_CWORD=1; _portent portent ''; "
                                                      "printf '%s\\n' \"${COMPREPLY[@]}\" | grep -v '^-'");
  EXPECT_HAS(commands, "explain\n");
  scratch.put("commands", commands);
  EXPECT_EQ(output_of(scratch, "for c in $(cat commands); do portent $c --help | grep -q Examples: || echo $c; done"),
            "");
  EXPECT_EQ(
      output_of(scratch,
                complete + "COMP_WORDS=(portent top s --ma); COMP_CWORD=3; _portent portent --ma; echo $COMPREPLY"),
      "--max-q\n");
}

}  // namespace
}  // namespace portent
