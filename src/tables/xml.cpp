#include "tables/xml.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <libxml/HTMLparser.h>
#include <libxml/xmlreader.h>

#include <memory>

#include "core/error.hpp"
#include "core/text.hpp"

namespace portent {
namespace {

constexpr int kSafely = XML_PARSE_NONET | XML_PARSE_NO_XXE | XML_PARSE_BIG_LINES;

using Document = std::unique_ptr<xmlDoc, decltype(&xmlFreeDoc)>;

std::string_view view_of(const xmlChar* text) { return text != nullptr ? reinterpret_cast<const char*>(text) : ""; }

std::string content_of(const xmlNode* node) {
  const std::unique_ptr<xmlChar, xmlFreeFunc> content(xmlNodeGetContent(node), xmlFree);
  return std::string(view_of(content.get()));
}

int size_of(const Bytes& xml) {
  if (xml.view.size() > INT32_MAX) throw Error(xml.name + ": larger than the limit of 2 GiB of XML. Split it.");
  return static_cast<int>(xml.view.size());
}

/// The first fault; later ones follow from it.
struct Fault {
  std::string place_and_cause;

  static void note(void* self, const xmlError* error) {
    std::string& text = static_cast<Fault*>(self)->place_and_cause;
    if (!text.empty() || error->level != XML_ERR_FATAL) return;
    const std::string_view cause = absl::StripAsciiWhitespace(error->message != nullptr ? error->message : "");
    text = absl::StrCat(":", error->line, ": this is not valid XML: ", printable(cause));
  }
  [[noreturn]] void refuse(const Bytes& xml) const {
    throw Error(xml.name + (place_and_cause.empty() ? ": this is not valid XML" : place_and_cause) + ".");
  }
};

}  // namespace

bool XmlNode::is_text() const {
  return node_ != nullptr &&
         (node_->type == XML_TEXT_NODE || node_->type == XML_CDATA_SECTION_NODE || node_->type == XML_ENTITY_REF_NODE);
}

std::string_view XmlNode::name() const {
  if (node_ == nullptr || node_->type != XML_ELEMENT_NODE) return {};
  const std::string_view name = view_of(node_->name);
  return name.substr(name.find(':') + 1);  // A prefix that nothing declares stays in libxml2's name.
}

std::string_view XmlNode::space() const {
  if (name().empty()) return {};
  if (node_->ns != nullptr) return view_of(node_->ns->href);
  const std::string_view written = view_of(node_->name);
  return written.substr(0, written.find(':') + 1);
}

std::string XmlNode::attribute(std::string_view name) const {
  if (this->name().empty()) return {};
  for (const xmlAttr* attribute = node_->properties; attribute != nullptr; attribute = attribute->next) {
    if (view_of(attribute->name) == name) return content_of(reinterpret_cast<const xmlNode*>(attribute));
  }
  return {};
}

std::string XmlNode::text() const { return node_ != nullptr ? content_of(node_) : ""; }

std::vector<XmlNode> XmlNode::children() const {
  std::vector<XmlNode> found;
  for (const xmlNode* node = name().empty() ? nullptr : node_->children; node != nullptr; node = node->next)
    found.emplace_back(node);
  return found;
}

std::vector<XmlNode> XmlNode::children(std::string_view name) const {
  std::vector<XmlNode> found = children();
  std::erase_if(found, [&](XmlNode node) { return node.name() != name; });
  return found;
}

XmlNode XmlNode::child(std::string_view name) const {
  const std::vector<XmlNode> found = children(name);
  return found.empty() ? XmlNode() : found.front();
}

void visit_xml(const Bytes& xml, const std::string& encoding, const std::function<void(XmlNode)>& visit) {
  const std::unique_ptr<xmlParserCtxt, decltype(&xmlFreeParserCtxt)> parser(xmlNewParserCtxt(), xmlFreeParserCtxt);
  Fault fault;
  xmlCtxtSetErrorHandler(parser.get(), Fault::note, &fault);
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
  const Document document(xmlCtxtReadMemory(parser.get(), xml.view.data(), size_of(xml), nullptr,
                                            encoding.empty() ? nullptr : encoding.c_str(), kSafely),
                          xmlFreeDoc);
  if (!document) fault.refuse(xml);
  visit(XmlNode(xmlDocGetRootElement(document.get())));
}

void stream_xml(const Bytes& xml, std::string_view name, const std::function<void(XmlNode)>& whole,
                const std::function<void(XmlNode)>& opening) {
  const std::unique_ptr<xmlTextReader, decltype(&xmlFreeTextReader)> owner(
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
      xmlReaderForMemory(xml.view.data(), size_of(xml), nullptr, nullptr, kSafely), xmlFreeTextReader);
  xmlTextReader* reader = owner.get();
  Fault fault;
  if (reader == nullptr) fault.refuse(xml);
  xmlTextReaderSetStructuredErrorHandler(reader, Fault::note, &fault);
  int status = xmlTextReaderRead(reader);
  while (status == 1) {
    const bool opens = xmlTextReaderNodeType(reader) == XML_READER_TYPE_ELEMENT;
    const XmlNode node(opens ? xmlTextReaderCurrentNode(reader) : nullptr);
    if (node.name() == name) {
      if (xmlTextReaderExpand(reader) == nullptr) fault.refuse(xml);
      whole(node);
      status = xmlTextReaderNext(reader);
    } else {
      if (opens && opening) opening(node);
      status = xmlTextReaderRead(reader);
    }
  }
  if (status != 0) fault.refuse(xml);
}

void visit_html(std::string_view html, const std::function<void(XmlNode)>& visit) {
  const Document document(htmlReadMemory(html.data(), static_cast<int>(html.size()), nullptr, "UTF-8",
                                         HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING),
                          xmlFreeDoc);
  visit(XmlNode(document ? xmlDocGetRootElement(document.get()) : nullptr));
}

}  // namespace portent
