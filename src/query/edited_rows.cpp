#include "query/edited_rows.hpp"

#include <algorithm>

#include "query/counted_event.hpp"

namespace portent {

void recount_edited_rows(const Study& study, Frame& rows) {
  const std::vector<Edit> edits = read_edits(study.folder());
  const auto is_edited = [&](std::string_view name) {
    return std::ranges::any_of(
        edits, [&](const Edit& edit) { return edit.action != Edit::Action::Name && edit.event == name; });
  };
  for (std::size_t row = 0; row < rows.rows() && !edits.empty(); ++row) {
    const std::string_view first = rows.get<Strings>("antecedent")[row];
    const std::string_view second = rows.get<Strings>("consequent")[row];
    if (!is_edited(first) && !is_edited(second)) continue;
    const Assessment found =
        study.assessor(study.judge())
            .assess(count_words(study, first).history.track(), count_words(study, second).history.track());
    const auto set = [&](std::string_view name, double value) {
      auto& values = std::ranges::find(rows.columns, name, &Column::name)->values;
      auto* whole = std::get_if<Integers>(&values);
      whole != nullptr ? void((*whole)[row] = static_cast<std::int64_t>(value))
                       : void(std::get<Reals>(values)[row] = value);
    };
    for (std::size_t feature = 0; feature < kFeatureCount; ++feature)
      set(kFeatureNames[feature], found.features[feature]);
    set("score", found.score);
    set("support", found.support);
    set("hits", found.odds.hits);
    set("trials", found.odds.trials);
    set("expected", found.odds.expected);
    set("p_value", found.odds.p_value);
    set("q_value", found.odds.q_value);
    set("follow_up", found.follow_up);
  }
}

}  // namespace portent
