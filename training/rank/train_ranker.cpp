// Remakes the built-in ranker: computes the features of the graded episodes, and fits the forest to them.
//
//   train_ranker training/rank/grades.csv data/rank STUDY...
//
// Each study's folder is named as its archive is in the grades.

#include <absl/strings/str_format.h>

#include <iostream>

#include "io/output_file.hpp"
#include "study/train_examples.hpp"

namespace portent {
namespace {

std::vector<Grade> grades_for(const Table& table, std::string_view archive) {
  std::vector<Grade> grades;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const auto cell = [&](const char* column) { return std::string(table.cell(*table.find(column), row)); };
    if (cell("archive") == archive)
      grades.push_back({cell("antecedent"), cell("consequent"), std::stoi(cell("grade"))});
  }
  return grades;
}

}  // namespace
}  // namespace portent

int main(int argc, char** argv) {
  using namespace portent;
  if (argc < 4) return 2;
  const Table table = read_table({argv[1]}, {.wanted = {"archive", "antecedent", "consequent", "grade"}});
  Examples all;
  for (const std::filesystem::path folder : std::span(argv + 3, argv + argc)) {
    const Study study(folder);
    for (Example& example : examples_in(study, study.judge(), grades_for(table, folder.filename().string())).rows) {
      // Better reading of the headlines can dissolve an episode that was graded.
      if (example.features[kSupport] < study.thresholds().min_sup) continue;
      for (double& value : example.features) value = std::stod(absl::StrFormat("%.5g", value));
      all.rows.push_back(std::move(example));
    }
  }
  const std::filesystem::path data = argv[2];
  write_frame(data / "graded.csv", examples_frame(all));
  write_file(data / "default.forest", forest_bytes(fit_forest(all.rows, find_preset("default"))));
  std::cout << "Learnt from " << all.rows.size() << " of " << table.rows() << " grades.\n";
}
