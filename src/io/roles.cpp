#include "io/roles.hpp"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <span>

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/column_names.hpp"

namespace portent {
namespace {

constexpr std::size_t kColumnsShown = 30;

std::vector<std::size_t> usual_columns(const Table& table, std::string_view role) {
  std::vector<std::size_t> columns;
  for (const std::string& name : usual_names(role)) {
    if (const auto column = table.find(name)) columns.push_back(*column);
  }
  return columns;
}

std::size_t named_column(const Table& table, const std::string& name, std::string_view option) {
  if (const auto column = table.find(name)) return *column;
  refuse_missing_column(table, excerpt(name), absl::StrCat("Give one of them to ", option, "."));
}

}  // namespace

void refuse_missing_column(const Table& table, std::string_view role, std::string_view remedy) {
  const auto shown = std::span(table.all_columns).first(std::min(kColumnsShown, table.all_columns.size()));
  const auto quote = [](std::string* out, const std::string& name) { *out += excerpt(name); };
  throw Error(absl::StrCat(table.header_place, ": there is no ", role, " column. The columns are ",
                           absl::StrJoin(shown, ", ", quote), ". ", remedy));
}

TableOptions table_options(const InputOptions& options, Need need) {
  TableOptions result{.header = options.columns, .encoding = options.encoding};
  const auto want = [&](std::initializer_list<std::string_view> roles) {
    for (const std::string_view role : roles) {
      result.wanted.insert(result.wanted.end(), usual_names(role).begin(), usual_names(role).end());
    }
  };
  for (const std::string& name : {options.time_column, options.text_column, options.weight_column}) {
    if (!name.empty()) result.wanted.push_back(name);
  }
  want({"time"});
  if (need != Need::Events) want({"text", "weight", "source", "link"});
  if (need != Need::Posts) want({"event", "subject", "verb", "object", "mode"});
  if (need == Need::Archive) want({"subject_class", "object_class", "tellable"});
  return result;
}

Roles find_roles(const Table& table, const InputOptions& options, Need need, InputSummary& summary) {
  const auto note = [&](std::string_view role, std::size_t column) {
    summary.columns.emplace_back(role, table.columns[column]);
    return column;
  };
  const auto find = [&](std::string_view role) -> std::optional<std::size_t> {
    const std::vector<std::size_t> columns = usual_columns(table, role);
    return columns.empty() ? std::nullopt : std::optional(note(role, columns.front()));
  };

  Roles roles;
  const auto time =
      options.time_column.empty() ? find_time_column(table) : named_column(table, options.time_column, "--time-column");
  if (!time) refuse_missing_column(table, "time", "Name the one with the dates with --time-column.");
  roles.time = note("time", *time);

  roles.texts = options.text_column.empty() ? usual_columns(table, "text")
                                            : std::vector{named_column(table, options.text_column, "--text-column")};
  if (!usual_columns(table, "verb").empty() && (table.find("subject") || table.find("object"))) {
    roles.subject = find("subject");
    roles.verb = find("verb");
    roles.object = find("object");
    roles.subject_class = table.find("subject_class");
    roles.object_class = table.find("object_class");
    roles.mode = table.find("mode");
    roles.tellable = table.find("tellable");
  } else if (options.text_column.empty() || need == Need::Events) {
    roles.event = find("event");
  }
  if (need == Need::Events) {
    if (roles.are_events())
      return {roles.time, {}, {}, {}, {}, roles.event, roles.subject, roles.verb, roles.object, {}, {}, roles.mode};
    refuse_missing_column(
        table, "event",
        "Events need time,event or time,subject,verb,object. For headlines, use portent run or portent extract.");
  }
  if (roles.texts.empty() && !roles.are_events()) {
    refuse_missing_column(table, "text", "Name the one with the headlines with --text-column.");
  }
  for (const std::size_t column : roles.texts) note("text", column);
  roles.weight = options.weight_column.empty()
                     ? find("weight")
                     : note("weight", named_column(table, options.weight_column, "--weight-column"));
  roles.source = find("source");
  roles.link = find("link");
  return roles;
}

}  // namespace portent
