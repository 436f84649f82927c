#include "extract/readings.hpp"

#include <absl/container/flat_hash_map.h>

#include "core/parallel.hpp"
#include "extract/packed_reading.hpp"
#include "extract/tagger.hpp"

namespace portent {
namespace {

constexpr std::size_t kTextsPerBlock = 512;

void number_texts(std::span<const std::string_view> texts, std::vector<std::uint32_t>& text_ids,
                  std::vector<PostId>& distinct) {
  absl::flat_hash_map<std::string_view, std::uint32_t> ids;
  ids.reserve(texts.size());
  text_ids.reserve(texts.size());
  for (PostId post = 0; post < texts.size(); ++post) {
    const auto [entry, is_new] = ids.try_emplace(texts[post], distinct.size());
    if (is_new) distinct.push_back(post);
    text_ids.push_back(entry->second);
  }
}

}  // namespace

Readings::Readings(std::span<const std::string_view> texts, Progress& progress, const RecallReading& recall)
    : texts_(texts) {
  number_texts(texts, text_ids_, distinct_);
  blocks_.resize(distinct_.size() / kTextsPerBlock + 1);
  parallel_ranges(distinct_.size(), kTextsPerBlock, [&](std::size_t first, std::size_t end) {
    Reading reading;
    Strings block;
    for (const PostId post : distinct().subspan(first, end - first)) {
      const std::string_view known = recall ? recall(texts[post]) : std::string_view();
      if (known.empty()) {
        read_post(texts[post], reading);
        pack_reading(reading, texts[post], block.bytes);
      }
      block.push_back(known);
    }
    blocks_[first / kTextsPerBlock] = block;  // A copy has no spare room.
    progress.advance(end - first);
  });
  progress.advance(texts.size() - distinct_.size());
}

std::string_view Readings::packed(PostId post) const {
  return blocks_[text_ids_[post] / kTextsPerBlock][text_ids_[post] % kTextsPerBlock];
}

void Readings::load(PostId post, Reading& reading) const { unpack_reading(packed(post), texts_[post], reading); }

}  // namespace portent
