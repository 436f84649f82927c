#include "meaning/dated_terms.hpp"

#include "core/parallel.hpp"

namespace portent {

DatedTerms::DatedTerms(const ArchiveNames& archive, std::span<const Reference* const> references,
                       std::function<std::uint32_t(const Term&)> number)
    : archive_(archive),
      number_(std::move(number)),
      links_(references.size()),
      ids_(references.size() + archive.bearers().size()) {
  parallel_ranges(references.size(), 256, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) links_[i] = archive.link(*references[i]);
  });
}

std::uint32_t DatedTerms::id(std::uint32_t reference, std::int32_t day) {
  const ArchiveNames::Link& link = links_[reference];
  const auto bearer = link.bearers.empty() ? std::nullopt : archive_.bearer_on(link, day);
  const Term& term = bearer ? archive_.bearers()[*bearer].term : link.term;
  Ids& ids = ids_[bearer ? links_.size() + *bearer : reference];
  if (!ids.in_office_from) ids.in_office_from = archive_.in_office_from(term);
  const bool in_office = day >= *ids.in_office_from;
  std::uint32_t& id = ids.before_and_after[in_office];
  if (id == kUnset) id = number_(in_office ? term : archive_.before_office(term));
  return id;
}

}  // namespace portent
