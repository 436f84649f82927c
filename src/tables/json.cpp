#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <simdjson.h>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "tables/column_names.hpp"
#include "tables/formats.hpp"
#include "tables/table_builder.hpp"

namespace portent {
namespace {

namespace dom = simdjson::dom;

constexpr std::size_t kMaxPathsKept = 10'000;
constexpr std::size_t kMaxPathsShown = 40;

/// Turns records into rows, with nested keys as dotted column names.
class Flattener {
 public:
  explicit Flattener(const TableOptions& options) : options_(options) {}

  /// A record, a list of records, or a response that wraps such a list. `line` is 0 where rows go by number.
  void add(dom::element element, std::size_t line) {
    if (const auto list = wrapped_list(element)) {
      for (const dom::element item : *list) add(item, line);
      return;
    }
    if (element.is_object()) add_fields(element, "");
    rows_.end_row(line > 0 ? line : ++records_);
  }

  Table finish(const std::string& name, const std::string& prefix) && {
    Table table = std::move(rows_).finish(name, prefix);
    table.all_columns = std::move(shown_);
    return table;
  }

 private:
  struct Path {
    std::optional<std::size_t> column;
    bool is_wrapper;
    bool marks_post;  ///< A response may have a title of its own, but no other text.
  };

  Path look_up(const std::string& path) {
    if (const auto known = paths_.find(path); known != paths_.end()) return known->second;
    Path found{.is_wrapper = is_among(path, usual_names("wrapper")),
               .marks_post = is_among(path, usual_names("text")) && path != "title" && path != "description"};
    if (is_among(path, options_.wanted)) {
      const auto [entry, is_new] = columns_.try_emplace(column_key(path));
      if (is_new) entry->second = rows_.add_column(path);
      found.column = entry->second;
    }
    if (shown_.size() < kMaxPathsShown) shown_.push_back(path);
    if (paths_.size() < kMaxPathsKept) paths_.emplace(path, found);
    return found;
  }

  std::optional<dom::array> wrapped_list(dom::element element) {
    if (element.is_array()) return element.get_array().value();
    if (!element.is_object()) return std::nullopt;
    const dom::object object = element;
    std::optional<dom::array> list;
    for (const auto [key, value] : object) {
      if (value.is_string() && look_up(std::string(key)).marks_post) return std::nullopt;
      if (list || !(value.is_array() || value.is_object())) continue;
      if (object.size() == 1 || look_up(std::string(key)).is_wrapper) list = wrapped_list(value);
    }
    return list;
  }

  void add_fields(dom::object object, const std::string& prefix) {
    for (const auto [key, value] : object) {
      const std::string path = absl::StrCat(prefix, key);
      const Path found = look_up(path);
      if (value.is_object()) {
        add_fields(value, found.is_wrapper ? "" : path + ".");
      } else if (found.column && value.is_string()) {
        rows_.set(*found.column, value.get_string());
      } else if (found.column && (value.is_number() || value.is_bool())) {
        rows_.set(*found.column, simdjson::minify(value));
      }
    }
  }

  const TableOptions& options_;
  TableBuilder rows_;
  absl::flat_hash_map<std::string, Path> paths_;
  absl::flat_hash_map<std::string, std::size_t> columns_;
  std::vector<std::string> shown_;
  std::size_t records_ = 0;
};

std::string describe(simdjson::error_code error) {
  if (error == simdjson::DEPTH_ERROR)
    return absl::StrCat("the JSON is nested deeper than the limit of ", kMaxJsonDepth, ".");
  return "this is not valid JSON. Check for a missing quote or bracket, a comma too many, or a file cut short.";
}

/// simdjson does not say where it failed; nlohmann's parser does.
std::size_t offset_of_fault(std::string_view json) {
  struct TooDeep {};
  try {
    const auto keep_nothing = [](int depth, auto, auto&) {
      if (static_cast<std::size_t>(depth) >= kMaxJsonDepth) throw TooDeep();
      return true;
    };
    std::ignore = nlohmann::json::parse(json, keep_nothing);
  } catch (const nlohmann::json::parse_error& error) {
    return error.byte - 1;
  } catch (...) {
    return 0;
  }
  return 0;
}

}  // namespace

Table read_json(const Bytes& text, const TableOptions& options) {
  std::string_view json = absl::StripAsciiWhitespace(text.view);
  // The X archive assigns its list to a variable.
  if (json.starts_with("window.")) json = absl::StripSuffix(json.substr(json.find('=') + 1), ";");
  dom::parser parser;
  if (parser.allocate(0, kMaxJsonDepth) != simdjson::SUCCESS) throw std::bad_alloc();
  const auto parse = [&](std::string_view part) { return parser.parse(part.data(), part.size()); };
  Flattener rows(options);

  const std::size_t first_break = json.find_first_of("\r\n");
  const std::string extension = format_extension(text.name);
  const bool by_lines =
      (first_break != std::string_view::npos && parse(json.substr(0, first_break)).error() == simdjson::SUCCESS) ||
      ((extension == ".jsonl" || extension == ".ndjson") && !json.starts_with('['));
  if (!by_lines) {
    const auto document = parse(json);
    if (document.error() != simdjson::SUCCESS) {
      const std::size_t offset = (json.data() - text.view.data()) + offset_of_fault(json);
      throw Error(absl::StrCat(text.name, ":", line_at(text.view, offset), ": ", describe(document.error())));
    }
    rows.add(document.value_unsafe(), 0);
    return std::move(rows).finish(text.name, text.name + ", record ");
  }

  std::vector<Skipped> skipped;
  std::size_t number = 0;
  for (const std::string_view line : absl::StrSplit(text.view, line_end(text.view))) {
    ++number;
    if (absl::StripAsciiWhitespace(line).empty()) continue;
    const auto record = parse(absl::StripPrefix(line, "\ufeff"));
    if (record.error() == simdjson::SUCCESS) {
      rows.add(record.value_unsafe(), number);
    } else {
      skipped.push_back({absl::StrCat(text.name, ":", number), describe(record.error())});
    }
  }
  Table table = std::move(rows).finish(text.name, text.name + ":");
  table.skipped = std::move(skipped);
  return table;
}

}  // namespace portent
