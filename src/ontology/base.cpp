#include "ontology/base.hpp"

#include <absl/strings/str_cat.h>
#include <arrow/buffer.h>
#include <arrow/io/file.h>

#include <cstring>

#include "core/embedded.hpp"
#include "core/error.hpp"
#include "ontology/name_key.hpp"

namespace portent {

using namespace base_format;

Base::Base(const std::filesystem::path& path) : origin_(path.empty() ? "the built-in knowledge base" : path.string()) {
  if (path.empty()) {
    read(embedded("knowledge/base.kb"));
    return;
  }
  const auto mapped = [&]() -> arrow::Result<std::shared_ptr<arrow::Buffer>> {
    ARROW_ASSIGN_OR_RAISE(const auto file, arrow::io::MemoryMappedFile::Open(origin_, arrow::io::FileMode::READ));
    ARROW_ASSIGN_OR_RAISE(const auto size, file->GetSize());
    return file->ReadAt(0, size);
  }();
  if (!mapped.ok()) throw Error(absl::StrCat(origin_, ": cannot read the knowledge base: ", mapped.status().message()));
  mapping_ = *mapped;
  read(std::string_view(**mapped));
}

Base::Base(std::string_view bytes, std::string origin) : origin_(std::move(origin)) { read(bytes); }

void Base::read(std::string_view bytes) {
  Header header{};
  if (bytes.size() >= sizeof header) std::memcpy(&header, bytes.data(), sizeof header);
  if (header.magic != kMagic) throw Error(origin_ + ": not a knowledge base; make one with `portent kb import`");
  if (header.version != kVersion) {
    throw Error(absl::StrCat(origin_, ": a knowledge base of version ", header.version, ", where this program reads ",
                             kVersion, "; make it again with `portent kb import`"));
  }
  require(header.classes > 0 && header.classes <= kMostClasses && header.bucket_bits > 0 && header.bucket_bits < 32);
  bytes.remove_prefix(sizeof header);
  const auto take = [&]<class Record>(std::span<const Record>& records, std::size_t count) {
    require(count <= bytes.size() / sizeof(Record));
    records = {reinterpret_cast<const Record*>(bytes.data()), count};
    bytes.remove_prefix(records.size_bytes());
  };
  take(classes_, header.classes);
  take(entities_, header.entities);
  take(buckets_, (std::size_t{1} << header.bucket_bits) + 1);
  take(aliases_, header.aliases);
  require(bytes.size() == header.text_bytes);
  text_ = bytes;
  bucket_bits_ = header.bucket_bits;

  require(parent(0) == 0 && depth(0) == 1);
  class_ids_.reserve(classes_.size());
  for (std::size_t id = 0; id < classes_.size(); ++id) {
    require(id == 0 || (parent(id) < id && depth(id) == depth(parent(id)) + 1));
    class_ids_.emplace(class_name(id), id);
  }
}

void Base::require(bool is_intact) const {
  if (!is_intact) throw Error(origin_ + ": the knowledge base is damaged; make it again with `portent kb import`");
}

std::string_view Base::text(std::size_t offset, std::size_t size) const {
  require(offset + size <= text_.size());
  return text_.substr(offset, size);
}

std::optional<ClassId> Base::find_class(std::string_view name) const {
  const auto found = class_ids_.find(name);
  return found == class_ids_.end() ? std::nullopt : std::optional(found->second);
}

ClassId Base::common_ancestor(ClassId a, ClassId b) const {
  while (a != b) {
    ClassId& later = a > b ? a : b;
    later = parent(later);
  }
  return a;
}

Entity Base::entity(std::uint32_t index) const {
  require(index < entities_.size() && entities_[index].type < classes_.size());
  const EntityRecord& record = entities_[index];
  return {text(record.name, record.name_size), record.type, std::min(record.fame / 100.0F, 1.0F)};
}

Candidates Base::candidates(std::string_view key) const {
  const std::uint64_t hash = hash_key(key);
  const std::size_t bucket = hash >> (64 - bucket_bits_);
  require(buckets_[bucket + 1] <= aliases_.size());
  Candidates found;
  for (std::size_t i = buckets_[bucket]; i < buckets_[bucket + 1]; ++i) {
    if (aliases_[i].hash() == hash) found.push_back({entity(aliases_[i].entity), aliases_[i].weak != 0});
  }
  return found;
}

std::optional<Entity> Base::find_entity(std::string_view name) const {
  for (const Entity& candidate : candidates(name_key(name))) {
    if (candidate.name == name) return candidate;
  }
  return std::nullopt;
}

}  // namespace portent
