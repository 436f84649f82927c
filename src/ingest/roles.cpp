#include "ingest/roles.hpp"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <span>

#include "core/error.hpp"
#include "core/text.hpp"
#include "tables/column_names.hpp"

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

std::vector<std::string> listed_names(const std::string& option) {
  return absl::StrSplit(option, ',', absl::SkipEmpty());
}

/// Other tables have a source_name or a head too, so those names count only in pairs.
bool has_triples(const Table& table) {
  const auto has = [&](std::string_view role) { return !usual_columns(table, role).empty(); };
  return has("verb") && (table.find("subject") || table.find("object") || (has("subject") && has("object")));
}

}  // namespace

std::vector<std::size_t> side_by_side_texts(const Table& table, const InputOptions& options) {
  std::vector<std::string> names;
  if (!options.text_column.empty()) {
    if (!table.find(options.text_column)) names = listed_names(options.text_column);
  } else if (usual_columns(table, "text").empty() && usual_columns(table, "event").empty() &&
             options.event_column.empty() && !has_triples(table)) {
    names = usual_names("numbered_text");
  }
  for (const std::string& name : names) {
    if (!name.ends_with('#')) named_column(table, name, "--text-column");
  }
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    if (is_among(table.columns[column], names)) columns.push_back(column);
  }
  return columns;
}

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
  for (const std::string& name :
       {options.time_column, options.text_column, options.weight_column, options.event_column}) {
    if (!name.empty()) result.wanted.push_back(name);
  }
  for (const std::string& name : listed_names(options.text_column)) result.wanted.push_back(name);
  want({"time"});
  if (need != Need::Events) want({"text", "numbered_text", "weight", "source", "link"});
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
  if (!options.event_column.empty()) {
    roles.event = note("event", named_column(table, options.event_column, "--event-column"));
  } else if (has_triples(table)) {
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
    refuse_missing_column(table, "event",
                          "Events need time,event or time,subject,verb,object; name another with --event-column. For "
                          "headlines, use portent run or portent extract.");
  }
  if (roles.texts.empty() && !roles.are_events()) {
    refuse_missing_column(table, "text", "Name the one with the headlines with --text-column.");
  }
  for (const std::size_t column : roles.texts) note("text", column);
  roles.weight = options.weight_column.empty()
                     ? find("weight")
                     : note("weight", named_column(table, options.weight_column, "--weight-column"));
  if (roles.texts.empty()) return roles;
  roles.source = find("source");
  roles.link = find("link");
  return roles;
}

}  // namespace portent
