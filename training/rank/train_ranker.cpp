// Remakes the built-in ranker: computes the features of the graded episodes, and fits the forest to them.
//
//   train_ranker training/rank/grades.csv data/rank STUDIES
//
// STUDIES is the folder that make_studies wrote. A study named "reuters-quarter" is a part of the archive "reuters".

#include <absl/strings/str_format.h>

#include <iostream>
#include <map>
#include <set>

#include "files/output_file.hpp"
#include "learn/train_examples.hpp"
#include "tables/frame_writer.hpp"
#include "tables/read_table.hpp"

namespace portent {
namespace {

/// The graded episodes of one study that are still what the grader saw: better reading of the headlines changes some.
std::vector<Example> examples_of(const Table& table, const std::filesystem::path& studies, const std::string& name) {
  std::vector<Grade> grades;
  std::map<std::pair<std::string, std::string>, double> supports;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const auto cell = [&](const char* column) { return std::string(table.cell(*table.find(column), row)); };
    if (cell("study") != name) continue;
    grades.push_back({cell("antecedent"), cell("consequent"), std::stoi(cell("grade"))});
    supports[{cell("antecedent"), cell("consequent")}] = std::stod(cell("support"));
  }
  const Study study(studies / name);
  std::vector<Example> examples = examples_in(study, grades).rows;
  std::erase_if(examples, [&](const Example& example) {
    return example.features[kSupport] != supports[{example.antecedent, example.consequent}];
  });
  for (Example& example : examples) {
    example.archive = name.substr(0, name.find('-'));
    for (double& value : example.features) value = std::stod(absl::StrFormat("%.5g", value));
  }
  return examples;
}

}  // namespace
}  // namespace portent

int main(int argc, char** argv) {
  using namespace portent;
  if (argc != 4) return 2;
  const Table table = read_table({argv[1]}, {.wanted = {"study", "antecedent", "consequent", "support", "grade"}});
  std::set<std::string> names;
  for (std::size_t row = 0; row < table.rows(); ++row) names.emplace(table.cell(*table.find("study"), row));
  Examples all;
  for (const std::string& name : names)
    std::ranges::move(examples_of(table, argv[3], name), std::back_inserter(all.rows));
  const std::filesystem::path data = argv[2];
  write_frame(data / "graded.csv", examples_frame(all));
  write_file(data / "default.forest", forest_bytes(fit_forest(all.rows, find_preset("default"))));
  std::cout << "Learnt from " << all.rows.size() << " of " << table.rows() << " grades.\n";
}
