#include "support/packed.hpp"

#include <archive.h>
#include <archive_entry.h>

namespace portent {
namespace {

std::string pack(const std::vector<std::pair<std::string, std::string>>& files, const char* format,
                 const char* method) {
  std::string packed;
  archive* writer = archive_write_new();
  archive_write_set_format_by_name(writer, format);
  if (method != nullptr) archive_write_add_filter_by_name(writer, method);
  archive_write_set_bytes_in_last_block(writer, 1);
  const auto append = [](archive*, void* out, const void* data, std::size_t size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(data), size);
    return static_cast<la_ssize_t>(size);
  };
  archive_write_open(writer, &packed, nullptr, append, nullptr);
  for (const auto& [path, content] : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, path.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, static_cast<la_int64_t>(content.size()));
    archive_write_header(writer, entry);
    archive_write_data(writer, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return packed;
}

}  // namespace

std::string bundled(const std::vector<std::pair<std::string, std::string>>& files, const char* format) {
  return pack(files, format, nullptr);
}

std::string compressed(const std::string& content, const char* method) {
  return pack({{"data", content}}, "raw", method);
}

}  // namespace portent
