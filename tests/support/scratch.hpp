#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace portent {

/// A temporary folder that goes with the object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string path(const std::string& name = "") const { return folder_ / name; }
  /// Writes a file, and returns its path.
  std::string put(const std::string& name, const std::string& content) const;
  std::string get(const std::string& name) const;

  struct Result {
    int status;
    std::string out;
    std::string err;
  };
  /// Runs a shell command in the folder, with the built `portent` on its path.
  Result shell(const std::string& command) const;

 private:
  std::filesystem::path folder_;
};

/// The message of the portent::Error that `job` throws, or "no error".
std::string error_of(const std::function<void()>& job);

}  // namespace portent

#define EXPECT_HAS(text, part)                                                                     \
  do {                                                                                             \
    const std::string& whole_text = (text);                                                        \
    EXPECT_NE(whole_text.find(part), std::string::npos) << (part) << " is not in: " << whole_text; \
  } while (false)
