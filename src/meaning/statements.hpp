#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/ids.hpp"
#include "core/progress.hpp"
#include "extract/reading.hpp"
#include "ontology/event.hpp"

namespace portent {

/// Positions in a Vocabulary. Term 0 is the absent one.
struct Triple {
  std::uint32_t subject = 0;
  std::uint32_t verb = 0;
  std::uint32_t object = 0;
};

/// The distinct terms and verbs of many events. One name may stand twice, with different classes.
struct Vocabulary {
  std::vector<Term> terms{Term{}};
  std::vector<std::string> verbs;

  Event event(Triple triple) const { return {terms[triple.subject], verbs[triple.verb], terms[triple.object]}; }
};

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

/// A name written in full, or given a role, on some day: what one post can tell about the names in others.
struct Sighting {
  std::string name;
  std::string class_name;  ///< Empty where the text gives no role.
  std::int32_t day;        ///< Since 1970-01-01, UTC.
  std::uint32_t count;
};

/// Posts that were each read on their own, before the rest of the archive settles their names.
struct Draft {
  struct Clauses;
  std::shared_ptr<const Clauses> clauses;
  std::vector<Sighting> sightings;
};

/// Reads posts in parallel, advancing `progress` by one a post. Repeated texts are read once.
Draft draft_statements(const Knowledge& knowledge, std::span<const std::string_view> texts,
                       std::span<const Seconds> times, bool keep_wordings, Progress& progress);

/// Links the names of a draft. `archive` is the sightings of every part of the archive, in any order and with
/// repeats; the result does not depend on how the archive was split, nor on the number of threads.
Statements settle_statements(const Knowledge& knowledge, const Draft& draft, std::span<const Sighting> archive);

/// The term for a cell of a user's `subject,verb,object` table, such as "Barack Obama" or "Police (Australia)".
/// Coded events keep their names; this finds their kind, class and fame.
Term coded_term(const Knowledge& knowledge, std::string_view cell);

}  // namespace portent
