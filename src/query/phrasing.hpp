#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// A claim's words, and the lists of data/query/claims.tsv that they are read with.
namespace portent {

/// Words as they were typed. A comma is one too.
using Spoken = std::vector<std::string>;

Spoken spoken_words(std::string_view text);
std::string spoken_text(const Spoken& words);
Spoken part_of(const Spoken& words, std::size_t first, std::size_t end = SIZE_MAX);
Spoken operator+(Spoken words, const Spoken& more);

/// Words [at, end).
struct Stretch {
  std::size_t at;
  std::size_t end;
};

void replace_words(Spoken& words, Stretch stretch, const Spoken& with = {});

std::span<const std::string_view> claim_list(std::string_view list);
/// Where the phrase ends, if it starts at `at`, in any case.
std::optional<std::size_t> phrase_at(const Spoken& words, std::size_t at, std::string_view phrase);
/// Likewise for the longest phrase of a list.
std::optional<std::size_t> listed_at(const Spoken& words, std::size_t at, std::string_view list);
std::optional<Stretch> find_listed(const Spoken& words, std::string_view list, std::size_t from = 0);
/// Each removes a listed phrase, and says whether there was one.
bool take_start(Spoken& words, std::string_view list);
bool take_end(Spoken& words, std::string_view list);

/// "3", "1,000" or "three".
std::optional<std::int64_t> whole_number(std::string_view word);
bool is_capitalised(std::string_view word);

/// The main verb, from `from` on.
std::optional<std::size_t> verb_position(const Spoken& words, std::size_t from = 1);
/// The verb of "the Dow fall", as a question or "makes" leaves it.
std::optional<std::size_t> bare_verb_position(const Spoken& words);
/// Gives a bare verb the ending that the word before it asks for.
void agree_verb(Spoken& words, std::size_t verb);
/// Where the second of two clauses starts, with no word to mark it.
std::optional<std::size_t> second_clause_position(const Spoken& words);
bool starts_with_person(const Spoken& words);

/// Throws UsageError: there is no verdict on `text`, for this word of it.
[[noreturn]] void refuse_word(std::string_view text, std::string_view word, std::string_view remedy);

}  // namespace portent
