#include "ingest/roles.hpp"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <span>

#include "core/error.hpp"
#include "core/text.hpp"
#include "ingest/text_choice.hpp"
#include "ingest/time_choice.hpp"
#include "ingest/weight_choice.hpp"
#include "tables/column_names.hpp"

namespace portent {
namespace {

constexpr std::size_t kColumnsShown = 30;
/// A shorter id may be the number of the row, which differs between two exports.
constexpr std::size_t kShortestId = 12;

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

class RoleFinder {
 public:
  RoleFinder(const Table& table, const InputOptions& options, Need need, InputSummary& summary)
      : table_(table), options_(options), need_(need), summary_(summary) {}

  Roles find() && {
    const TextChoice text = need_ != Need::Events && options_.text_column.empty() ? choose_text(table_) : TextChoice{};
    find_events(text);
    find_time();
    if (need_ == Need::Events) {
      if (roles_.are_events()) return roles_;
      refuse_missing_column(table_, "event",
                            "Events need time,event or time,subject,verb,object; name another with --event-column. For "
                            "headlines, use portent run or portent extract.");
    }
    find_texts(text);
    find_weight();
    if (roles_.texts.empty()) return roles_;
    roles_.source = first_usual("source");
    roles_.link = first_usual("link");
    for (const std::size_t column : usual_columns(table_, "id")) {
      const auto is_long = [](std::string_view cell) { return cell.size() >= kShortestId; };
      if (!roles_.id && ColumnSample(table_, column).mostly(is_long)) roles_.id = column;
    }
    return roles_;
  }

 private:
  std::size_t chosen(std::string_view role, std::size_t column) {
    summary_.columns.emplace_back(role, table_.columns[column]);
    return column;
  }

  void passed_over(std::string_view role, const std::vector<std::size_t>& columns) {
    for (const std::size_t column : columns) summary_.rivals.emplace_back(role, table_.columns[column]);
  }

  std::optional<std::size_t> first_usual(std::string_view role) {
    const std::vector<std::size_t> columns = usual_columns(table_, role);
    return columns.empty() ? std::nullopt : std::optional(chosen(role, columns.front()));
  }

  /// A column of `portent extract`, unless another table has that name for something else.
  std::optional<std::size_t> extracted(std::string_view name, const std::vector<std::string>& values) const {
    const auto column = table_.find(name);
    const auto is_known = [&](std::string_view cell) { return is_among(cell, values); };
    return column && ColumnSample(table_, *column).share(is_known) > 0.9 ? column : std::nullopt;
  }

  /// "event" always means events. Other names may label posts, as "event_type" often does.
  bool labels_posts(std::size_t column, const TextChoice& text) const {
    const std::string& name = table_.columns[column];
    if (!text.has_sentences || column_key(name) == "event") return false;
    const auto is_named = [&](std::size_t other, const char* list) { return has_word(table_.columns[other], list); };
    return std::ranges::any_of(text.columns, [&](std::size_t other) {
      return is_named(other, "headline_word") ||
             (is_among(name, usual_names("post_label")) &&
              (is_among(table_.columns[other], usual_names("text")) || is_named(other, "text_word")));
    });
  }

  void find_events(const TextChoice& text) {
    if (!options_.event_column.empty()) {
      roles_.event = chosen("event", named_column(table_, options_.event_column, "--event-column"));
    } else if (need_ != Need::Posts && has_triples(table_)) {
      roles_.subject = first_usual("subject");
      roles_.verb = first_usual("verb");
      roles_.object = first_usual("object");
      roles_.mode = extracted("mode", usual_names("mode_value"));
      if (need_ == Need::Events) return;
      roles_.subject_class = table_.find("subject_class");
      roles_.object_class = table_.find("object_class");
      roles_.tellable = extracted("tellable", {"0", "1"});
      if (roles_.mode && roles_.subject_class && roles_.tellable) roles_.post = table_.find("post");
    } else if (need_ == Need::Events || (need_ == Need::Archive && options_.text_column.empty())) {
      std::vector<std::size_t> columns = usual_columns(table_, "event");
      if (!columns.empty() && !labels_posts(columns[0], text)) {
        roles_.event = chosen("event", columns[0]);
        columns.erase(columns.begin());
      }
      passed_over("event", columns);
    }
  }

  void find_time() {
    const TimeChoice choice =
        options_.time_column.empty()
            ? choose_time(table_, roles_.are_events())
            : TimeChoice{with_clock(table_, {named_column(table_, options_.time_column, "--time-column")})};
    if (!choice.fields) refuse_missing_column(table_, "time", "Name the one with the dates with --time-column.");
    roles_.time = *choice.fields;
    summary_.columns.emplace(summary_.columns.begin(), "time", roles_.time.name(table_));
    for (const TimeFields& rival : choice.rivals) summary_.rivals.emplace_back("time", rival.name(table_));
  }

  void find_texts(const TextChoice& choice) {
    if (!options_.text_column.empty()) {
      roles_.texts = {named_column(table_, options_.text_column, "--text-column")};
    } else if (roles_.are_events()) {
      roles_.texts = usual_columns(table_, "text");
    } else {
      roles_.texts = choice.columns;
      passed_over("text", choice.rivals);
    }
    if (roles_.texts.empty() && !roles_.are_events())
      refuse_missing_column(table_, "text", "Name the one with the headlines with --text-column.");
    for (const std::size_t column : roles_.texts) chosen("text", column);
  }

  void find_weight() {
    const WeightChoice choice = options_.weight_column.empty()
                                    ? choose_weight(table_)
                                    : WeightChoice{named_column(table_, options_.weight_column, "--weight-column")};
    if (choice.column) roles_.weight = chosen("weight", *choice.column);
    passed_over("weight", choice.rivals);
  }

  const Table& table_;
  const InputOptions& options_;
  Need need_;
  InputSummary& summary_;
  Roles roles_;
};

std::vector<std::string> likely_columns(const Table& preview, const InputOptions& options, Need need,
                                        std::vector<std::string>& unloaded_texts) {
  std::vector<std::size_t> columns;
  if (!options.time_column.empty()) {
    if (const auto named = preview.find(options.time_column)) columns = with_clock(preview, {*named}).all();
  } else if (TimeChoice time = choose_time(preview, need != Need::Posts); time.fields) {
    time.rivals.push_back(*time.fields);
    for (const TimeFields& fields : time.rivals) std::ranges::copy(fields.all(), std::back_inserter(columns));
  }
  if (need != Need::Events && options.text_column.empty()) {
    const TextChoice text = choose_text(preview);
    std::ranges::copy(text.columns, std::back_inserter(columns));
    // Numbered columns are posts too.
    for (const std::size_t column : text.rivals) {
      if (!is_among(preview.columns[column], usual_names("numbered_text")))
        unloaded_texts.push_back(preview.columns[column]);
    }
  }
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const std::size_t column : columns) names.push_back(preview.columns[column]);
  return names;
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
  throw NotData(absl::StrCat(table.header_place, ": there is no ", role, " column. The columns are ",
                             absl::StrJoin(shown, ", ", quote), ". ", remedy));
}

TableOptions table_options(const InputOptions& options, Need need, std::vector<std::string>& unloaded_texts) {
  const auto choose = [&options, need, &unloaded_texts](const Table& preview) {
    return likely_columns(preview, options, need, unloaded_texts);
  };
  TableOptions result{.header = options.columns, .encoding = options.encoding, .choose = choose, .keeps_times = true};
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
  if (need != Need::Events) want({"text", "numbered_text", "weight", "vote_site", "source", "link"});
  if (need != Need::Posts) want({"event", "subject", "verb", "object", "mode"});
  if (need == Need::Archive) want({"subject_class", "object_class", "tellable", "post"});
  return result;
}

Roles find_roles(const Table& table, const InputOptions& options, Need need, InputSummary& summary) {
  return RoleFinder(table, options, need, summary).find();
}

}  // namespace portent
