#pragma once

#include "query/top.hpp"

namespace portent {

/// `portent top --as-of`: the rows of a study that had only the news up to the end of `date`, and no grades or edits.
/// Each also has the `later_hits`, `later_trials`, `later_expected` and `later_p_value` of the trials after that day.
Frame backtest(const Study& study, const std::string& date, const TopQuery& query, Progress& progress);

/// "5 out of 9, with 3.1 expected (p = 0.16)", of one of those rows.
std::string later_words(const Frame& rows, std::size_t row);
/// How they fared together.
std::string backtest_summary(const Frame& rows, const std::string& date);

}  // namespace portent
