#include "support/input.hpp"

namespace portent {
namespace {

TEST_F(Input, FeedsAreRead) {
  for (const char* xml :
       {"<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?><rss><channel><title>Wire</title><item><title>Caf\xe9 &amp; "
        "bar</title>"
        "<link>https://example.org/1</link><pubDate>Tue, 13 Mar 2012 09:05:00 GMT</pubDate></item></channel></rss>",
        "<feed><title>Wire</title><entry><title><![CDATA[Café & bar]]></title><link rel=\"self\" href=\"x\"/>"
        "<link href=\"https://example.org/1\"/><updated>2012-03-13T09:05:00Z</updated></entry></feed>"}) {
    const Records records = read(xml, "feed.xml");
    ASSERT_EQ(records.time, std::vector{kMorning});
    EXPECT_EQ(records.text[0], "Café & bar");
    EXPECT_EQ(records.link[0], "https://example.org/1");
    EXPECT_EQ(records.source[0], "Wire");
  }
}

TEST_F(Input, AFeedsElementsAreKnownByTheirNamespaceAndNotTheirPrefix) {
  for (
      const char* xml : {
          R"(<rss xmlns:a10="http://www.w3.org/2005/Atom" xmlns:m="http://search.yahoo.com/mrss/"><channel><item>
              <m:title>A photo</m:title><title>Dog bites man</title><a10:updated>2012-03-13T09:05:00Z</a10:updated></item></channel></rss>)",
          R"(<a:feed xmlns:a="http://www.w3.org/2005/Atom"><a:entry><a:title>Dog bites man</a:title>
              <a:updated>2020-01-01T00:00:00Z</a:updated><a:published>2012-03-13T09:05:00Z</a:published></a:entry></a:feed>)",
          R"(<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
              xmlns:d="http://purl.org/dc/elements/1.1/"><channel><title>Wire</title></channel>
              <item><title>Dog bites man</title><d:date>2012-03-13T09:05:00Z</d:date></item></r:RDF>)",
          R"(<rss><channel><item><title>Dog bites man</title><dc:date>2012-03-13T09:05:00Z</dc:date></item></channel></rss>)"}) {
    const Records records = read(xml, "feed.xml");
    EXPECT_EQ(records.time, std::vector{kMorning}) << xml;
    EXPECT_EQ(records.text, Texts{"Dog bites man"}) << xml;
  }
}

TEST_F(Input, MarkupInAFeedsTitleIsRemovedAndTextIsKept) {
  const auto title = [&](const std::string& element) {
    return std::string(
        read("<feed><entry>" + element + "<updated>2012-03-13</updated></entry></feed>", "f.xml").text.at(0));
  };
  EXPECT_EQ(title("<title type='html'>Caf&amp;eacute; &lt;em>burns&lt;/em></title>"), "Café burns");
  EXPECT_EQ(title("<title type='xhtml'><div xmlns='http://www.w3.org/1999/xhtml'>Café <b>burns</b></div></title>"),
            "Café burns");
  EXPECT_EQ(title("<title>Apple &lt;AAPL.O> buys AT&T</title>"), "Apple <AAPL.O> buys AT&T");
}

TEST_F(Input, AFeedInUtf16IsKnownByItsMark) {
  const std::u16string xml =
      u"\ufeff<rss><channel><item><title>Café</title><pubDate>2012-03-13</pubDate></item></channel></rss>";
  EXPECT_EQ(read({reinterpret_cast<const char*>(xml.data()), 2 * xml.size()}, "f.xml").text, Texts{"Café"});
}

TEST_F(Input, AFeedCannotReadAnotherFile) {
  const std::string xml =
      "<!DOCTYPE rss [<!ENTITY x SYSTEM '" + scratch.put("private.txt", "private") +
      "'>]><rss><channel><item><title>Dog &x;</title><pubDate>2012-03-13</pubDate></item></channel></rss>";
  EXPECT_EQ(read(xml, "f.xml").text, Texts{"Dog"});
}

TEST_F(Input, AFeedCutShortIsRefusedWithItsLine) {
  EXPECT_HAS(failure("<rss>\n<channel><item>", "f.xml"), "f.xml:2: this is not valid XML");
}

}  // namespace
}  // namespace portent
