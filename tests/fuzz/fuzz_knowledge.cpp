// Any bytes, read as Turtle, as RDF/XML and as a knowledge base, must give a result or an Error.

#include <cstdint>
#include <string>
#include <utility>

#include "core/error.hpp"
#include "kb_import/rdf.hpp"
#include "ontology/base.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace portent;
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  const auto survive = [](auto read) {
    try {
      read();
      return true;
    } catch (const Error&) {
      return false;
    }
  };
  const TripleSink ignore = [](const RdfTerm&, std::string_view, const RdfTerm&) {};
  std::string_view rest = bytes;
  const TextSource pieces = [&] {
    return std::exchange(rest, rest.substr(std::min<std::size_t>(7, rest.size()))).substr(0, 7);
  };
  survive([&] { parse_turtle(pieces, "input", ignore); });
  survive([&] { parse_rdf_xml(bytes, "input", ignore); });
  survive([&] { Base(bytes, "input").find_entity("Ada"); });
  return 0;
}
