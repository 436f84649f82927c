#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "core/ids.hpp"
#include "extract/reading.hpp"
#include "files/bytes.hpp"
#include "ontology/event.hpp"

namespace portent {

/// A position among an index's texts: lemmas, names and canonical verbs, in byte order. Text 0 is empty.
using TextId = std::uint32_t;
/// A position among an index's terms, in the order of their names. Term 0 is the absent one.
using TermId = std::uint32_t;

/// Words of a post past this many are not indexed.
constexpr std::size_t kMostIndexedWords = 250;

enum class Inflection : std::uint8_t { None, S, Ed, Ing };

struct IndexedWord {
  TextId lemma;
  TermId term : 24;  ///< What it refers to. Only the last word of a name or a compound has one.
  Tag tag : 4;
  Inflection inflection : 2;
  bool in_name : 1;
  bool is_demonym : 1;  ///< Its term is then the country.
};

/// A statement, with the places of its parts among its post's words.
struct IndexedClause {
  static constexpr std::uint8_t kNowhere = 255;
  /// Words [first, last].
  struct Span {
    std::uint8_t first = kNowhere;
    std::uint8_t last = kNowhere;
    std::uint8_t head = kNowhere;

    bool holds(std::size_t word) const { return first <= word && word <= last; }
  };

  TermId subject;
  TextId verb;
  TermId object;
  Span subject_words;
  Span object_words;
  std::uint8_t verb_word;
  std::uint8_t particle_word;
  std::uint8_t preposition_word;
  Mode mode;
  std::uint16_t tellable : 1;
  std::uint16_t passive : 1;
  std::uint16_t takes_clause : 1;
  std::uint16_t implied : 13;  ///< By the clause before it, whose words it shares.
};

struct IndexedTerm {
  TextId name;
  TextId place;    ///< As its Location has it, if it is a known place.
  TextId region;   ///< Likewise.
  TextId country;  ///< Likewise; for another name, the country that the archive usually names beside it.
  float fame;
  ClassId type;
  TermKind kind;
  bool famous;
};

struct IndexedPost {
  Seconds time;
  float weight;
  std::uint32_t first_word;
  std::uint32_t first_clause;
  std::uint32_t text_hash;
};

/// The arrays of an index. Those of starts have a last entry that ends the last list, and so does `posts`.
template <template <class> class Array>
struct IndexArrays {
  Array<IndexedPost> posts;
  Array<IndexedWord> words;
  Array<IndexedClause> clauses;
  Array<IndexedTerm> terms;
  Array<std::uint32_t> text_starts;
  Array<char> letters;
  /// A list of posts for each text as a lemma, then for each as a canonical verb, then for each term.
  Array<std::size_t> list_starts;
  Array<PostId> lists;

  void each(auto visit) {
    visit(posts), visit(words), visit(clauses), visit(terms);
    visit(text_starts), visit(letters), visit(list_starts), visit(lists);
  }
};
template <class T>
using OwnedArray = std::vector<T>;
template <class T>
using MappedArray = std::span<const T>;

/// Gives `write` an index's file, piece by piece.
void write_index(IndexArrays<OwnedArray>& arrays, const std::function<void(std::string_view)>& write);

/// Every post of an archive as words, names and clauses, and the posts that have each. Read where it is mapped.
class PostIndex {
 public:
  /// Throws Error if the file is damaged.
  explicit PostIndex(Bytes file);

  std::size_t size() const { return arrays_.posts.size() - 1; }
  const IndexedPost& post(PostId id) const { return arrays_.posts[id]; }
  std::span<const IndexedWord> words(PostId id) const {
    return arrays_.words.subspan(post(id).first_word, post(id + 1).first_word - post(id).first_word);
  }
  std::span<const IndexedClause> clauses(PostId id) const {
    return arrays_.clauses.subspan(post(id).first_clause, post(id + 1).first_clause - post(id).first_clause);
  }
  void prefetch(PostId id) const {
    const IndexedWord* first = words(id).data();
    __builtin_prefetch(first), __builtin_prefetch(first + 8), __builtin_prefetch(clauses(id).data());
  }

  std::size_t text_count() const { return arrays_.text_starts.size() - 1; }
  std::string_view text(TextId id) const {
    return {arrays_.letters.data() + arrays_.text_starts[id], arrays_.text_starts[id + 1] - arrays_.text_starts[id]};
  }
  /// 0 if the index lacks it.
  TextId find_text(std::string_view text) const;

  std::span<const IndexedTerm> terms() const { return arrays_.terms; }
  Term term(TermId id) const;
  /// The terms of this name, which differ in kind or class: [first, end).
  std::pair<TermId, TermId> terms_named(std::string_view name) const;

  std::span<const PostId> posts_with_lemma(TextId lemma) const { return list(lemma); }
  std::span<const PostId> posts_with_verb(TextId verb) const { return list(text_count() + verb); }
  std::span<const PostId> posts_with_term(TermId term) const { return list(2 * text_count() + term); }

 private:
  std::span<const PostId> list(std::size_t key) const {
    return arrays_.lists.subspan(arrays_.list_starts[key], arrays_.list_starts[key + 1] - arrays_.list_starts[key]);
  }

  Bytes file_;
  IndexArrays<MappedArray> arrays_;
};

/// Whether a word says what a post is about, rather than joins other words.
inline bool is_content(const IndexedWord& word) {
  constexpr auto bit = [](Tag tag) { return 1U << static_cast<int>(tag); };
  return bit(word.tag) & (bit(Tag::Noun) | bit(Tag::ProperNoun) | bit(Tag::Verb) | bit(Tag::Adjective) |
                          bit(Tag::Adverb) | bit(Tag::Number) | bit(Tag::Other));
}

/// Whether the index lists the posts that have it.
inline bool is_findable(const IndexedWord& word) {
  return is_content(word) || word.in_name || word.tag == Tag::Particle;
}

inline bool is_named(const IndexedTerm& term) { return term.kind == TermKind::Entity || term.kind == TermKind::Name; }

}  // namespace portent
