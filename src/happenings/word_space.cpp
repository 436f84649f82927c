#include "happenings/word_space.hpp"

#include "core/embedded.hpp"

namespace portent {
namespace {

struct WordSpace {
  struct Header {
    std::uint32_t version, slots, words, links;
  };
  struct Slot {
    std::uint32_t hash, row;
  };
  const Header* header = reinterpret_cast<const Header*>(embedded("happenings/words.bin").data());
  const Slot* slots = reinterpret_cast<const Slot*>(header + 1);
  const WordEntry* entries = reinterpret_cast<const WordEntry*>(slots + header->slots);
  const RelatedWord* links = reinterpret_cast<const RelatedWord*>(entries + header->words + 1);
  const char* letters = reinterpret_cast<const char*>(links + header->links);
};
static_assert(sizeof(WordEntry) == 76 && sizeof(RelatedWord) == 4);

const WordSpace kSpace;

}  // namespace

std::string_view WordEntry::text() const {
  return {kSpace.letters + first_letter, this[1].first_letter - first_letter};
}

std::span<const RelatedWord> WordEntry::related() const {
  return {kSpace.links + first_link, this[1].first_link - first_link};
}

std::uint32_t word_row(std::uint32_t hash) {
  const std::uint32_t mask = kSpace.header->slots - 1;
  std::uint32_t slot = hash & mask;
  while (kSpace.slots[slot].hash != hash && kSpace.slots[slot].hash != 0) slot = (slot + 1) & mask;
  return kSpace.slots[slot].row;
}

std::span<const WordEntry> word_entries() { return {kSpace.entries, kSpace.header->words}; }

}  // namespace portent
