#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

namespace portent {

class LiveExplorer;

struct Request {
  std::string method;
  std::string path;
  std::multimap<std::string, std::string> parameters;
  std::string body;
};

struct Reply {
  std::string body;
  std::string type = "application/json";
  int status = 200;
};

Reply error_reply(int status, const std::string& message);

/// The explorer's page and the JSON API of docs/explorer.md, apart from HTTP.
class Api {
 public:
  /// Throws if the folder holds no study.
  explicit Api(const std::filesystem::path& study);

  void warm() const;
  /// From any thread. Failures become replies.
  Reply answer(const Request& request) const;

 private:
  std::shared_ptr<LiveExplorer> live_;
};

}  // namespace portent
