#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct archive;

namespace portent {

/// Whether these bytes are compressed with gzip, bzip2, xz or zstd.
bool is_compressed(std::string_view bytes);
/// Whether they are a zip or a tar file.
bool is_bundle(std::string_view bytes);

/// Walks the files in a zip or a tar. Anything else, compressed or not, is one file without a name.
class Unpacker {
 public:
  /// `packed` must outlive the object. `name` is for messages.
  Unpacker(std::string_view packed, std::string name);

  /// Moves to the next file, and gives its path in the bundle.
  std::optional<std::string> next_file();
  /// The next piece of that file, valid until the next call; empty at its end.
  std::string_view read_piece();
  /// The whole of it. Throws as soon as it is plain that all the files together would pass the limit.
  std::string read_all();

 private:
  [[noreturn]] void fail() const;
  void refuse_if_growing_too_large();

  std::shared_ptr<archive> archive_;
  std::string name_;
  std::size_t packed_size_;
  std::string piece_;
  std::size_t unpacked_ = 0;
  std::size_t unpacked_at_check_ = 0;
  std::size_t consumed_at_check_ = 0;
};

}  // namespace portent
