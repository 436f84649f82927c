#include "kb_import/import.hpp"

#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/util/compression.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>

#include "files/bytes.hpp"
#include "kb_import/rdf.hpp"
#include "meaning/corrections.hpp"
#include "ontology/base.hpp"
#include "support/headlines.hpp"
#include "support/shared_data.hpp"

namespace portent {
namespace {

namespace fs = std::filesystem;

class KnowledgeFiles : public testing::Test {
 protected:
  void SetUp() override { fs::create_directories(folder); }
  void TearDown() override { fs::remove_all(folder); }

  fs::path write(const std::string& name, std::string_view text) const {
    std::ofstream(folder / name, std::ios::binary) << text;
    return folder / name;
  }
  Imported import(const std::vector<fs::path>& inputs, Foundation foundation = Foundation::Classes) const {
    Progress progress;
    return import_knowledge(inputs, output, foundation, progress);
  }
  static std::string error_of(const std::function<void()>& action) {
    try {
      action();
    } catch (const Error& error) {
      return error.what();
    }
    return "";
  }

  fs::path folder = fs::temp_directory_path() / ("portent-knowledge-" + std::to_string(getpid()));
  fs::path output = folder / "made.kb";
};

constexpr std::string_view kTurtle = R"(@prefix : <x:> . # comment
BASE <http://b/>
:a a :B ; :p "q\"\u00e9"@en-GB, '''two
lines''', -1.5e3, "7"^^:int ;; :r [ :s <t> ], (:u) .
_:n <x:p> <x:\U0001F600>.)";

std::vector<std::string> triples(std::string_view text) {
  std::vector<std::string> found;
  std::size_t at = 0;
  parse_turtle([&] { return text.substr(std::min(at++, text.size()), 1); }, "t.ttl",
               [&](const RdfTerm& subject, std::string_view predicate, const RdfTerm& object) {
                 found.push_back(subject.text + " " + std::string(predicate.substr(predicate.find('#') + 1)) + " " +
                                 object.text);
               });
  return found;
}

TEST_F(KnowledgeFiles, ASpreadsheetsTableGivesWhatACleanOneDoes) {
  const auto base_from = [&](std::string_view table) {
    import({write("names.csv", table)});
    return std::string(read_bytes(output).view);
  };
  EXPECT_EQ(base_from("name;class;fame\r\nRene\u0301\u00a0Vell;Actor;0,85\r\n;;\r\nOrla Vell;Poet;n/a\r\n"),
            base_from("name,class,fame\nRen\u00e9 Vell,Actor,0.85\nOrla Vell,Poet,\n"));
  EXPECT_NE(error_of([&] { base_from("who,class\nOrla Vell,Poet\n"); }).find(":1: no column \"name\""),
            std::string::npos);
}

TEST_F(KnowledgeFiles, NamesOfAUsersOwnClassesMakeTellableEvents) {
  for (const Foundation foundation : {Foundation::Classes, Foundation::Nothing}) {
    import({write("classes.csv", "class,parent\nRobot,\n"), write("names.csv", "name,class\nVemmarsh,Robot\n")},
           foundation);
    for (const char* headline : {"Vemmarsh wins title", "Vemmarsh scores", "Vemmarsh injures worker"})
      EXPECT_EQ(event_of(headline, load_knowledge(output)).subject.name, "Vemmarsh") << headline;
  }
}

TEST_F(KnowledgeFiles, TurtleIsParsedWhateverItsPieces) {
  EXPECT_EQ(triples(kTurtle),
            (std::vector<std::string>{"x:a type x:B", "x:a x:p q\"é", "x:a x:p two\nlines", "x:a x:p -1.5e3",
                                      "x:a x:p 7", "[0] x:s http://b/t", "x:a x:r [0]", "[1] first x:u",
                                      "[1] rest http://www.w3.org/1999/02/22-rdf-syntax-ns#nil", "x:a x:r [1]",
                                      "_:n x:p x:😀"}));
  EXPECT_TRUE(error_of([] { triples("<x:a> <x:b> <x:c> .\n<x:a> <x:b> \"open .\n"); }).starts_with("t.ttl:2: "));
  EXPECT_NE(error_of([] { triples("<x:a> <x:b> " + std::string(1000, '(')); }).find("64 deep"), std::string::npos);
}

TEST_F(KnowledgeFiles, DumpsGiveClassesEntitiesAndAliasesInAnyOrder) {
  const auto ontology = write("o.owl", R"(<?xml version="1.0"?>
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="http://www.w3.org/2002/07/owl#"
             xmlns:rdfs="http://www.w3.org/2000/01/rdf-schema#">
      <owl:Class rdf:about="http://dbpedia.org/ontology/Juggler">
        <rdfs:subClassOf rdf:resource="http://schema.org/Person"/>
        <rdfs:subClassOf rdf:resource="http://dbpedia.org/ontology/Artist"/>
      </owl:Class></rdf:RDF>)");
  const auto redirects =
      write("r.nt",
            "<http://dbpedia.org/resource/Zed_Quarl> <http://dbpedia.org/ontology/wikiPageRedirects> "
            "<http://dbpedia.org/resource/Z%C3%A9lie_Quarl> .\n");
  // Two bzip2 streams in one file, as parallel compressors write.
  const fs::path types = folder / "t.ttl.bz2";
  const auto codec = *arrow::util::Codec::Create(arrow::Compression::BZ2);
  for (const std::string type : {"Person", "Juggler"}) {
    const auto stream =
        *arrow::io::CompressedOutputStream::Make(codec.get(), *arrow::io::FileOutputStream::Open(types.string(), true));
    ASSERT_TRUE(
        stream
            ->Write("<http://dbpedia.org/resource/Z\\u00E9lie_Quarl> a <http://dbpedia.org/ontology/" + type + "> .\n")
            .ok());
    ASSERT_TRUE(stream->Close().ok());
  }
  EXPECT_EQ(import({redirects, types, ontology}).entities, 1);
  const Knowledge knowledge = load_knowledge(output);
  const Term subject = event_of("Zed Quarl dies", knowledge).subject;
  EXPECT_EQ(subject.name, "Zélie Quarl");
  EXPECT_EQ(knowledge.class_name(subject.type), "Juggler");
  EXPECT_EQ(knowledge.class_name(knowledge.parent(subject.type)), "Artist");
}

TEST_F(KnowledgeFiles, ThePublishedOntologyImports) {
  REQUIRE_DATA(data);
  EXPECT_GT(import({data / "kb/dbpedia-ontology.owl.gz"}, Foundation::Nothing).classes, 780);
  const Knowledge knowledge = load_knowledge(output);
  EXPECT_EQ(knowledge.class_name(knowledge.parent(*knowledge.find_class("Person"))), "Agent");
}

TEST_F(KnowledgeFiles, AUsersTableAddsToTheBuiltInNames) {
  EXPECT_EQ(import({write("n.csv", "name,class,aliases\nVarnholt Mills,Company,Varnholt;VHM\n")}, Foundation::BuiltIn)
                .added_entities,
            1);
  EXPECT_EQ(event_name(event_of("VHM sues Obama", load_knowledge(output))), "Varnholt Mills|sue|Barack Obama");
}

TEST_F(KnowledgeFiles, ABadRowIsNamedAndNothingIsWritten) {
  const auto table = write("n.csv", "name,class\nAda,Person\nBea,Wizard\n");
  EXPECT_NE(error_of([&] { import({table}); }).find("n.csv:3: no class \"Wizard\""), std::string::npos);
  EXPECT_NE(error_of([&] { import({write("c.csv", "class,parent\nA,B\nB,A\n")}); }).find("under itself"),
            std::string::npos);
  EXPECT_FALSE(fs::exists(output));
}

TEST_F(KnowledgeFiles, ADamagedBaseGivesAnErrorOrAnAnswer) {
  import({write("c.csv", "class,parent\nPerson,\n"), write("n.csv", "name,class\nAda,Person\n")}, Foundation::Nothing);
  const std::string whole(read_bytes(output.string()).view);
  for (std::size_t size = 0; size < whole.size(); ++size) EXPECT_THROW(Base(whole.substr(0, size), "cut"), Error);
  int refused = 0;
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string bytes = whole;
    bytes[at] = '\xff';
    refused += !error_of([&] { Base(bytes, "damaged").find_entity("Ada"); }).empty();
  }
  EXPECT_GT(refused, 32);
  EXPECT_THROW(load_knowledge(write("empty.kb", "")), Error);
}

TEST_F(KnowledgeFiles, CorrectionsOverrideLinksAndMerges) {
  const Knowledge knowledge =
      load_knowledge({}, write("fix.csv",
                               "kind,text,meaning,class\nname,Obama,Michelle Obama,\nname,Turkey,,Band\n"
                               "verb,plunges,,\nverb,bows out,resign,\nnoun,tremor,,\n"));
  EXPECT_EQ(event_name(event_of("Obama bows out", knowledge)), "Michelle Obama|resign|");
  EXPECT_EQ(knowledge.class_name(event_of("Turkey wins award", knowledge).subject.type), "Band");
  EXPECT_EQ(event_name(event_of("Oil plunges", knowledge)), "oil|plunge|");
  EXPECT_EQ(event_name(event_of("Tremors hit Chile", knowledge)), "tremor|hit|Chile");
  const auto bad = write("bad.csv", "kind,text,meaning\nadverb,x,y\n");
  EXPECT_NE(error_of([&] { load_knowledge({}, bad); }).find("bad.csv:2"), std::string::npos);
}

}  // namespace
}  // namespace portent
