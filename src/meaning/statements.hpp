#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ids.hpp"
#include "core/progress.hpp"
#include "extract/readings.hpp"
#include "meaning/archive_names.hpp"
#include "ontology/vocabulary.hpp"

namespace portent {

/// What one clause of one post says, in canonical words.
struct Statement {
  PostId post;
  Triple triple;
  Mode mode;
  bool tellable;  ///< A reader could put it in a sentence and say whether it happened that day.
};

/// A statement's parts as the post has them.
struct Wording {
  std::string subject;
  std::string verb;
  std::string object;
};

struct Statements {
  Vocabulary vocabulary;
  std::vector<Statement> rows;    ///< In the order of the posts.
  std::vector<Wording> wordings;  ///< One a row, where asked for.
};

/// Posts that were each read on their own, before the rest of the archive links their names.
struct Draft {
  struct Clauses;
  std::shared_ptr<const Clauses> clauses;
  std::vector<Sighting> sightings;
};

/// Finds the meaning of each clause, in parallel, and advances `progress` by one for each distinct text.
Draft draft_statements(const Knowledge& knowledge, const Readings& readings, std::span<const Seconds> times,
                       bool keep_wordings, Progress& progress);

/// Links the names of a draft. `archive` is the sightings of every part of the archive, in any order and with
/// repeats; the result does not depend on how the archive was split, nor on the number of threads.
Statements link_statements(const Knowledge& knowledge, const Draft& draft, std::span<const Sighting> archive);

}  // namespace portent
