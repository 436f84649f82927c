#pragma once

#include "happenings/alignment.hpp"
#include "happenings/company.hpp"
#include "happenings/passage.hpp"

namespace portent {

/// An event's own words, as the reader is asked about them.
class Question {
 public:
  explicit Question(const Sought& sought);

  struct Keyword {
    TextId lemma;
    Company company;
  };

  /// Its main words that the archive has.
  std::span<const Keyword> keywords() const { return keywords_; }
  /// How closely the post's words keep that one company. Above kClosestCompany if the post has the word itself.
  int closeness(const Keyword& keyword, PostId post) const;
  /// Whether the post has each name and place of the clause, or a word that keeps it close company.
  bool has_names(const Alignment& alignment) const;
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

  Passage tokens_of(const Alignment& alignment, std::size_t word, std::span<const Keyword* const> lacking) const;

  const Sought& sought_;
  std::vector<Word> words_;
  std::vector<Keyword> keywords_;
};

}  // namespace portent
