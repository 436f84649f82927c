#include <filesystem>

#include "support/input.hpp"
#include "support/packed.hpp"

namespace portent {
namespace {

const std::string kOne = "time,text\n2012-03-13,one\n";
const std::string kTwo = "time,text\n2012-03-14,two\n";

TEST_F(Input, AFolderIsItsDataFilesPackedOrNot) {
  scratch.put("news/a.csv", "time,text\n2012-03-13,one\n");
  scratch.put("news/b.csv", "date,title,url\n2012-03-14,two,u\n");
  scratch.put("news/README.md", "notes");
  ASSERT_EQ(scratch.shell("gzip news/b.csv").status, 0);
  const Records records = read_records({{scratch.path("news")}}, options, Need::Posts);
  EXPECT_EQ(records.text, (std::vector<std::string_view>{"one", "two"}));
  EXPECT_EQ(records.link, (std::vector<std::string_view>{"", "u"}));
  EXPECT_HAS(failure(scratch.get("news/b.csv.gz").substr(0, 30), "cut.csv.gz"), "cut short");
}

TEST_F(Input, EveryKindOfPackingIsUndone) {
  for (const char* method : {"gzip", "bzip2", "xz", "zstd"}) {
    const std::string packed = compressed("time,text\n" + rows(40), method);
    EXPECT_EQ(read(packed + compressed(rows(2), method)).size(), 42U) << method;
    EXPECT_HAS(failure(packed.substr(0, packed.size() - 20)), "cut short");
  }
  const std::vector<std::pair<std::string, std::string>> files{
      {"b/two.csv.gz", compressed(kTwo, "gzip")}, {"a.csv", kOne}, {"__MACOSX/._a.csv", "\1"}, {"README.txt", "Notes"}};
  EXPECT_EQ(read(bundled(files), "a.zip").text, (Texts{"one", "two"}));
  EXPECT_EQ(read(compressed(bundled(files, "ustar"), "gzip"), "a.tgz").text, (Texts{"one", "two"}));
  EXPECT_HAS(failure(bundled({{"a.csv", kOne + "soon,x\n"}}), "a.zip"), "a.zip/a.csv:3: \"soon\"");
}

TEST_F(Input, AGzipFileWithAWrongChecksumIsRefused) {
  std::string packed = compressed(kOne, "gzip");
  packed[packed.size() - 6] ^= 1;
  EXPECT_HAS(failure(packed), "its checksum is wrong");
}

TEST_F(Input, AFileThatWouldUnpackPastTheLimitIsRefusedFromItsStart) {
  const std::string piece = compressed("time,text\n" + rows(400'000), "gzip");
  std::string packed;
  for (int i = 0; i < 1000; ++i) packed += piece;
  EXPECT_HAS(failure(packed, "a.csv.gz"), "a.csv.gz: unpacks to more than the limit of 8 GiB");
}

TEST_F(Input, NothingInAFolderIsLeftOutWithoutAWord) {
  scratch.put("news/a.zip", bundled({{"a.csv", kOne}}));
  scratch.put("news/b/part-00000", kTwo);
  scratch.put("news/b/_SUCCESS", "");
  scratch.put("elsewhere/c.csv", "time,text\n2012-03-15,three\n");
  std::filesystem::create_directory_symlink(scratch.path("elsewhere"), scratch.path("news/c"));
  std::filesystem::create_directory_symlink(scratch.path("news"), scratch.path("news/loop"));
  scratch.put("news/README.txt", "2012-04-01\nWhat this folder holds\n");
  scratch.put("news/notes.txt", "2012-04-01\nAsk Ann, who made it.\n");
  scratch.put("news/version", "3\n");
  scratch.put("news/meta.json", R"({"created": "2012-04-01", "rows": 3})");
  scratch.put("news/picture", std::string("\x89PNG\0", 5));
  const Records records = read_records({{scratch.path("news")}}, options, Need::Archive);
  EXPECT_EQ(records.text, (Texts{"one", "two", "three"}));
  std::vector<std::string> left_out;
  for (const InputSummary& input : records.inputs) {
    if (!input.left_out.empty()) left_out.push_back(std::filesystem::path(input.name).filename());
  }
  EXPECT_EQ(left_out, (std::vector<std::string>{"README.txt", "meta.json", "notes.txt", "picture", "version"}));

  scratch.put("news/d.csv", "when,text\nsoon,four\n");
  EXPECT_HAS(error_of([&] { read_records({{scratch.path("news")}}, options, Need::Archive); }),
             "d.csv:1: there is no time column");
}

TEST_F(Input, TheMessagesBesideAnArchivesTweetsAreNotPosts) {
  const std::string tweets = R"(window.t = [{"tweet":{"created_at":"2012-03-13","full_text":"Dog bites man"}}])";
  const std::string messages =
      R"(window.m = [{"messageCreate":{"createdAt":"2012-03-13","text":"Keep this to yourself"}}])";
  EXPECT_EQ(read(bundled({{"data/tweets.js", tweets}, {"data/direct-messages.js", messages}}), "x.zip").text,
            Texts{"Dog bites man"});
}

}  // namespace
}  // namespace portent
