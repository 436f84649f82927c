#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace portent {

constexpr std::string_view kRdfType = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type";

struct RdfTerm {
  enum class Kind : std::uint8_t { Iri, Blank, Literal };
  Kind kind = Kind::Iri;
  std::string text;      ///< With prefixes expanded and escapes undone.
  std::string language;  ///< Of a literal.
};

using TripleSink = std::function<void(const RdfTerm& subject, std::string_view predicate, const RdfTerm& object)>;

/// Gives the next piece of a text, valid until the next call; empty at the end.
using TextSource = std::function<std::string_view()>;

/// Parses W3C Turtle, of which N-Triples is a subset, in constant memory. Throws Error with `name` and the line.
void parse_turtle(const TextSource& source, std::string_view name, const TripleSink& sink);

/// Parses the node and property elements of RDF/XML, as ontologies use them.
void parse_rdf_xml(std::string_view text, std::string_view name, const TripleSink& sink);

/// Whether the name ends in .nt, .ttl, .owl, .rdf or .xml, before any .gz, .bz2, .xz or .zst.
bool is_rdf_file(const std::filesystem::path& path);

/// Streams an RDF file, plain or compressed, in either syntax.
void read_rdf(const std::filesystem::path& path, const TripleSink& sink);

}  // namespace portent
