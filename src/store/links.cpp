#include "store/links.hpp"

#include "store/folder.hpp"
#include "tables/frame_writer.hpp"
#include "tables/parquet_file.hpp"

namespace portent {

void write_links(const std::filesystem::path& folder, const std::vector<LinkWording>& wordings) {
  Frame table;
  table.add<Integers>("link", wordings, &LinkWording::link);
  table.add<Integers>("antecedent", wordings, &LinkWording::antecedent);
  table.add<Integers>("consequent", wordings, &LinkWording::consequent);
  table.add<Integers>("reach", wordings, &LinkWording::reach);
  table.add<Integers>("sharing", wordings, [](const LinkWording& one) { return static_cast<int>(one.sharing); });
  table.add<Reals>("q_value", wordings, &LinkWording::q_value);
  table.add<Reals>("allowance", wordings, &LinkWording::allowance);
  table.add<Integers>("follow_up", wordings, &LinkWording::follow_up);
  write_frame(folder / study_file::kLinks, std::move(table));
}

std::vector<LinkWording> read_links(const ParquetFile& file) {
  const Frame table = file.read();
  std::vector<LinkWording> wordings;
  wordings.reserve(table.rows());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const auto whole = [&](const char* column) { return table.get<Integers>(column)[row]; };
    wordings.push_back({static_cast<EventId>(whole("antecedent")), static_cast<EventId>(whole("consequent")),
                        whole("reach"), static_cast<Sharing>(whole("sharing")), table.get<Reals>("q_value")[row],
                        table.get<Reals>("allowance")[row], static_cast<std::uint32_t>(whole("link")),
                        whole("follow_up") != 0});
  }
  return wordings;
}

}  // namespace portent
