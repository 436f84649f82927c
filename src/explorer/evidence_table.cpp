#include "explorer/evidence_table.hpp"

#include <algorithm>

#include "query/explain.hpp"

namespace portent {
namespace {

struct EvidenceRow {
  const Evidence* antecedent;
  const Evidence* consequent = nullptr;  ///< None for a miss.
};

void add_side(Frame& frame, const std::string& side, const Clock& clock, const std::vector<EvidenceRow>& rows,
              const Evidence* EvidenceRow::* member) {
  frame.add<Strings>(side + "_time", rows,
                     [&](const EvidenceRow& row) { return row.*member ? clock.label((row.*member)->tick) : ""; });
  for (const auto& [name, part] :
       {std::pair("_text", &Post::text), std::pair("_source", &Post::source), std::pair("_link", &Post::link)}) {
    frame.add<Strings>(side + name, rows, [&](const EvidenceRow& row) {
      const Evidence* evidence = row.*member;
      return evidence == nullptr || evidence->posts.empty() ? "" : evidence->posts[0].*part;
    });
  }
}

}  // namespace

Frame evidence_table(const Study& study, std::string_view antecedent, std::string_view consequent) {
  const Explanation found = explain(study, {std::string(antecedent), std::string(consequent)}, {.posts = 1});
  std::vector<EvidenceRow> rows;
  rows.reserve(found.occurrences.size() + found.misses.size());
  for (const EvidencePair& pair : found.occurrences) rows.push_back({&pair.antecedent, &pair.consequent});
  for (const Evidence& miss : found.misses) rows.push_back({&miss});
  std::ranges::stable_sort(rows, {}, [](const EvidenceRow& row) { return row.antecedent->tick; });

  Frame frame;
  frame.add<Strings>("outcome", rows, [](const EvidenceRow& row) { return row.consequent ? "followed" : "miss"; });
  frame.add<Reals>("lag", rows, [](const EvidenceRow& row) {
    return row.consequent ? static_cast<double>(row.consequent->tick - row.antecedent->tick) : double{NAN};
  });
  add_side(frame, "antecedent", study.clock(), rows, &EvidenceRow::antecedent);
  add_side(frame, "consequent", study.clock(), rows, &EvidenceRow::consequent);
  return frame;
}

}  // namespace portent
