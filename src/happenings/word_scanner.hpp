#pragma once

#include <absl/container/flat_hash_map.h>

#include "core/interner.hpp"
#include "happenings/post_index.hpp"
#include "meaning/names.hpp"
#include "meaning/reference.hpp"

namespace portent {

/// Finds the lemma of each word of a post, and what its names and nouns refer to. For one thread.
class alignas(128) WordScanner {
 public:
  explicit WordScanner(const Lexicon& lexicon) : lexicon_(lexicon) {}

  Reading& reading() { return post_.reading; }
  /// Appends the words of reading(), whose lemmas and terms are positions in the lists below. Returns a hash of them.
  std::uint32_t scan(std::vector<IndexedWord>& words);

  const Strings& lemmas() const { return lemmas_.names(); }
  std::span<const Reference> references() const { return references_; }

 private:
  /// What holds of a word wherever it stands.
  struct Form {
    std::uint32_t lemma;
    std::uint32_t hash;
    std::uint32_t country;  ///< The reference of a demonym.
    Inflection inflection;
  };

  Form form_of(std::string_view word, bool is_verb);
  std::uint32_t number(Reference reference);
  std::uint32_t country_reference(std::string_view demonym);
  std::uint32_t noun_at(std::size_t token);

  const Lexicon& lexicon_;
  ScannedPost post_;
  Interner lemmas_;
  std::array<absl::flat_hash_map<std::string, Form>, 2> forms_;  ///< Of other words, and of verbs.
  std::vector<Reference> references_{Reference{}};
  absl::flat_hash_map<Reference, std::uint32_t> reference_ids_;
  absl::flat_hash_map<const Noun*, std::uint32_t> noun_ids_;
};

}  // namespace portent
