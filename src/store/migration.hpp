#pragma once

#include "rank/features.hpp"
#include "store/json.hpp"

// All that Portent knows of its older formats. What they hold is brought up to date in memory, as it is read, so an old
// study is never written to and the rest of the library sees one format.
namespace portent {

class Migration {
 public:
  /// From the present format, nothing changes.
  explicit Migration(int format) : format_(format) {}

  Json manifest(Json json) const;
  Frame posts(Frame rows) const;
  Frame episodes(Frame rows) const;

 private:
  int format_;
};

/// A table of grades carries no format, and an older one ends before the features that follow from others. Fills those
/// in where the first `given` suffice, and returns how many features there then are.
std::size_t migrate_features(Features& features, std::size_t given);

}  // namespace portent
