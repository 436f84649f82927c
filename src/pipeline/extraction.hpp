#pragma once

#include "ingest/records.hpp"
#include "meaning/statements.hpp"
#include "store/manifest.hpp"

namespace portent {

/// All that is known of an archive's posts once they are read. A PostId is a row of `posts` in every part.
struct Extraction {
  const Records& posts;
  Readings readings;
  std::vector<Sighting> sightings;  ///< Those of these posts.
  Statements statements;

  Intake intake() const;
};

struct ExtractionSettings {
  bool keep_wordings = false;
  RecallReading recall;                            ///< Spares the tagger the texts that it has read before.
  const std::vector<Sighting>* archive = nullptr;  ///< The sightings of the whole, where the posts are only a part.
};

/// Tags the posts, finds what their clauses mean, and links their names. `posts` must outlive the result.
Extraction extract_posts(const Knowledge& knowledge, const Records& posts, const ExtractionSettings& settings,
                         Progress& progress);

}  // namespace portent
