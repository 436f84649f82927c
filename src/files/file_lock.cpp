#include "files/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "core/error.hpp"

namespace portent {

namespace fs = std::filesystem;

FileLock::FileLock(const fs::path& path, bool wait)
    : descriptor_(open(path.c_str(), O_CLOEXEC | (fs::is_directory(path) ? O_RDONLY : O_RDWR | O_CREAT), 0666)) {
  if (descriptor_ < 0) throw Error(path.string() + ": cannot lock: " + std::generic_category().message(errno) + ".");
  held_ = flock(descriptor_, wait ? LOCK_EX : LOCK_EX | LOCK_NB) == 0;
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace portent
