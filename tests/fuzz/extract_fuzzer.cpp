#include <cstdio>
#include <cstdlib>

#include "../extract/reading_faults.hpp"
#include "extract/tagger.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static portent::Reading reading;  // Reused, as callers reuse it.
  portent::read_post({reinterpret_cast<const char*>(data), size}, reading);
  if (const std::string_view fault = portent::first_fault(reading); !fault.empty()) {
    std::fprintf(stderr, "%s\n", std::string(fault).c_str());
    std::abort();
  }
  return 0;
}
