#include "tables/json.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>
#include <simdjson.h>

#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "tables/column_names.hpp"
#include "tables/table_builder.hpp"

namespace portent {
namespace {

namespace dom = simdjson::dom;

constexpr std::size_t kMaxPathsKept = 10'000;
constexpr std::size_t kMaxPathsShown = 40;
constexpr std::size_t kMaxPreviewColumns = 500;

/// Telegram cuts a text into pieces wherever its type changes: plain strings, and objects with a text.
std::string joined_pieces(dom::array pieces) {
  std::string text;
  for (const dom::element piece : pieces) {
    std::string_view part;
    if (piece.get(part) == simdjson::SUCCESS || piece["text"].get(part) == simdjson::SUCCESS) text += part;
  }
  return text;
}

/// Turns records into rows, with nested keys as dotted column names.
class Flattener {
 public:
  /// Without `wanted`, it makes a preview: the first rows of every column.
  explicit Flattener(const std::vector<std::string>* wanted = nullptr) : wanted_(wanted) {}

  bool is_full() const { return wanted_ == nullptr && records_ >= kPreviewRows; }

  /// A record, a list of records, or a response that wraps such a list. `line` is 0 where rows go by number.
  void add(dom::element element, std::size_t line) {
    if (const auto list = wrapped_list(element)) {
      for (const dom::element item : *list) {
        if (is_full()) return;
        add(item, line);
      }
      return;
    }
    if (element.is_object()) add_fields(element, "");
    ++records_;
    rows_.end_row(line > 0 ? line : records_);
  }

  /// A whole file, whose list of records may have any name.
  void add_document(dom::element document) {
    const auto list = wrapped_list(document) ? std::nullopt : longest_list(document);
    add(list ? *list : document, 0);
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
    bool is_text;
    bool marks_post;  ///< A response may have a title of its own, but no other text.
  };

  Path look_up(const std::string& path) {
    if (const auto known = paths_.find(path); known != paths_.end()) return known->second;
    const bool is_text = is_among(path, usual_names("text"));
    Path found{.is_wrapper = is_among(path, usual_names("wrapper")),
               .is_text = is_text,
               .marks_post = is_text && path != "title" && path != "description"};
    if (wanted_ != nullptr ? is_among(path, *wanted_) : columns_.size() < kMaxPreviewColumns) {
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
      if (key == "text" && value.is_array()) return std::nullopt;
      if (list || !(value.is_array() || value.is_object())) continue;
      if (object.size() == 1 || look_up(std::string(key)).is_wrapper) list = wrapped_list(value);
    }
    return list;
  }

  /// Of two records or more, and outside any post.
  std::optional<dom::element> longest_list(dom::element element) {
    const auto length = [](dom::element list) { return list.get_array().value().size(); };
    if (element.is_array())
      return length(element) > 1 && element.at(0).is_object() ? std::optional(element) : std::nullopt;
    if (!element.is_object()) return std::nullopt;
    const dom::object object = element;
    std::optional<dom::element> longest;
    for (const auto [key, value] : object) {
      if (value.is_string() && look_up(std::string(key)).marks_post) return std::nullopt;
      const auto list = longest_list(value);
      if (list && (!longest || length(*list) > length(*longest))) longest = list;
    }
    return longest;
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
      } else if (found.column && found.is_text && value.is_array()) {
        rows_.set(*found.column, joined_pieces(value));
      }
    }
  }

  const std::vector<std::string>* wanted_;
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

Table read_json(const Bytes& text, bool by_lines, const TableOptions& options) {
  std::string_view json = absl::StripAsciiWhitespace(text.view);
  // The X archive assigns its list to a variable.
  if (json.starts_with("window.")) json = absl::StripSuffix(json.substr(json.find('=') + 1), ";");
  dom::parser parser;
  if (parser.allocate(0, kMaxJsonDepth) != simdjson::SUCCESS) throw std::bad_alloc();
  const auto parse = [&](std::string_view part) { return parser.parse(part.data(), part.size()); };

  const std::size_t first_break = json.find_first_of("\r\n");
  if (first_break != std::string_view::npos && parse(json.substr(0, first_break)).error() == simdjson::SUCCESS)
    by_lines = true;
  dom::element document;
  if (const auto error = by_lines ? simdjson::SUCCESS : parse(json).get(document); error != simdjson::SUCCESS) {
    const std::size_t offset = (json.data() - text.view.data()) + offset_of_fault(json);
    throw Error(absl::StrCat(text.name, ":", line_at(text.view, offset), ": ", describe(error)));
  }

  const auto flatten = [&](Flattener rows) {
    if (!by_lines) {
      rows.add_document(document);
      return std::move(rows).finish(text.name, text.name + ", record ");
    }
    std::vector<Skipped> skipped;
    std::size_t number = 0;
    for (const std::string_view line : absl::StrSplit(text.view, line_end(text.view))) {
      ++number;
      if (rows.is_full()) break;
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
  };
  const std::vector<std::string> wanted = options.all_wanted([&] { return flatten(Flattener()); });
  return flatten(Flattener(&wanted));
}

}  // namespace portent
