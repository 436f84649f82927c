#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "files/bytes.hpp"

struct _xmlNode;

// libxml2, which here never opens a file or an address that a document names.
namespace portent {

/// An element or a run of text. It may be null, and then has no name, text or children.
class XmlNode {
 public:
  explicit XmlNode(const _xmlNode* node = nullptr) : node_(node) {}

  explicit operator bool() const { return node_ != nullptr; }
  bool is_text() const;
  /// Without its prefix.
  std::string_view name() const;
  /// The URI of its namespace.
  std::string_view space() const;
  /// By its name without prefix; empty where it is missing.
  std::string attribute(std::string_view name) const;
  /// All the text inside it.
  std::string text() const;
  /// Elements and text alike.
  std::vector<XmlNode> children() const;
  std::vector<XmlNode> children(std::string_view name) const;
  XmlNode child(std::string_view name) const;

 private:
  const _xmlNode* node_;
};

/// Calls `visit` with the root. `encoding`, unless empty, overrules what the document declares.
void visit_xml(const Bytes& xml, const std::string& encoding, const std::function<void(XmlNode)>& visit);

/// Streams a large document. `whole` is given each element with that name, and `opening` each element outside those,
/// which has its attributes but perhaps not its children.
void stream_xml(const Bytes& xml, std::string_view name, const std::function<void(XmlNode)>& whole,
                const std::function<void(XmlNode)>& opening = {});

/// Calls `visit` with the root of a piece of HTML in UTF-8, however broken.
void visit_html(std::string_view html, const std::function<void(XmlNode)>& visit);

}  // namespace portent
