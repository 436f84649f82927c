#include "learn/train_examples.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <format>
#include <map>

#include "core/embedded.hpp"
#include "core/text.hpp"
#include "query/lookup.hpp"
#include "store/migration.hpp"
#include "tables/cell_text.hpp"
#include "tables/numbers.hpp"
#include "tables/read_table.hpp"

namespace portent {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kArrow = " -> ";

/// `where` is slow, and called only for a message.
using Where = std::function<std::string()>;

double feature_value(std::optional<double> parsed, std::string_view text, const Where& where) {
  const double number = parsed.value_or(NAN);
  if (!std::isfinite(static_cast<float>(number)))
    throw Error(where() + ": " + excerpt(text) + " is not a number. Write one as 1.5.");
  return number;
}

int grade_in(std::string_view text, const Where& where) {
  const double grade = parse_ungrouped_number(text).value_or(-1);
  if (!is_grade(grade))
    throw Error(where() + ": " + excerpt(text) + " is not a grade. Give a whole number from 0 to 4.");
  return static_cast<int>(grade);
}

std::vector<std::string_view> words_before_comment(std::string_view line) {
  return absl::StrSplit(line.substr(0, line.find('#')), absl::ByAnyChar(" \t\r"), absl::SkipEmpty());
}

bool is_ranklib(std::string_view text) {
  for (const std::string_view line : absl::StrSplit(text, line_end(text))) {
    const auto words = words_before_comment(line);
    if (!words.empty()) return words.size() > 1 && words[1].starts_with("qid:");
  }
  return false;
}

/// Lines such as `3 qid:1 1:0.5 2:7 # comment`. A feature that a line omits is 0.
Examples parse_ranklib(const Bytes& file) {
  Examples examples{.features = 0};
  std::size_t number = 0;
  const Where where = [&] { return absl::StrCat(file.name, ":", number); };
  for (const std::string_view line : absl::StrSplit(file.view, line_end(file.view))) {
    ++number;
    const auto words = words_before_comment(line);
    if (words.empty()) continue;
    if (words.size() < 2 || !words[1].starts_with("qid:"))
      throw Error(where() + ": the line has no query. Write it as: 3 qid:1 1:0.5 2:7");
    Example example{.archive = std::string(words[1]), .grade = grade_in(words[0], where)};
    for (const std::string_view word : std::span(words).subspan(2)) {
      const std::pair<std::string_view, std::string_view> pair = absl::StrSplit(word, absl::MaxSplits(':', 1));
      std::size_t id = 0;
      if (!absl::SimpleAtoi(pair.first, &id) || id < 1 || id > kFeatureCount) {
        throw Error(absl::StrCat(where(), ": ", excerpt(word), " is not a feature. Number them from 1 to ",
                                 std::size_t{kFeatureCount}, ", as portent export does."));
      }
      example.features[id - 1] = feature_value(parse_ungrouped_number(pair.second), pair.second, where);
      examples.features = std::max(examples.features, id);
    }
    if (const std::size_t comment = line.find('#'); comment != std::string_view::npos) {
      std::tie(example.antecedent, example.consequent) = std::pair<std::string, std::string>(
          absl::StrSplit(absl::StripAsciiWhitespace(line.substr(comment + 1)), kArrow));
    }
    examples.rows.push_back(std::move(example));
  }
  return examples;
}

Examples parse_table(const Content& file, const fs::path& folder) {
  TableOptions options{.wanted = {"grade", "archive", "antecedent", "consequent"}};
  options.wanted.insert(options.wanted.end(), kFeatureNames.begin(), kFeatureNames.end());
  const Table table = table_of(file, options);
  if (!table.skipped.empty()) throw Error(table.skipped[0].where + ": " + table.skipped[0].reason);
  const auto grade = table.find("grade");
  if (!grade) throw Error(table.header_place + ": there is no column named grade. Add one, with grades from 0 to 4.");
  std::vector<std::size_t> features;
  for (const std::string_view name : kFeatureNames) {
    if (!folder.empty() || !table.find(name)) break;
    features.push_back(*table.find(name));
  }
  const std::array names{table.find("archive"), table.find("antecedent"), table.find("consequent")};
  if (features.empty() && (folder.empty() || !names[1] || !names[2])) {
    throw Error(table.header_place +
                ": the features are missing. Keep the columns that portent top writes, or give --study and the columns "
                "antecedent and consequent.");
  }
  // One mark for all, as a column of values like 1,692 does not show it.
  const bool has_commas =
      std::ranges::any_of(features, [&](std::size_t column) { return find_decimal_mark(table, column) == ','; });
  Examples examples;
  std::vector<Grade> grades;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (is_missing(table.cell(*grade, row))) continue;
    const Where where = [&] { return table.locate(row); };
    const auto name = [&](std::size_t i) {
      return names[i] ? usual_spelling(bare_cell(table.cell(*names[i], row))) : "";
    };
    Example& example = examples.rows.emplace_back(names[0] ? name(0) : table.name, name(1), name(2),
                                                  grade_in(table.cell(*grade, row), where));
    for (std::size_t i = 0; i < features.size(); ++i) {
      const std::string_view cell = table.cell(features[i], row);
      example.features[i] = feature_value(parse_number(cell, has_commas ? ',' : '.'), cell, where);
    }
    examples.features = migrate_features(example.features, features.size());
    grades.push_back({example.antecedent, example.consequent, example.grade});
  }
  if (folder.empty()) return examples;
  const Study study(folder);
  return examples_in(study, grades);
}

Examples read_source(const std::string& source, const fs::path& folder, const std::string& encoding) {
  if (fs::is_directory(source)) {
    const Study study(source);
    return examples_in(study, read_grades(study));
  }
  const Content file = read_content(source, {.encoding = encoding});
  return file.format == Format::Delimited && is_ranklib(file.bytes.view) ? parse_ranklib(file.bytes)
                                                                         : parse_table(file, folder);
}

}  // namespace

Examples examples_in(const Study& study, std::span<const Grade> grades) {
  Examples examples;
  if (grades.empty()) return examples;
  const Corpus& corpus = study.corpus();
  absl::flat_hash_map<std::string_view, EventId> frequent;
  for (EventId event = 0; event < corpus.events.size(); ++event) frequent.emplace(corpus.sequence.names[event], event);
  std::map<std::string_view, std::optional<History>> others;
  const auto track = [&](std::string_view name) -> std::optional<Track> {
    if (const auto found = frequent.find(name); found != frequent.end()) return corpus.track(found->second);
    const auto [entry, is_new] = others.try_emplace(name);
    if (is_new) entry->second = find_event(study, name);
    return entry->second ? std::optional(entry->second->track()) : std::nullopt;
  };
  const std::string archive = fs::canonical(study.folder()).filename();
  for (const auto& [antecedent, consequent, grade] : grades) {
    const std::optional<Track> a = track(antecedent);
    const std::optional<Track> b = track(consequent);
    if (a && b)
      examples.rows.emplace_back(archive, antecedent, consequent, grade,
                                 study.assessor(study.judge()).assess(*a, *b).features);
  }
  examples.left_out = grades.size() - examples.rows.size();
  return examples;
}

Examples read_examples(const std::vector<std::string>& sources, const fs::path& study, const std::string& encoding) {
  if (sources.empty()) return parse_table({Format::Delimited, {"graded.csv", embedded("rank/graded.csv")}}, study);
  Examples all;
  for (const std::string& source : sources) {
    const Examples part = read_source(source, study, encoding);
    all.rows.insert(all.rows.end(), part.rows.begin(), part.rows.end());
    all.features = std::min(all.features, part.features);
    all.left_out += part.left_out;
  }
  return all;
}

Frame examples_frame(const Examples& examples) {
  Frame frame;
  frame.add<Strings>("archive", examples.rows, &Example::archive);
  frame.add<Strings>("antecedent", examples.rows, &Example::antecedent);
  frame.add<Strings>("consequent", examples.rows, &Example::consequent);
  frame.add<Integers>("grade", examples.rows, &Example::grade);
  for (std::size_t feature = 0; feature < examples.features; ++feature) {
    frame.add<Reals>(std::string(kFeatureNames[feature]), examples.rows,
                     [&](const Example& example) { return example.features[feature]; });
  }
  return frame;
}

std::string ranklib_text(const Examples& examples) {
  // RankLib takes a query's lines to stand together.
  std::map<std::string_view, std::size_t> ids;
  std::vector<std::string> queries;
  for (const Example& example : examples.rows) {
    const std::size_t id = ids.try_emplace(example.archive, ids.size()).first->second;
    queries.resize(ids.size());
    absl::StrAppend(&queries[id], example.grade, " qid:", id + 1);
    for (std::size_t feature = 0; feature < examples.features; ++feature)
      queries[id] += std::format(" {}:{}", feature + 1, example.features[feature]);
    if (!example.antecedent.empty())
      absl::StrAppend(&queries[id], " # ", printable(example.antecedent), kArrow, printable(example.consequent));
    queries[id] += '\n';
  }
  std::string text;
  for (const std::string& query : queries) text += query;
  return text;
}

}  // namespace portent
