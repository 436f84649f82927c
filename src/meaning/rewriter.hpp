#pragma once

#include <optional>
#include <string>

#include "meaning/reference.hpp"

namespace portent {

/// A clause in canonical words, with its names still to be linked.
struct ClauseMeaning {
  Reference subject;
  std::string verb;
  Reference object;
  bool tellable = false;
  bool reports = false;  ///< Its verb brings in another clause, as "says" does.
};

/// Finds the canonical verb for a subject by the rules of data/knowledge/verbs.tsv, and rewrites the object to suit it.
class Rewriter {
 public:
  Rewriter(const Lexicon& lexicon, const ScannedPost* post, Reference subject)
      : lexicon_(lexicon), post_(post), meaning_{std::move(subject)} {}

  /// Applies the first rule for `words` that fits. `head` is the object's token.
  bool apply(std::string_view words, const Reference& object, std::optional<std::size_t> head = {});
  bool knows(std::string_view words) const;
  void keep(std::string_view verb, const Reference& object) {
    meaning_.verb = verb;
    meaning_.object = object;
  }

  ClauseMeaning& meaning() { return meaning_; }
  ClauseMeaning finish();

 private:
  const Lexicon& lexicon_;
  const ScannedPost* post_;
  ClauseMeaning meaning_;
  bool corrected_ = false;
};

/// The meaning of parts that are already apart, with a verb such as "steps down" in lower case.
ClauseMeaning triple_meaning(const Lexicon& lexicon, Reference subject, std::string_view verb, const Reference& object);

}  // namespace portent
