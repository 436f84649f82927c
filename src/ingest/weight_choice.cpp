#include "ingest/weight_choice.hpp"

#include <cmath>

#include "ingest/column_sample.hpp"
#include "tables/column_names.hpp"
#include "tables/numbers.hpp"

namespace portent {
namespace {

/// Votes are whole, seldom negative, and a few posts get far more than most. A sentiment or a rating is not so.
bool look_like_votes(std::vector<double> numbers) {
  const auto is_whole = [](double number) { return number == std::floor(number); };
  std::ranges::sort(numbers);
  const double most = numbers.back();
  return std::ranges::all_of(numbers, is_whole) && numbers[numbers.size() / 10] >= 0 &&
         (most > 100 || (most > 10 && most >= 4 * numbers[numbers.size() / 2]));
}

bool holds_weights(const Table& table, std::size_t column, const ColumnSample& sample) {
  const char mark = weight_decimal_mark(table, column);
  std::vector<double> numbers;
  for (const std::string& cell : sample.cells) {
    if (const auto number = parse_number(cell, mark)) numbers.push_back(*number);
  }
  if (numbers.empty() || 2 * numbers.size() < sample.cells.size()) return false;
  if (!is_among(table.columns[column], usual_names("vague_weight"))) return true;
  const bool has_fractions = std::ranges::any_of(numbers, [](double number) { return number != std::floor(number); });
  return (!has_fractions && !usual_columns(table, "vote_site").empty()) || look_like_votes(std::move(numbers));
}

}  // namespace

char weight_decimal_mark(const Table& table, std::size_t column) {
  const std::string& name = table.columns[column];
  const bool counts = is_among(name, usual_names("weight")) && !is_among(name, usual_names("vague_weight")) &&
                      column_key(name) != "weight";
  return find_decimal_mark(table, column, counts);
}

WeightChoice choose_weight(const Table& table) {
  WeightChoice choice;
  std::optional<std::size_t> seldom_filled;
  for (const std::size_t column : usual_columns(table, "weight")) {
    const ColumnSample sample(table, column);
    if (sample.cells.empty()) {
      if (sample.rows < table.rows() && !seldom_filled) seldom_filled = column;
    } else if (!choice.column && holds_weights(table, column, sample)) {
      choice.column = column;
    } else {
      choice.rivals.push_back(column);
    }
  }
  if (!choice.column) choice.column = seldom_filled;
  return choice;
}

}  // namespace portent
