#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/stable_hash.hpp"

/// A knowledge base file is a Header and then five arrays, little-endian and unpadded: classes, entities, buckets,
/// aliases and text. It is used where it is mapped.
namespace portent::base_format {

constexpr std::array<char, 8> kMagic{'P', 'O', 'R', 'T', 'E', 'N', 'K', 'B'};
constexpr std::uint32_t kVersion = 1;
constexpr std::size_t kLongestName = 255;
constexpr std::size_t kMostClasses = 60'000;
constexpr std::uint32_t kDeepestClass = 64;

struct Header {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t classes;
  std::uint32_t entities;
  std::uint32_t bucket_bits;  ///< Bucket b starts the aliases whose hashes begin with b; one more ends the last.
  std::uint32_t aliases;
  std::uint32_t text_bytes;
};

/// A class comes after its parent.
struct ClassRecord {
  std::uint32_t name;      ///< An offset into the text.
  std::uint32_t entities;  ///< Under it, at any depth.
  std::uint16_t parent;
  std::uint8_t name_size;
  std::uint8_t depth;  ///< The root's is 1.
};

struct EntityRecord {
  std::uint32_t name;
  std::uint16_t type;
  std::uint8_t name_size;
  std::uint8_t fame;  ///< In hundredths.
};

/// Sorted by hash. An alias's text is not stored.
struct AliasRecord {
  std::uint32_t hash_high;
  std::uint32_t hash_low;
  std::uint32_t entity : 31;
  std::uint32_t weak : 1;

  std::uint64_t hash() const { return std::uint64_t{hash_high} << 32 | hash_low; }
};

/// Mixed so that the leading bits are even.
constexpr std::uint64_t hash_key(std::string_view key) {
  StableHash hash;
  hash.add(key);
  return hash.value() * 0x9e3779b97f4a7c15;
}

}  // namespace portent::base_format
