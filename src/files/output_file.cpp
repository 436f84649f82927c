#include "files/output_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <system_error>
#include <utility>

#include "core/error.hpp"
#include "files/input_files.hpp"

namespace portent {

namespace fs = std::filesystem;

OutputFile::OutputFile(const fs::path& path, bool durable) : path_(path), durable_(durable) {
  if (path.empty()) return;
  static std::atomic<int> drafts = 0;
  if (fs::is_regular_file(path)) path_ = fs::canonical(path);
  // A pipe or a device cannot be replaced, so it is written in place.
  if (!fs::exists(path) || fs::is_regular_file(path)) {
    draft_ = path_;
    draft_.replace_filename("." + path_.filename().string() + "." + std::to_string(getpid()) + "-" +
                            std::to_string(++drafts) + ".part");
  }
  descriptor_ = open((draft_.empty() ? path_ : draft_).c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail();
  std::error_code ignored;
  if (fs::is_regular_file(path_)) fs::permissions(draft_, fs::status(path_).permissions(), ignored);
}

OutputFile::~OutputFile() {
  if (!path_.empty() && descriptor_ >= 0) close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::fail() const {
  const int cause = errno;
  const char* remedy = cause == ENOSPC || cause == EFBIG || cause == EDQUOT ? "Free some space" : "Check the folder";
  throw Error((path_.empty() ? "standard output" : path_.string()) + ": cannot write: " +
              std::generic_category().message(cause) + ". " + remedy + ", or write elsewhere with -o.");
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

void OutputFile::commit() {
  if (draft_.empty()) return;
  if (durable_ && fsync(descriptor_) != 0) fail();
  if (close(std::exchange(descriptor_, -1)) != 0 || rename(draft_.c_str(), path_.c_str()) != 0) fail();
  draft_.clear();
  if (durable_) wait_for_disk(fs::absolute(path_).parent_path());
}

void wait_for_disk(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool failed = descriptor < 0 || (fsync(descriptor) != 0 && errno != EINVAL);
  const std::error_code cause(errno, std::generic_category());
  if (descriptor >= 0) close(descriptor);
  if (failed) throw Error(path.string() + ": cannot write: " + cause.message() + ". Free some space.");
}

void write_file(const fs::path& path, std::string_view bytes, bool durable) {
  OutputFile file(path, durable);
  file.write(bytes);
  file.commit();
}

void refuse_overwriting(const fs::path& output, const std::vector<std::string>& inputs) {
  for (const std::string& input : expand_folders(inputs)) {
    std::error_code ignored;
    if (fs::equivalent(output, input == "-" ? "/dev/stdin" : input, ignored)) {
      throw Error(output.string() + ": this is an input, and would be overwritten. Give -o another name.");
    }
  }
}

}  // namespace portent
