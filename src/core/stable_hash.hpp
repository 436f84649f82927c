#pragma once

#include <cstdint>
#include <string_view>

namespace portent {

/// FNV-1a. Its values are stored in files, so no library's hash will do.
struct StableHash {
  std::uint64_t state = 0xcbf29ce484222325;

  constexpr void add(char byte) { state = (state ^ static_cast<unsigned char>(byte)) * 0x100000001b3; }
  constexpr void add(std::string_view bytes) {
    for (const char byte : bytes) add(byte);
  }
  constexpr void add_number(std::uint64_t number) {
    for (int shift = 0; shift < 64; shift += 8) add(static_cast<char>(number >> shift));
  }
  constexpr std::uint64_t value() const { return state ^ state >> 32; }
};

}  // namespace portent
