#include "happenings/post_index.hpp"

#include <absl/crc/crc32c.h>

#include <algorithm>
#include <cstring>
#include <ranges>

#include "core/error.hpp"

namespace portent {
namespace {

// The file is a signature, and then each array's header and values, padded to 8 bytes.
constexpr std::string_view kSignature = "PORTIDX1";
constexpr std::size_t kAlignment = 8;

struct ArrayHeader {
  std::uint64_t bytes;
  std::uint64_t checksum;
};

std::uint64_t checksum_of(std::string_view bytes) { return static_cast<std::uint32_t>(absl::ComputeCrc32c(bytes)); }
std::size_t padding_after(std::size_t bytes) { return -bytes % kAlignment; }

static_assert(sizeof(IndexedWord) == 8 && sizeof(IndexedClause) == 24 && sizeof(IndexedTerm) == 24 &&
              sizeof(IndexedPost) == 24);

}  // namespace

void write_index(IndexArrays<OwnedArray>& arrays, const std::function<void(std::string_view)>& write) {
  write(kSignature);
  arrays.each([&]<class T>(const std::vector<T>& values) {
    const std::string_view bytes(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
    const ArrayHeader header{bytes.size(), checksum_of(bytes)};
    write({reinterpret_cast<const char*>(&header), sizeof header});
    write(bytes);
    write(std::string(padding_after(bytes.size()), '\0'));
  });
}

PostIndex::PostIndex(Bytes file) : file_(std::move(file)) {
  const auto require = [&](bool whole) {
    if (!whole) throw Error(file_.name + ": the file is damaged. Run the study again.");
  };
  std::string_view rest = file_.view;
  const auto take = [&](std::size_t size) {
    require(size <= rest.size());
    return std::exchange(rest, rest.substr(size)).substr(0, size);
  };
  require(take(kSignature.size()) == kSignature);
  arrays_.each([&]<class T>(std::span<const T>& values) {
    ArrayHeader header{};
    std::memcpy(&header, take(sizeof header).data(), sizeof header);
    const std::string_view bytes = take(header.bytes);
    require(checksum_of(bytes) == header.checksum);
    take(padding_after(bytes.size()));
    values = {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
  });
  require(!arrays_.posts.empty() && !arrays_.text_starts.empty() && !arrays_.list_starts.empty());
}

TextId PostIndex::find_text(std::string_view wanted) const {
  const auto ids = std::views::iota(TextId{0}, static_cast<TextId>(text_count()));
  const auto found = std::ranges::lower_bound(ids, wanted, {}, [&](TextId id) { return text(id); });
  return found != ids.end() && text(*found) == wanted ? *found : 0;
}

Term PostIndex::term(TermId id) const {
  const IndexedTerm& term = terms()[id];
  return {std::string(text(term.name)), term.kind, term.type, term.fame};
}

std::pair<TermId, TermId> PostIndex::terms_named(std::string_view name) const {
  const TextId id = find_text(name);
  if (id == 0) return {};
  const auto found = std::ranges::equal_range(terms(), id, {}, &IndexedTerm::name);
  return {found.begin() - terms().begin(), found.end() - terms().begin()};
}

}  // namespace portent
