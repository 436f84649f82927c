#include "support/scratch.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "core/error.hpp"

namespace portent {

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "portent-test-XXXXXX";
  folder_ = mkdtemp(name.data());
}

Scratch::~Scratch() { std::filesystem::remove_all(folder_); }

std::string Scratch::put(const std::string& name, const std::string& content) const {
  std::filesystem::create_directories((folder_ / name).parent_path());
  std::ofstream(folder_ / name, std::ios::binary) << content;
  return path(name);
}

std::string Scratch::get(const std::string& name) const {
  std::ostringstream content;
  content << std::ifstream(folder_ / name, std::ios::binary).rdbuf();
  return content.str();
}

Scratch::Result Scratch::shell(const std::string& command) const {
  put(".command",
      "cd '" + path() + "' && PATH='" PORTENT_BUILD_DIR "':$PATH && {\n" + command + "\n} >.out 2>.err </dev/null");
  const int status = std::system(("bash '" + path(".command") + "'").c_str());  // NOLINT(bugprone-command-processor)
  return {WEXITSTATUS(status), get(".out"), get(".err")};
}

std::string error_of(const std::function<void()>& job) {
  try {
    job();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace portent
