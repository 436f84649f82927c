#include <array>
#include <cstdint>

#include "core/error.hpp"
#include "ingest/input_records.hpp"

// The first byte picks the file's name and options; the rest is its content.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace portent;
  if (size == 0) return 0;
  constexpr std::array kNames{"a.csv", "a.txt", "a.jsonl", "a.dat"};
  const Bytes bytes = own_bytes(kNames[data[0] % 4], {data + 1, data + size});
  if (bytes.view.starts_with("PAR1")) return -1;  // Parquet is Arrow's to fuzz.
  InputOptions options;
  if ((data[0] & 4) != 0) options.columns = {"time", "weight", "text"};
  if ((data[0] & 8) != 0) options.encoding = "windows-1252";
  try {
    records_from_part({bytes}, options, Need::Archive, false);
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
