#include "rank/variety.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <array>

#include "rank/lineage.hpp"

namespace portent {
namespace {

constexpr std::size_t kPage = 20;

constexpr int kMostForAnEvent = 3;

/// How many rows of a page an event and its kin may have, and how many a theme.
struct Shares {
  int kin;
  int theme;
  bool echoes = false;
};

/// From the most varied on. A small archive has too few good episodes for the first.
constexpr auto kShares = std::to_array<Shares>({{2, 4}, {2, 6}, {3, 6}, {4, 8}, {6, 10}, {6, 10, true}});
/// How much of the first page's mean score variety may cost. It is free among rows that are good enough.
constexpr double kPriceOfVariety = 0.1;
constexpr double kGoodEnough = 2.5;

struct ListedRow {
  Kinship antecedent;
  Kinship consequent;
};

bool is_crowded(const Kinship& event, std::span<const ListedRow> page, OpenSides open, Shares shares) {
  const auto rows_with = [&](auto matches) {
    return std::ranges::count_if(page, [&](const ListedRow& row) {
      return (open.antecedent && matches(row.antecedent)) || (open.consequent && matches(row.consequent));
    });
  };
  return rows_with([&](const Kinship& other) { return event.theme == other.theme; }) >= shares.theme ||
         rows_with([&](const Kinship& other) { return event.is_kin(other); }) >= shares.kin ||
         rows_with([&](const Kinship& other) { return event == other; }) >= kMostForAnEvent;
}

/// "Messi scores → a musician dies" after "Messi scores → an actor dies".
bool is_echo(const ListedRow& row, std::span<const ListedRow> page) {
  return std::ranges::any_of(page, [&](const ListedRow& other) {
    return row.antecedent.theme == other.antecedent.theme && row.consequent.theme == other.consequent.theme &&
           (row.antecedent.is_kin(other.antecedent) || row.consequent.is_kin(other.consequent));
  });
}

struct VariedList {
  std::vector<std::size_t> rows;
  double score = 0;  ///< The sum over the rows that were not passed over.
};

VariedList varied_list(std::span<const std::size_t> ranked, const std::function<Contender(std::size_t)>& contender,
                       std::size_t limit, OpenSides open, Shares shares) {
  VariedList list;
  std::vector<ListedRow> shown;
  absl::flat_hash_map<std::pair<std::string_view, std::string_view>, std::vector<ListedRow>> shown_by_happenings;
  std::vector<std::size_t> passed_over;
  const auto consider = [&](std::size_t id, bool mind_the_page) {
    const auto [antecedent, consequent, score] = contender(id);
    const ListedRow row{Kinship(antecedent), Kinship(consequent)};
    std::vector<ListedRow>& alike = shown_by_happenings[{row.antecedent.happening, row.consequent.happening}];
    if (std::ranges::any_of(alike, [&](const ListedRow& other) {
          return row.antecedent.is_kin(other.antecedent) && row.consequent.is_kin(other.consequent);
        }))
      return;
    const auto page = std::span(shown).last(std::min(shown.size(), kPage - 1));
    const auto has_no_room = [&] {
      // "A doctor dies → a scientist dies" only repeats itself.
      return row.antecedent.is_kin(row.consequent) ||
             (open.antecedent && is_crowded(row.antecedent, page, open, shares)) ||
             (open.consequent && is_crowded(row.consequent, page, open, shares)) ||
             (open.antecedent && open.consequent && !shares.echoes && is_echo(row, page));
    };
    if (mind_the_page && has_no_room()) return passed_over.push_back(id);
    list.rows.push_back(id);
    list.score += mind_the_page ? std::min(score, kGoodEnough) : 0;
    shown.push_back(row);
    alike.push_back(row);
  };
  for (std::size_t i = 0; i < ranked.size() && shown.size() < limit; ++i) consider(ranked[i], true);
  for (std::size_t i = 0; i < passed_over.size() && shown.size() < limit; ++i) consider(passed_over[i], false);
  return list;
}

}  // namespace

std::vector<std::size_t> vary(std::span<const std::size_t> ranked,
                              const std::function<Contender(std::size_t)>& contender, std::size_t limit,
                              OpenSides open) {
  const auto first_page = [&](Shares shares) { return varied_list(ranked, contender, kPage, open, shares); };
  const VariedList loosest = first_page(kShares.back());
  const double least = loosest.score - kPriceOfVariety * static_cast<double>(loosest.rows.size());
  const auto* const shares = std::find_if(kShares.begin(), kShares.end() - 1,
                                          [&](Shares strict) { return first_page(strict).score >= least; });
  return varied_list(ranked, contender, limit, open, *shares).rows;
}

}  // namespace portent
