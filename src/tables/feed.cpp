#include "tables/feed.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include <algorithm>
#include <array>

#include "core/word_table.hpp"
#include "tables/content.hpp"
#include "tables/html.hpp"
#include "tables/table_builder.hpp"

namespace portent {
namespace {

const WordTable& feed_names() {
  static const WordTable names("io/feeds.tsv");
  return names;
}

/// Many feeds write "AT&T" or "&nbsp;", which XML forbids. Such an ampersand is taken as text.
Bytes with_ampersands_escaped(const Bytes& xml) {
  if (has_utf16_mark(xml.view) || absl::StrContains(xml.view, "<!ENTITY")) return xml;
  constexpr std::array<std::string_view, 6> kReferences{"&amp;", "&lt;", "&gt;", "&quot;", "&apos;", "&#"};
  std::string escaped;
  for (std::string_view rest = absl::StripLeadingAsciiWhitespace(xml.view); !rest.empty();) {
    const auto opens = [&](std::string_view start) { return rest.starts_with(start); };
    const std::size_t length =
        std::min(opens("<![CDATA[") ? rest.find("]]>") : rest.find_first_of("&<", 1), rest.size());
    escaped += rest[0];
    if (rest[0] == '&' && std::ranges::none_of(kReferences, opens)) escaped += "amp;";
    escaped += rest.substr(1, length - 1);
    rest.remove_prefix(length);
  }
  return own_bytes(xml.name, std::move(escaped));
}

/// Atom says what is markup. In RSS that shows only in the text.
std::string plain_text(XmlNode element) {
  const std::string type = element.attribute("type");
  std::string text = absl::StrContains(type, "xhtml") ? shown_text(element) : element.text();
  if (type == "html" || type == "text/html" || (type.empty() && looks_like_html(text))) text = html_to_text(text);
  absl::RemoveExtraAsciiWhitespace(&text);
  return text;
}

/// Whether it is an element of the feed's own vocabulary or a common one, rather than, say, a picture's media:title.
bool is_standard(XmlNode element, XmlNode parent) {
  return element.space() == parent.space() || std::ranges::count(feed_names()["namespace"], element.space()) > 0;
}

/// The text of the first child that has any, by the order of that list of names.
std::string first_text(XmlNode parent, std::string_view list) {
  for (const std::string_view name : feed_names()[list]) {
    for (const XmlNode child : parent.children(name)) {
      if (std::string text = is_standard(child, parent) ? plain_text(child) : ""; !text.empty()) return text;
    }
  }
  return {};
}

std::string date_of(XmlNode item) {
  if (std::string date = first_text(item, "date"); !date.empty()) return date;
  for (const XmlNode child : item.children()) {
    const auto ends_name = [&](std::string_view end) { return absl::EndsWithIgnoreCase(child.name(), end); };
    if (std::ranges::any_of(feed_names()["date"], ends_name) && !child.text().empty()) return plain_text(child);
  }
  return {};
}

std::string link_of(XmlNode item) {
  for (const XmlNode link : item.children("link")) {
    const std::string relation = link.attribute("rel");
    std::string address = link.attribute("href");
    if (link.space() == item.space() && (relation.empty() || relation == "alternate") && !address.empty())
      return address;
  }
  return first_text(item, "link");
}

}  // namespace

bool declares_encoding(std::string_view xml) {
  const std::string_view declaration = xml.substr(0, std::min<std::size_t>(xml.find("?>"), 200));
  return absl::StrContains(declaration, "encoding") && !absl::StrContainsIgnoreCase(declaration, "utf-8");
}

Table read_feed(const Bytes& bytes, const std::string& encoding) {
  TableBuilder rows;
  for (const char* name : {"id", "published", "title", "link", "source"}) rows.add_column(name);
  const bool is_overruled = !has_utf16_mark(bytes.view) && !absl::EqualsIgnoreCase(encoding, "utf-8");
  const std::string actual = is_utf8(bytes.view) ? "UTF-8" : is_overruled ? encoding : "";
  visit_xml(with_ampersands_escaped(bytes), actual, [&](XmlNode root) {
    const bool is_atom = root.name() == "feed";
    const XmlNode channel = is_atom ? root : root.child("channel");
    if (!channel) throw NotData(bytes.name + ": this is markup, but not an RSS or Atom feed.");
    const std::string source = first_text(channel, "source");
    std::size_t number = 0;
    // RSS 1.0 keeps its items beside the channel.
    for (const XmlNode item : (root.child("item") ? root : channel).children(is_atom ? "entry" : "item")) {
      rows.set(0, first_text(item, "id"));
      rows.set(1, date_of(item));
      rows.set(2, first_text(item, "title"));
      rows.set(3, link_of(item));
      rows.set(4, source);
      rows.end_row(++number);
    }
  });
  return std::move(rows).finish(bytes.name, bytes.name + ", item ");
}

}  // namespace portent
