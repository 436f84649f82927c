#pragma once

#include "happenings/alignment.hpp"
#include "happenings/encoder.hpp"

namespace portent {

/// An event's own words, as the reader is asked about them.
class Question {
 public:
  explicit Question(const Sought& sought);

  /// The archive's lemmas for its main words.
  std::vector<TextId> lemmas() const;
  /// Its words and then the post's, or those around the trigger where the post is long.
  Passage passage(const Alignment& alignment) const;

 private:
  struct Word {
    std::vector<std::uint16_t> pieces;
    TextId lemma;  ///< 0 for a small word, or one that the archive lacks.
    std::size_t slot;
    int sort;
    Inflection inflection;
  };

  Passage tokens_of(const Alignment& alignment, std::size_t word) const;

  const Sought& sought_;
  std::vector<Word> words_;
};

}  // namespace portent
