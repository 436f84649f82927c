#include "kb_import/rdf.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <arrow/buffer.h>
#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <arrow/util/compression.h>

#include <pugixml.hpp>
#include <utility>

#include "core/error.hpp"
#include "files/arrow_check.hpp"
#include "files/bytes.hpp"

namespace portent {
namespace {

constexpr int kDeepestXml = 64;
constexpr std::size_t kLargestXml = 1 << 30;

class XmlReader {
 public:
  XmlReader(std::string_view name, const TripleSink& sink) : name_(name), sink_(sink) {}

  RdfTerm read_node(pugi::xml_node node, int depth) {
    if (depth > kDeepestXml) throw Error(absl::StrCat(name_, ": elements nest more than 64 deep; flatten the file"));
    RdfTerm subject = resource(node, "rdf:about");
    if (const auto id = node.attribute("rdf:ID"))
      subject = {RdfTerm::Kind::Iri, absl::StrCat(inherited(node, "xml:base"), "#", id.value())};
    if (std::string_view(node.name()) != "rdf:Description")
      sink_(subject, kRdfType, {RdfTerm::Kind::Iri, expanded(node)});
    for (const pugi::xml_node property : node.children()) {
      if (property.type() != pugi::node_element) continue;
      const pugi::xml_node nested = property.find_child([](auto child) { return child.type() == pugi::node_element; });
      const RdfTerm object = property.attribute("rdf:resource") ? resource(property, "rdf:resource")
                             : nested                           ? read_node(nested, depth + 1)
                                                                : RdfTerm{RdfTerm::Kind::Literal, property.text().get(),
                                                                          std::string(inherited(property, "xml:lang"))};
      sink_(subject, expanded(property), object);
    }
    return subject;
  }

 private:
  static std::string_view inherited(pugi::xml_node node, const std::string& attribute) {
    while (node && !node.attribute(attribute.c_str())) node = node.parent();
    return node.attribute(attribute.c_str()).value();
  }

  static std::string expanded(pugi::xml_node node) {
    const std::string_view name = node.name();
    const std::size_t colon = name.find(':');
    return absl::StrCat(inherited(node, colon == name.npos ? "xmlns" : absl::StrCat("xmlns:", name.substr(0, colon))),
                        name.substr(colon + 1));
  }

  static RdfTerm resource(pugi::xml_node node, const char* attribute) {
    if (!node.attribute(attribute)) return {RdfTerm::Kind::Blank};
    const std::string_view iri = node.attribute(attribute).value();
    return {RdfTerm::Kind::Iri, absl::StrCat(iri.find(':') == iri.npos ? inherited(node, "xml:base") : "", iri)};
  }

  std::string_view name_;
  const TripleSink& sink_;
};

arrow::Compression::type compression_of(const std::filesystem::path& path) {
  using arrow::Compression;
  const std::string last = absl::AsciiStrToLower(path.extension().string());
  return last == ".gz"    ? Compression::GZIP
         : last == ".bz2" ? Compression::BZ2
         : last == ".zst" ? Compression::ZSTD
                          : Compression::UNCOMPRESSED;
}

}  // namespace

void parse_rdf_xml(std::string_view text, std::string_view name, const TripleSink& sink) {
  pugi::xml_document document;
  if (const auto parsed = document.load_buffer(text.data(), text.size()); !parsed) {
    throw Error(absl::StrCat(name, ":", line_at(text, std::min<std::size_t>(parsed.offset, text.size())), ": ",
                             parsed.description(), "; the file must be well-formed RDF/XML"));
  }
  XmlReader reader(name, sink);
  for (const pugi::xml_node node : document.document_element().children()) {
    if (node.type() == pugi::node_element) reader.read_node(node, 0);
  }
}

bool is_rdf_file(const std::filesystem::path& path) {
  const auto plain = compression_of(path) == arrow::Compression::UNCOMPRESSED ? path : path.stem();
  const std::string extension = absl::AsciiStrToLower(plain.extension().string());
  return extension == ".nt" || extension == ".ttl" || extension == ".owl" || extension == ".rdf" || extension == ".xml";
}

void read_rdf(const std::filesystem::path& path, const TripleSink& sink) {
  const std::string name = path.string();
  const auto codec = check(arrow::util::Codec::Create(compression_of(path)), name);
  std::shared_ptr<arrow::io::InputStream> stream = check(arrow::io::ReadableFile::Open(name), name);
  if (codec) stream = check(arrow::io::CompressedInputStream::Make(codec.get(), stream), name);
  std::shared_ptr<arrow::Buffer> piece;
  const auto read = [&] {
    return std::string_view(*(piece = check(stream->Read(1 << 20), name + " is damaged or cut short")));
  };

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
