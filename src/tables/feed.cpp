#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <pugixml.hpp>

#include "core/error.hpp"
#include "tables/formats.hpp"
#include "tables/table_builder.hpp"

namespace portent {
namespace {

std::string declared_encoding(std::string_view xml) {
  const std::string_view declaration = xml.substr(0, std::min<std::size_t>(xml.find("?>"), 200));
  const std::size_t key = declaration.find("encoding");
  if (key == std::string_view::npos) return {};
  const std::vector<std::string> parts = absl::StrSplit(declaration.substr(key), absl::ByAnyChar("\"'"));
  return parts.size() > 1 && absl::AsciiStrToLower(parts[1]) != "utf-8" ? parts[1] : "";
}

/// The text of the first of these children that has any. Atom may wrap it in XHTML elements.
std::string first_text(pugi::xml_node node, std::initializer_list<const char*> names) {
  struct Gather : pugi::xml_tree_walker {
    std::string text;
    bool for_each(pugi::xml_node& part) override {
      text += part.value();
      return true;
    }
  };
  for (const char* name : names) {
    Gather gather;
    node.child(name).traverse(gather);
    absl::RemoveExtraAsciiWhitespace(&gather.text);
    if (!gather.text.empty()) return gather.text;
  }
  return {};
}

std::string link_of(pugi::xml_node item) {
  for (const pugi::xml_node link : item.children("link")) {
    const std::string_view relation = link.attribute("rel").as_string("alternate");
    if (relation == "alternate" && !link.attribute("href").empty()) return link.attribute("href").value();
  }
  return first_text(item, {"link"});
}

}  // namespace

Table read_feed(const Bytes& bytes, const std::string& encoding) {
  const std::string declared = declared_encoding(bytes.view);
  const Bytes text = as_utf8(bytes, declared.empty() ? encoding : declared);
  pugi::xml_document document;
  const auto parsed = document.load_buffer(text.view.data(), text.view.size(),
                                           pugi::parse_default | pugi::parse_ws_pcdata, pugi::encoding_utf8);
  if (!parsed) {
    throw Error(absl::StrCat(text.name, ":", line_at(text.view, parsed.offset),
                             ": this is not valid XML: ", parsed.description(), "."));
  }
  const pugi::xml_node root = document.document_element();
  const bool is_atom = std::string_view(root.name()) == "feed";
  const pugi::xml_node channel = is_atom ? root : root.child("channel");
  if (channel.empty()) throw Error(text.name + ": this is markup, but not an RSS or Atom feed.");
  const std::string source = first_text(channel, {"title"});

  TableBuilder rows;
  for (const char* name : {"id", "published", "title", "link", "source"}) rows.add_column(name);
  std::size_t number = 0;
  // RSS 1.0 keeps its items beside the channel.
  for (const pugi::xml_node item : (root.child("item").empty() ? channel : root).children(is_atom ? "entry" : "item")) {
    rows.set(0, first_text(item, {"guid", "id"}));
    rows.set(1, first_text(item, {"pubDate", "published", "dc:date", "updated", "atom:updated"}));
    rows.set(2, first_text(item, {"title", "description", "summary"}));
    rows.set(3, link_of(item));
    rows.set(4, source);
    rows.end_row(++number);
  }
  return std::move(rows).finish(text.name, text.name + ", item ");
}

}  // namespace portent
