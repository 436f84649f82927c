#pragma once

#include <filesystem>
#include <span>

#include "core/progress.hpp"
#include "kb_import/base_builder.hpp"

namespace portent {

/// Adds the classes, instance types, redirects and English labels of RDF files. Advances `progress` by one a triple.
/// Throws Error for a file that holds none of these.
void add_dbpedia(std::span<const std::filesystem::path> files, BaseBuilder& builder, Progress& progress);

}  // namespace portent
