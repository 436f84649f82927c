#include "kb_import/rdf.hpp"

#include <absl/strings/str_cat.h>

#include <utility>

#include "core/error.hpp"
#include "files/file_names.hpp"
#include "files/unpacker.hpp"
#include "tables/xml.hpp"

namespace portent {
namespace {

constexpr int kDeepestXml = 64;
constexpr std::size_t kLargestXml = 1 << 30;

/// What an element passes on to those inside it.
struct Scope {
  std::string base;
  std::string language;
  int depth = 0;

  Scope within(XmlNode element) const {
    const auto own_or = [&](const char* attribute, const std::string& inherited) {
      const std::string own = element.attribute(attribute);
      return own.empty() ? inherited : own;
    };
    return {own_or("base", base), own_or("lang", language), depth + 1};
  }

  RdfTerm resource(const std::string& iri) const {
    if (iri.empty()) return {RdfTerm::Kind::Blank};
    return {RdfTerm::Kind::Iri, iri.find(':') == std::string::npos ? base + iri : iri};
  }
};

std::string iri_of(XmlNode element) { return absl::StrCat(element.space(), element.name()); }

std::vector<XmlNode> elements_in(XmlNode node) {
  std::vector<XmlNode> elements = node.children();
  std::erase_if(elements, [](XmlNode child) { return child.name().empty(); });
  return elements;
}

RdfTerm read_node(XmlNode node, const Scope& outer, std::string_view file, const TripleSink& sink) {
  const Scope scope = outer.within(node);
  if (scope.depth > 2 * kDeepestXml)
    throw Error(absl::StrCat(file, ": elements nest more than 64 deep; flatten the file"));
  const std::string id = node.attribute("ID");
  RdfTerm subject = scope.resource(id.empty() ? node.attribute("about") : "#" + id);
  if (node.name() != "Description") sink(subject, kRdfType, {RdfTerm::Kind::Iri, iri_of(node)});
  for (const XmlNode property : elements_in(node)) {
    const Scope inner = scope.within(property);
    const std::string target = property.attribute("resource");
    const std::vector<XmlNode> nested = elements_in(property);
    sink(subject, iri_of(property),
         !target.empty()   ? inner.resource(target)
         : !nested.empty() ? read_node(nested[0], inner, file, sink)
                           : RdfTerm{RdfTerm::Kind::Literal, property.text(), inner.language});
  }
  return subject;
}

}  // namespace

void parse_rdf_xml(std::string_view text, std::string_view name, const TripleSink& sink) {
  visit_xml({std::string(name), text}, "", [&](XmlNode root) {
    for (const XmlNode node : elements_in(root)) read_node(node, Scope().within(root), name, sink);
  });
}

bool is_rdf_file(const std::filesystem::path& path) {
  const std::string extension = format_extension(path.string());
  return extension == ".nt" || extension == ".ttl" || extension == ".owl" || extension == ".rdf" || extension == ".xml";
}

void read_rdf(const std::filesystem::path& path, const TripleSink& sink) {
  const std::string name = path.string();
  const Bytes stored = read_stored_bytes(name);
  Unpacker unpacker(stored.view, name);
  if (!unpacker.next_file()) return;
  const auto read = [&] { return unpacker.read_piece(); };

  std::string_view first = read();
  const std::string_view start = first.substr(std::min(first.find('<'), first.size()));
  if (start.starts_with("<?xml") || start.starts_with("<!") || start.starts_with("<rdf:RDF")) {
    std::string text;
    for (; !first.empty(); first = read()) {
      text += first;
      if (text.size() > kLargestXml) throw Error(name + ": more than 1 GB of RDF/XML; convert it to N-Triples");
    }
    parse_rdf_xml(text, name, sink);
  } else {
    parse_turtle([&] { return first.empty() ? read() : std::exchange(first, {}); }, name, sink);
  }
}

}  // namespace portent
