#include "store/search_tables.hpp"

#include <ranges>

#include "store/folder.hpp"
#include "tables/frame_writer.hpp"

namespace portent {
namespace {

constexpr std::size_t kFindingsAlwaysKept = 1000;

}  // namespace

void write_search(const std::filesystem::path& folder, const Calibration& calibration,
                  std::span<const Finding> findings) {
  Frame bins;
  bins.add<Reals>("statistic", std::views::iota(0, int{Calibration::kBins}),
                  [](int bin) { return bin / Calibration::kBinsPerUnit; });
  bins.add<Integers>("real", calibration.real, std::identity());
  bins.add<Integers>("shifted", calibration.shifted, std::identity());
  write_frame(folder / study_file::kCalibration, std::move(bins));

  const std::vector<double> q_values = calibration.q_values();
  std::size_t count = std::min(kFindingsAlwaysKept, findings.size());
  while (count < findings.size() && q_values[Calibration::bin(findings[count].statistic)] < 1) ++count;
  const auto kept = findings.first(count);
  Frame table;
  table.add<Integers>("antecedent", kept, &Finding::antecedent);
  table.add<Integers>("consequent", kept, &Finding::consequent);
  table.add<Reals>("statistic", kept, &Finding::statistic);
  write_frame(folder / study_file::kFindings, std::move(table));
}

Calibration read_calibration(const ParquetFile& file, const LuckSearch& search) {
  Calibration calibration{search.gate, search.shifts, search.pairs};
  calibration.direction_allowance = search.direction_allowance;
  const Frame bins = file.read(0, Calibration::kBins);
  std::ranges::copy(bins.get<Integers>("real"), calibration.real.begin());
  std::ranges::copy(bins.get<Integers>("shifted"), calibration.shifted.begin());
  return calibration;
}

std::vector<Finding> read_findings(const ParquetFile& file) {
  const Frame frame = file.read();
  const auto& antecedents = frame.get<Integers>("antecedent");
  const auto& consequents = frame.get<Integers>("consequent");
  const auto& statistics = frame.get<Reals>("statistic");
  std::vector<Finding> findings;
  findings.reserve(statistics.size());
  for (std::size_t row = 0; row < statistics.size(); ++row) {
    findings.push_back(
        {static_cast<EventId>(antecedents[row]), static_cast<EventId>(consequents[row]), statistics[row]});
  }
  return findings;
}

}  // namespace portent
