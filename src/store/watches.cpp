#include "store/watches.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "store/folder.hpp"
#include "store/json.hpp"

namespace portent {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TickLength, amount, is_duration)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Watch, number, antecedent, consequent, within, series, series_time, may_read_files,
                                   usual_reach, seen_until, sentence, first_record, first_verdict, told)

constexpr int kWatchesFormat = 1;

Watches read_watches(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / study_file::kWatches;
  if (!std::filesystem::exists(path)) return {};
  try {
    const Json json = Json::parse(std::ifstream(path));
    if (json.at("format_version").get<int>() > kWatchesFormat)
      throw Error(path.string() + ": the watched claims are from a newer Portent. Upgrade Portent.");
    return {json.at("watches").get<std::vector<Watch>>(), json.at("last_number")};
  } catch (const Json::exception&) {
    throw Error(path.string() + ": the file is damaged. Mend it, or move it away to start without watched claims.");
  }
}

void change_watches(const std::filesystem::path& folder, const std::function<void(Watches&)>& change) {
  const FileLock alone = hold_in_place(folder);
  Watches watches = read_watches(folder);
  change(watches);
  const Json json{{"format_version", kWatchesFormat}, {"last_number", watches.last_number}, {"watches", watches.list}};
  write_file(folder / study_file::kWatches, dump(json, 2) + "\n", true);
}

}  // namespace portent
