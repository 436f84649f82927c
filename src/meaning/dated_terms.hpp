#pragma once

#include <functional>

#include "meaning/archive_names.hpp"

namespace portent {

/// What each of some references means on a day: whose surname it is then, and whether they hold their office yet.
class DatedTerms {
 public:
  /// `number` gives a term its id, and the same one whenever it is asked.
  DatedTerms(const ArchiveNames& archive, std::span<const Reference* const> references,
             std::function<std::uint32_t(const Term&)> number);

  std::uint32_t id(std::uint32_t reference, std::int32_t day);

 private:
  static constexpr std::uint32_t kUnset = -1;
  struct Ids {
    std::optional<std::int32_t> in_office_from;
    std::array<std::uint32_t, 2> before_and_after{kUnset, kUnset};
  };

  const ArchiveNames& archive_;
  std::function<std::uint32_t(const Term&)> number_;
  std::vector<ArchiveNames::Link> links_;
  std::vector<Ids> ids_;  ///< For each link, and then for each of the archive's bearers.
};

}  // namespace portent
