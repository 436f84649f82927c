#pragma once

#include "explorer/explorer.hpp"

namespace portent {

/// Follows the study in a folder through new runs and retrainings.
class LiveExplorer {
 public:
  explicit LiveExplorer(std::filesystem::path folder) : folder_(std::move(folder)) {}

  struct Current {
    std::shared_ptr<const Explorer> explorer;
    std::string revision;  ///< Changes whenever the answers may.
  };
  Current current();

 private:
  std::filesystem::path folder_;
  std::mutex mutex_;
  Current current_;
};

}  // namespace portent
