#pragma once

#include <absl/container/flat_hash_map.h>

#include <bitset>
#include <memory>
#include <mutex>
#include <roaring/roaring.hh>

#include "happenings/description.hpp"
#include "happenings/post_index.hpp"
#include "happenings/word_space.hpp"

namespace portent {

/// How a word of a post stands for a slot.
struct Match {
  enum Kind : std::uint8_t {
    None,
    Same,
    Merged,      ///< Another wording of the same noun, name or verb.
    Implied,     ///< A verb that implies it: "beats" for "win".
    Stated,      ///< No one word, but the canonical clause has it.
    Member,      ///< A name of the class.
    MemberNoun,  ///< A noun of the class.
    Demonym,
    Within,
    Associated,  ///< A name that goes with the country.
    LastWord,    ///< Of a name.
    Wording,     ///< Of a verb, where no clause has it: "shutdown" for "close".
    Related,     ///< Plus a Relation.
  };
  std::uint8_t kind = None;
  std::uint8_t closeness = 0;  ///< Of a related word.

  explicit operator bool() const { return kind != None; }
  /// For choosing among a post's words, up to 20.
  int strength() const {
    static constexpr std::array<std::uint8_t, 17> kStrengths{0, 20, 19, 15, 16, 18, 17, 18, 15,
                                                             9, 12, 14, 5,  10, 8,  7,  5};
    return kStrengths[kind] + closeness;
  }
};

/// Knows the words of one archive that may stand for one slot.
struct Matcher {
  Match word(const IndexedWord& word, const IndexedTerm& term) const;
  /// False for most words that match nothing, and quicker.
  bool may_match(const IndexedWord& word) const {
    return sieve[word.lemma % kSieve] | (sieve[kSieve + word.term % kSieve] & (word.term != 0));
  }
  Match term(TermId id, const IndexedTerm& term) const;
  /// For a clause's canonical verb.
  Match verb(TextId verb) const;

  const PostIndex* index;
  absl::flat_hash_map<TextId, Match> lemmas;
  absl::flat_hash_map<TextId, Match> verbs;
  absl::flat_hash_map<TermId, Match> terms;
  std::vector<bool> classes;
  bool takes_famous = false;
  TextId place = 0;
  std::vector<TextId> countries;  ///< Of a continent; ascending.
  TextId country = 0;             ///< That the place lies in, or is.
  static constexpr std::size_t kSieve = 2048;
  std::bitset<2 * kSieve> sieve;
  roaring::Roaring posts;  ///< All that have a match.
};

inline std::vector<PostId> post_list(const roaring::Roaring& posts) {
  std::vector<PostId> list(posts.cardinality());
  posts.toUint32Array(list.data());
  return list;
}

/// An archive's posts, as slots look for them. For many threads.
class Matchers {
 public:
  Matchers(const Knowledge& knowledge, const PostIndex& index);

  const PostIndex& index() const { return index_; }
  const Knowledge& knowledge() const { return knowledge_; }
  std::uint32_t row(TextId lemma) const { return rows_[lemma]; }
  const WordEntry& entry(TextId lemma) const { return word_entry(rows_[lemma]); }
  /// The country whose news the archive mostly is, where a post need not name it. 0 if there is none.
  TextId home() const { return home_; }

  std::shared_ptr<const Matcher> of(const EventSlot& slot) const;

 private:
  Matcher make(const EventSlot& slot) const;
  void add_words(const EventSlot& slot, Matcher& matcher) const;
  void add_class(ClassId type, Matcher& matcher) const;
  void add_place(const EventSlot& slot, Matcher& matcher) const;

  struct Kept {
    std::once_flag made;
    Matcher matcher;
  };

  const Knowledge& knowledge_;
  const PostIndex& index_;
  std::vector<std::uint16_t> rows_;
  std::vector<TermId> located_;  ///< The terms that have a country or are a place.
  TextId home_ = 0;
  mutable std::mutex mutex_;
  mutable absl::flat_hash_map<std::string, std::shared_ptr<Kept>> kept_;
};

}  // namespace portent
