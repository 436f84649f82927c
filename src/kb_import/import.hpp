#pragma once

#include <filesystem>
#include <span>

#include "core/progress.hpp"

namespace portent {

/// What a new knowledge base starts from.
enum class Foundation : std::uint8_t {
  BuiltIn,  ///< The built-in classes and entities.
  Classes,  ///< The built-in classes.
  Nothing
};

struct Imported {
  std::size_t classes = 0;
  std::size_t entities = 0;
  std::size_t added_entities = 0;
  std::size_t aliases = 0;
};

/// Writes a knowledge base from RDF files (.owl, .rdf, .nt, .ttl; plain or compressed) and from tables of
/// `name,class,aliases,fame` or `class,parent`, given in any order. `output` is replaced only on success.
Imported import_knowledge(std::span<const std::filesystem::path> inputs, const std::filesystem::path& output,
                          Foundation foundation, Progress& progress);

}  // namespace portent
