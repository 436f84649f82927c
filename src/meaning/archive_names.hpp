#pragma once

#include <absl/container/flat_hash_map.h>

#include <span>
#include <string>
#include <vector>

#include "meaning/reference.hpp"

namespace portent {

/// A name written in full, or given a role, on some day: what one post can tell about the names in others.
struct Sighting {
  std::string name;
  std::string class_name;  ///< Empty where the text gives no role.
  std::int32_t day;        ///< Since 1970-01-01, UTC.
  std::uint32_t count;
};

/// What a whole archive says about names: the roles that it gives them, and who is named in full on which days.
class ArchiveNames {
 public:
  /// A person named in full.
  struct Bearer {
    Term term;
    std::vector<std::pair<std::int32_t, std::uint32_t>> days;  ///< With counts, ascending.
  };

  /// What a reference means on any day, unless one of `bearers` takes it.
  struct Link {
    Term term;
    std::span<const std::uint32_t> bearers;
    ClassId role = 0;
  };

  ArchiveNames(const Lexicon& lexicon, std::span<const Sighting> sightings);

  Link link(Reference reference) const;
  /// The person whom the posts around `day` show the link's surname to mean.
  std::optional<std::uint32_t> bearer_on(const Link& link, std::int32_t day) const;
  std::span<const Bearer> bearers() const { return bearers_; }

  /// The day from which a term has its class: for a president, the day of taking office.
  std::int32_t in_office_from(const Term& term) const;
  /// The same person before that day.
  Term before_office(Term term) const;

 private:
  std::span<const std::uint32_t> bearers_of(std::string_view surname) const;
  ClassId role_of(const Reference& reference, std::string_view key) const;

  const Lexicon& lexicon_;
  absl::flat_hash_map<std::string, ClassId> roles_;             ///< By name_key().
  absl::flat_hash_map<std::string, std::int32_t> office_days_;  ///< By the term's name.
  std::vector<Bearer> bearers_;
  absl::flat_hash_map<std::string, std::vector<std::uint32_t>> bearers_by_surname_;
};

}  // namespace portent
