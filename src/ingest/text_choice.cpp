#include "ingest/text_choice.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_split.h>

#include <tuple>

#include "ingest/column_sample.hpp"
#include "tables/column_names.hpp"
#include "tables/times.hpp"

namespace portent {
namespace {

constexpr std::size_t kFewestWords = 3;
constexpr std::size_t kMostWordsOfHeadline = 50;

/// Counts no further than it matters.
std::size_t count_words(std::string_view cell) {
  std::size_t words = 0;
  for (const std::string_view word : absl::StrSplit(cell, absl::ByAnyChar(" \n"))) {
    words += std::ranges::any_of(word, absl::ascii_isalpha) ? 1 : 0;
    if (words > kMostWordsOfHeadline) break;
  }
  return words;
}

bool is_sentence(std::string_view cell) {
  const bool is_dump =
      cell.starts_with('{') || cell.starts_with("[{") || cell.starts_with("['") || cell.starts_with("[\"");
  return !is_dump && count_words(cell) >= kFewestWords && !is_date(cell);
}

struct Candidate {
  std::size_t column;
  std::string name;
  ColumnSample sample;
  std::size_t distinct = sample.distinct();
  double sentences = sample.share(is_sentence);

  bool has_sentences() const { return sentences > 0.5; }
  /// Of a user, a page or a quoted post.
  bool is_of_something_else() const { return has_word(name, "other_time_word") || absl::StrContains(name, '.'); }
  bool is_short() const {
    return sample.mostly([](std::string_view cell) { return count_words(cell) <= kMostWordsOfHeadline; });
  }

  /// Whether this holds a section's or the site's name, say, where `other` holds the posts.
  bool is_label_beside(const Candidate& other) const {
    if (sample.cells.empty() || !other.has_sentences()) return false;
    if (distinct == 1 && sample.cells.size() >= 5 && other.distinct > 1) return true;
    const bool are_single_words = sample.mostly([](std::string_view cell) { return count_words(cell) < 2; });
    return sentences < 0.25 && (are_single_words || 2 * distinct <= other.distinct);
  }
};

bool has_another_role(const std::string& name) {
  const auto names = [&](const char* role) { return is_among(name, usual_names(role)); };
  return names("source") || names("link") || names("event");
}

/// The columns of sentences that have no usual name, best first.
std::vector<Candidate> unusual_candidates(const Table& table) {
  std::vector<Candidate> found;
  std::size_t most_distinct = 0;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const std::string& name = table.columns[column];
    if (is_among(name, usual_names("text")) || has_another_role(name)) continue;
    Candidate candidate{column, name, {table, column}};
    if (!candidate.has_sentences()) continue;
    most_distinct = std::max(most_distinct, candidate.distinct);
    found.push_back(std::move(candidate));
  }
  std::ranges::stable_sort(found, std::greater(), [&](const Candidate& c) {
    return std::tuple(4 * c.distinct >= most_distinct, !c.is_of_something_else(), has_word(c.name, "headline_word"),
                      c.is_short(), has_word(c.name, "text_word"), c.distinct);
  });
  return found;
}

std::size_t rows_without_text(const Table& table, const std::vector<std::size_t>& columns) {
  return std::ranges::count_if(sample_rows(table), [&](std::size_t row) {
    return std::ranges::all_of(columns, [&](std::size_t column) { return cell_as_text(table, column, row).empty(); });
  });
}

/// A column with an unusual name serves where the usual ones leave rows empty, or hold only the articles.
void add_if_needed(const Table& table, const Candidate& best, std::vector<std::size_t>& columns) {
  const std::size_t rows = best.sample.rows;
  const std::size_t empty = rows_without_text(table, columns);
  if (empty < rows && best.is_of_something_else()) return;
  const bool is_headline = has_word(best.name, "headline_word") && 2 * best.distinct > best.sample.cells.size();
  const auto is_long = [&](std::size_t column) { return is_among(table.columns[column], usual_names("long_text")); };
  const auto long_text = std::ranges::find_if(columns, is_long);
  const bool is_named = is_headline || has_word(best.name, "text_word");
  if (is_headline && long_text != columns.end()) {
    columns.insert(long_text, best.column);
  } else if (2 * empty > rows || (is_named && 10 * empty > rows)) {
    columns.push_back(best.column);
  }
}

}  // namespace

TextChoice choose_text(const Table& table) {
  std::vector<Candidate> usual;
  for (const std::size_t column : usual_columns(table, "text"))
    usual.push_back({column, table.columns[column], {table, column}});
  const std::vector<Candidate> unusual = unusual_candidates(table);

  TextChoice choice;
  for (const Candidate& candidate : usual) {
    const auto beats = [&](const Candidate& other) { return &other != &candidate && candidate.is_label_beside(other); };
    const bool is_label = std::ranges::any_of(usual, beats) ||
                          (!unusual.empty() && !unusual[0].is_of_something_else() && beats(unusual[0]));
    (is_label ? choice.rivals : choice.columns).push_back(candidate.column);
    choice.has_sentences |= !is_label && candidate.has_sentences();
  }
  if (!unusual.empty()) add_if_needed(table, unusual[0], choice.columns);
  for (const Candidate& candidate : unusual) {
    if (std::ranges::find(choice.columns, candidate.column) != choice.columns.end()) {
      choice.has_sentences = true;
    } else if (2 * candidate.distinct > candidate.sample.cells.size() && !absl::StrContains(candidate.name, '.')) {
      choice.rivals.push_back(candidate.column);
    }
  }
  return choice;
}

}  // namespace portent
