#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace portent {

/// Whether a clause states a fact. Plans, possibilities and questions are Possible; negations are Denied.
enum class Mode : std::uint8_t { Happened, Possible, Denied };

enum class Tag : std::uint8_t {
  Noun,
  ProperNoun,
  Pronoun,
  Verb,
  Auxiliary,
  Adjective,
  Adverb,
  Preposition,
  Particle,
  Determiner,
  Number,
  Conjunction,
  Possessive,
  Punctuation,
  Other
};

/// What kind of name a word is part of, judged from its context.
enum class NameKind : std::uint8_t { None, Person, Place, Organisation, Nationality, Work, Other };

struct Token {
  std::uint32_t begin;  ///< Byte offsets into Reading::text.
  std::uint32_t end;
  Tag tag;
  NameKind name;
  bool starts_name;  ///< The first word of a name, which tells two adjacent names apart.
};

/// Tokens [first, last], of which `head` is the one that the others modify: the head with what modifies it from the
/// left and the rest of its name, in at most seven words.
struct Phrase {
  std::uint16_t first;
  std::uint16_t last;
  std::uint16_t head;
};

/// One happening, in the active voice: a passive's subject is the `object`.
struct Clause {
  std::optional<Phrase> subject;
  std::uint16_t verb;                        ///< May be an adjective, as in "X dead at 82".
  std::optional<std::uint16_t> particle;     ///< The "down" of "steps down".
  std::optional<std::uint16_t> preposition;  ///< Set where the object follows one: "files for bankruptcy".
  std::optional<Phrase> object;
  Mode mode = Mode::Happened;
  bool passive = false;
  bool takes_clause = false;  ///< The verb's complement is a clause: "says (that) ...", "vows to ...".

  /// The token at which it opens: that of the phrase before its verb, or else the verb.
  std::uint16_t start() const {
    const std::optional<Phrase>& opening = passive ? object : subject;
    return opening && opening->first < verb ? opening->first : verb;
  }
};

/// A post as read: its text without links, wire prefixes and credits, its words, and its clauses.
struct Reading {
  std::string text;
  std::vector<Token> tokens;
  std::vector<Clause> clauses;

  std::string_view words(std::size_t first, std::size_t last) const {
    return std::string_view(text).substr(tokens[first].begin, tokens[last].end - tokens[first].begin);
  }
  std::string_view word(std::size_t index) const { return words(index, index); }
};

}  // namespace portent
