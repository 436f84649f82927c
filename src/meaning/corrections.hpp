#pragma once

#include <filesystem>

#include "ontology/knowledge.hpp"

namespace portent {

/// A knowledge base, or for an empty path the built-in one, with a user's table of `kind,text,meaning,class`, if any.
Knowledge load_knowledge(const std::filesystem::path& base, const std::filesystem::path& corrections = {});

}  // namespace portent
