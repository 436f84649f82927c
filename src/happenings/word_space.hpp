#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "happenings/small_vectors.hpp"

// What words mean, as far as their use shows. data/happenings/words.bin is four numbers (its version, slots, words
// and links), a hash table of (word_hash, row), a WordEntry for each word and one more, the links, and the words' text.

namespace portent {

/// How a related word stands to the one that it is listed under, by WordNet. Near words are only used alike.
enum class Relation : std::uint8_t { Near, Derived, Synonym, Narrower, Broader };

struct RelatedWord {
  std::uint32_t closeness : 3;  ///< Their cosine, from 0.3 up in steps of 0.07.
  Relation relation : 5;
  std::uint32_t row : 24;
};

struct WordEntry {
  WordVector vector;
  std::uint32_t first_link;
  std::uint32_t first_letter;
  std::uint16_t cluster;  ///< Words of one cluster are about the same kind of thing.
  std::uint8_t rarity;    ///< The natural logarithm of how many headlines there are for each that has it.
  bool names_event;       ///< As a noun: "coup", "drill", "shutdown".

  std::string_view text() const;
  std::span<const RelatedWord> related() const;
};

/// FNV-1a, never 0. Models are keyed by it, so no library's hash will do.
constexpr std::uint32_t word_hash(std::string_view word) {
  std::uint32_t hash = 0x811c9dc5;
  for (const char c : word) hash = (hash ^ static_cast<unsigned char>(c)) * 0x01000193;
  return hash != 0 ? hash : 1;
}

/// Row 0 stands for all unknown words, and its vector is zero.
std::uint32_t word_row(std::uint32_t hash);
std::span<const WordEntry> word_entries();
inline const WordEntry& word_entry(std::uint32_t row) {
  static const WordEntry* const entries = word_entries().data();
  return entries[row];
}
inline const WordEntry& word_entry(std::string_view word) { return word_entry(word_row(word_hash(word))); }

/// The meaning of several words together. Rare ones count for more.
class Gist {
 public:
  void add(const WordEntry& word) {
    if (count_ < words_.size()) words_[count_++] = {&word.vector, word.rarity};
  }
  WordVector vector() const { return blend(std::span(words_).first(count_)); }

 private:
  std::array<WeightedVector, 30> words_;
  std::size_t count_ = 0;
};

}  // namespace portent
