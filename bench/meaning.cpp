// Times the meaning stage on one thread, and scores its links on 200 random headlines against labels.
//
//     meaning HEADLINES [LABELS]
//
// HEADLINES has the columns `published` and `headline`. A link that LABELS lacks is printed, ready to be labelled.

#include <absl/strings/str_cat.h>

#include <ctime>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <random>
#include <set>
#include <sstream>

#include "core/parallel.hpp"
#include "extract/tagger.hpp"
#include "meaning/statements.hpp"
#include "ontology/super_events.hpp"
#include "tables/read_table.hpp"

namespace portent {
namespace {

constexpr Seconds kDay = 86'400;

template <class Work>
auto timed(std::string_view what, std::size_t posts, Work work) {
  const std::clock_t start = std::clock();
  auto result = work();
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  std::cout << what << ": " << seconds << " s, " << 1e6 * seconds / posts << " µs a headline\n";
  return result;
}

Seconds start_of_day(std::string_view time) {
  std::tm date{};
  std::istringstream(std::string(time)) >> std::get_time(&date, "%Y-%m-%d");
  return timegm(&date);
}

void score_links(const Statements& statements, std::span<const std::string_view> texts, const char* labels_file) {
  std::map<std::string, std::string> labels;
  std::ifstream file(labels_file);
  for (std::string line; std::getline(file, line);)
    labels[line.substr(line.find('\t') + 1)] = line.substr(0, line.find('\t'));
  std::set<PostId> sample;
  for (std::mt19937 random(3); sample.size() < std::min<std::size_t>(200, texts.size());)
    sample.insert(random() % texts.size());

  std::map<std::string, int> counts;
  std::set<std::string> seen;
  for (const Statement& row : statements.rows) {
    for (const std::uint32_t id : {row.triple.subject, row.triple.object}) {
      const Term& term = statements.vocabulary.terms[id];
      const std::string link = absl::StrCat(row.post, "\t", term.name);
      if (!sample.contains(row.post) || term.kind == TermKind::Absent || term.kind == TermKind::Noun ||
          !seen.insert(link).second)
        continue;
      const std::string verdict = term.kind == TermKind::Name ? "left unlinked"
                                  : labels.contains(link)     ? labels[link]
                                                              : "unlabelled";
      ++counts[verdict];
      if (verdict == "unlabelled") std::cout << "?\t" << link << '\t' << texts[row.post] << '\n';
    }
  }
  for (const auto& [verdict, count] : counts) std::cout << verdict << ": " << count << '\n';
}

void measure(const char* headlines, const char* labels) {
  const Table table = read_table({headlines}, {{"published", "headline"}});
  std::vector<std::string_view> texts;
  std::vector<Seconds> times;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    texts.push_back(table.cell(table.find("headline").value(), row));
    times.push_back(start_of_day(table.cell(table.find("published").value(), row)));
  }
  timed("read_post alone", texts.size(), [&] {
    Reading reading;
    for (const std::string_view text : std::set(texts.begin(), texts.end())) read_post(text, reading);
    return reading;
  });
  const Knowledge knowledge;
  Progress progress;
  const Draft draft = timed("read and draft", texts.size(), [&] {
    return draft_statements(knowledge, Readings(texts, progress), times, false, progress);
  });
  const Statements statements =
      timed("link", texts.size(), [&] { return link_statements(knowledge, draft, draft.sightings); });
  std::vector<Mention> mentions;
  for (const Statement& row : statements.rows) {
    if (row.tellable && row.mode == Mode::Happened) mentions.push_back({row.triple, 1, times[row.post] / kDay});
  }
  const Generalised events =
      timed("generalise", texts.size(), [&] { return generalise(knowledge, statements.vocabulary, mentions, 3); });
  std::cout << statements.rows.size() << " clauses, " << mentions.size() << " tellable happenings, "
            << events.events.size() << " events kept\n";
  if (labels != nullptr) score_links(statements, texts, labels);
}

}  // namespace
}  // namespace portent

int main(int argc, char** argv) {
  if (argc < 2) {
    std::cerr << "usage: meaning HEADLINES [LABELS]\n";
    return 2;
  }
  portent::with_threads(1, [&] { portent::measure(argv[1], argv[2]); });
}
