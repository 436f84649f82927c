#include "pipeline/extract_job.hpp"

#include <array>
#include <ranges>

#include "core/parallel.hpp"
#include "ingest/read_records.hpp"

namespace portent {
namespace {

constexpr std::size_t kRowsPerFrame = 1 << 14;
constexpr std::array<std::string_view, 3> kModes{"happened", "possible", "denied"};

}  // namespace

void write_statements(const Knowledge& knowledge, const Records& posts, const Statements& statements,
                      std::size_t first_post, FrameSink& sink, Progress& progress) {
  const std::vector<Term>& terms = statements.vocabulary.terms;
  const auto class_of = [&](std::uint32_t term) {
    return terms[term].type == 0 ? "" : knowledge.class_name(terms[term].type);
  };
  const std::size_t frames = statements.rows.size() / kRowsPerFrame + 1;
  progress.begin("Writing", frames);
  parallel_in_order(frames, [&](std::size_t piece) {
    const std::size_t first = piece * kRowsPerFrame;
    const std::size_t count = std::min(kRowsPerFrame, statements.rows.size() - first);
    const auto rows = std::span(statements.rows).subspan(first, count);
    const auto wordings = std::span(statements.wordings).subspan(first, count);
    const auto of_post = [](const std::vector<std::string_view>& cells) {
      return [&cells](const Statement& row) { return cells.empty() ? "" : cells[row.post]; };
    };
    Frame frame;
    frame.add<Integers>("post", rows, [&](const Statement& row) { return first_post + row.post; });
    frame.add<Instants>("time", rows, [&](const Statement& row) { return posts.time[row.post]; });
    frame.add<Strings>("subject", rows,
                       [&](const Statement& row) { return std::string_view(terms[row.triple.subject].name); });
    frame.add<Strings>("verb", rows, [&](const Statement& row) {
      return std::string_view(statements.vocabulary.verbs[row.triple.verb]);
    });
    frame.add<Strings>("object", rows,
                       [&](const Statement& row) { return std::string_view(terms[row.triple.object].name); });
    frame.add<Strings>("mode", rows, [](const Statement& row) { return kModes[static_cast<std::size_t>(row.mode)]; });
    frame.add<Strings>("subject_class", rows, [&](const Statement& row) { return class_of(row.triple.subject); });
    frame.add<Strings>("object_class", rows, [&](const Statement& row) { return class_of(row.triple.object); });
    frame.add<Strings>("subject_text", wordings, &Wording::subject);
    frame.add<Strings>("verb_text", wordings, &Wording::verb);
    frame.add<Strings>("object_text", wordings, &Wording::object);
    frame.add<Reals>("weight", rows, [&](const Statement& row) { return posts.weight[row.post]; });
    frame.add<Integers>("tellable", rows, &Statement::tellable);
    frame.add<Strings>("text", rows, of_post(posts.text));
    frame.add<Strings>("source", rows, of_post(posts.source));
    frame.add<Strings>("link", rows, of_post(posts.link));
    progress.advance(1);
    return sink.prepare(std::move(frame));
  });
  sink.finish();
}

Intake extract_events(const std::vector<Source>& sources, const Options& options, FrameSink& sink, Progress& progress) {
  const Knowledge knowledge = options.knowledge();
  progress.begin("Reading");
  const Records posts = read_records(sources, options.input(), Need::Posts);
  const Extraction extraction = extract_posts(knowledge, posts, {.keep_wordings = true}, progress);
  write_statements(knowledge, posts, extraction.statements, 0, sink, progress);
  return extraction.intake();
}

}  // namespace portent
