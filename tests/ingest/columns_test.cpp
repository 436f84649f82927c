#include "support/input.hpp"

namespace portent {
namespace {

/// As in "time=date text=title / time=timestamp", with the rivals after the stroke.
std::string choices(const Records& records) {
  std::string text;
  for (const auto& [role, name] : records.inputs[0].columns) text.append(role).append("=").append(name).append(" ");
  text += "/";
  for (const auto& [role, name] : records.inputs[0].rivals) text.append(" ").append(role).append("=").append(name);
  return text;
}

TEST_F(Input, HeadlinesSideBySideAreEachAPost) {
  const Records records = read("Date,Label,Top1,Top2,Top10\n2012-03-13,0,a,b'b',c\n2012-03-14,1,d,,e\n");
  EXPECT_EQ(records.text, (std::vector<std::string_view>{"a", "b", "c", "d", "e"}));
  EXPECT_EQ(records.time[3] - records.time[2], kDay);
  EXPECT_HAS(failure("date,top1,top2\n2012-03-13,a,b\nsoon,c,d\n"), "in.csv:3");
  EXPECT_EQ(read("date,title,title2\n2012-03-13,a,b\n").size(), 1U);
  options.text_column = "lead,second";
  EXPECT_EQ(read("date,lead,second\n2012-03-13,a,b\n").size(), 2U);
  EXPECT_HAS(failure("date,lead,third\n2012-03-13,a,b\n"), "no \"second\" column");
}

TEST_F(Input, CodedEventsAreFoundUnderOtherNames) {
  const std::string icews =
      "Event ID\tEvent Date\tSource Name\tEvent Text\tTarget Name\n7\t2012-03-13\tA\tConsult\tB\n";
  EXPECT_EQ(read(icews, "events.tab").events.names()[0], "A|Consult|B");
  EXPECT_FALSE(read("date,source_name,relation,title\n2012-03-13,Wire,own,Dog bites man\n").are_events);
  options.event_column = "code";
  EXPECT_EQ(read("ts,code\n1,E42\n", "log.csv", Need::Events).events.names()[0], "E42");
}

TEST_F(Input, ANoBreakSpaceMakesNoOtherEvent) {
  EXPECT_EQ(read("time,event\n1,door opens\n2,door\u00a0opens\n").events.names().size(), 1U);
}

TEST_F(Input, AnAccentIsTheSameHoweverItWasTyped) {
  EXPECT_EQ(read("time,event\n1,caf\u00e9\n2,cafe\u0301\n").events.names().size(), 1U);
}

TEST_F(Input, ColumnsWithAnyNamesAreFoundByWhatTheyHold) {
  const Records records = read(
      "Export of the desk\n\nnr,wer,wann,was\n1331629500,Ann Lee,13.03.2012,Dog bites man in park\n"
      "1331629501,Bo Ek,14.03.2012,Storm hits the coast\n");
  EXPECT_EQ(choices(records), "time=wann text=was /");
  EXPECT_EQ(times(records), "2012-03-13 2012-03-14");
}

TEST_F(Input, TheTimeOfPublishingBeatsTheTimeOfFetching) {
  const auto chosen = [&](const std::string& header) {
    return choices(read(header + ",headline\n2021-06-01 10:00,2021-03-13,a\n2021-06-01 10:01,2021-03-14,b\n"));
  };
  EXPECT_EQ(chosen("timestamp,date"), "time=date text=headline / time=timestamp");
  EXPECT_EQ(chosen("run_time,pub_time"), "time=pub_time text=headline / time=run_time");
  EXPECT_EQ(chosen("created_at,published"), "time=published text=headline / time=created_at");
  EXPECT_EQ(chosen("t1,t2"), "time=t2 text=headline / time=t1");
  EXPECT_EQ(chosen("date,premiere"), "time=date text=headline / time=premiere");
  EXPECT_EQ(chosen("date,user_created"), "time=date text=headline / time=user_created");
  EXPECT_EQ(choices(read("date,timestamp,text\n2021-03-13,2021-03-13 10:00,a\n")),
            "time=timestamp text=text / time=date");
}

TEST_F(Input, AnEventComesWithItsPartsAndOnlyColumnsGiveItClasses) {
  using Form = GivenEvent::Form;
  EXPECT_EQ(read("time,subject,verb,object,subject_class\n1,A|B,meet,,Band\n").events[0],
            (GivenEvent{Form::Extracted, "A¦B", "meet", "", "Band"}));
  const Records named = read("time,event\n1,A|meet|B\n2,a||b\n3,\"A|meet|B\tBand\tBand\"\n");
  EXPECT_EQ(named.events[0], (GivenEvent{Form::Coded, "A", "meet", "B"}));
  EXPECT_EQ(named.events[1], GivenEvent{.verb = "a||b"});
  EXPECT_EQ(named.events[2].form, Form::Coded);
}

TEST_F(Input, ATimeThatWouldBeRefusedGivesWayToAnother) {
  EXPECT_EQ(times(read("created_at,date,time,tweet\n2012-03-13 09:05:00 IST,2012-03-13,09:05:00,x\n")),
            "2012-03-13T09:05:00");
  EXPECT_EQ(times(read("MonthYear,SQLDATE,event\n201203,20120313,a\n")), "2012-03-13");
}

TEST_F(Input, AModeOfAnotherMeaningDropsNoRow) {
  EXPECT_EQ(read("time,subject,verb,object,mode,tellable\n1,A,meet,B,auto,0\n2,A,meet,B,manual,no\n").size(), 2U);
  EXPECT_EQ(read("time,subject,verb,object,mode\n1,A,meet,B,happened\n2,A,meet,B,denied\n").not_happened, 1U);
}

TEST_F(Input, ALabelBesideHeadlinesDoesNotMakeThemEvents) {
  EXPECT_EQ(choices(read("date,event_type,text\n2012-03-13,news,Dog bites man\n")),
            "time=date text=text / event=event_type");
  EXPECT_TRUE(read("date,event_type\n2012-03-13,login\n").are_events);
  EXPECT_TRUE(read("date,event,text\n2012-03-13,bite,Dog bites man\n").are_events);
  EXPECT_TRUE(read("date,alarm,message\n2012-03-13,E7,Pump two has stopped\n").are_events);
}

TEST_F(Input, AScoreIsAWeightOnlyIfItCountsVotes) {
  const auto chosen = [&](const std::string& a, const std::string& b) {
    return choices(read("date,title,score\n2012-03-13,x," + a + "\n2012-03-13,y," + b + "\n"));
  };
  EXPECT_EQ(chosen("0.93", "-0.4"), "time=date text=title / weight=score");
  EXPECT_EQ(chosen("1", "-1"), "time=date text=title / weight=score");
  EXPECT_EQ(chosen("55", "80"), "time=date text=title / weight=score");
  EXPECT_EQ(chosen("3", "4100"), "time=date text=title weight=score /");
  EXPECT_EQ(read("date,title,score,subreddit\n2012-03-13,x,3,news\n").weight[0], 3);
  EXPECT_EQ(read("date,title,shares\n2012-03-13,x,1.200\n").weight[0], 1200);
  EXPECT_EQ(read("date,tweet,retweets_count\n2012-03-13,x,7\n").weight[0], 7);
}

TEST_F(Input, TheHeadlineIsFoundBesideAnEmptyOrUselessUsualColumn) {
  const Texts headlines{"Dog bites man", "Storm hits coast"};
  const auto texts = [&](const std::string& header, const std::string& a, const std::string& b) {
    const Records records =
        read(header + "\n2012-03-13," + a + ",Dog bites man\n2012-03-14," + b + ",Storm hits coast\n");
    EXPECT_EQ(records.text, headlines) << header;
  };
  texts("Post Created,Message,Link Text", "", "");
  texts("date,text,Rubrik", "", "");
  texts("date,title,text", "Mr", "Dr");
  texts("date,body,Story Heading", "It was a quiet day until then.", "The wind rose in the night.");
  EXPECT_EQ(choices(read("date,headline,standfirst\n2012-03-13,Dog bites man,It was a quiet day\n")),
            "time=date text=headline / text=standfirst");
}

}  // namespace
}  // namespace portent
