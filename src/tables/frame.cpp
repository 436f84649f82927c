#include "tables/frame.hpp"

#include "core/error.hpp"

namespace portent {

const Column& Frame::column(std::string_view name) const {
  const auto found = std::ranges::find(columns, name, &Column::name);
  if (found == columns.end()) throw Error("a table lacks the column " + std::string(name) + ".");
  return *found;
}

std::size_t Frame::rows() const {
  return columns.empty() ? 0 : std::visit([](const auto& values) { return values.size(); }, columns[0].values);
}

Frame Frame::take(const std::vector<std::size_t>& chosen) const {
  Frame result;
  for (const Column& column : columns) {
    const auto copy = [&]<class Values>(const Values& values) {
      using Plain = std::conditional_t<std::is_same_v<Values, Labels>, Strings, Values>;
      result.add<Plain>(column.name, chosen, [&](std::size_t row) { return values[row]; });
    };
    std::visit(copy, column.values);
  }
  return result;
}

void Frame::remove(std::string_view name) {
  std::erase_if(columns, [&](const Column& column) { return column.name == name; });
}

}  // namespace portent
