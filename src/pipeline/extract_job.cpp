#include "pipeline/extract_job.hpp"

#include <array>
#include <ranges>

#include "core/parallel.hpp"
#include "ingest/read_records.hpp"

namespace portent {
namespace {

constexpr std::size_t kPostsPerFrame = 1 << 14;
constexpr std::array<std::string_view, 3> kModes{"happened", "possible", "denied"};

struct TableRow : Statement {
  const Wording* wording = nullptr;  ///< Null for a post that states nothing, which still gets a row.
};

std::vector<TableRow> table_rows(const Statements& statements, PostId first, PostId end) {
  std::vector<TableRow> rows;
  std::size_t i = std::ranges::lower_bound(statements.rows, first, {}, &Statement::post) - statements.rows.begin();
  const auto is_of = [&](PostId post) { return i < statements.rows.size() && statements.rows[i].post == post; };
  for (PostId post = first; post < end; ++post) {
    if (!is_of(post)) rows.push_back({{.post = post}});
    for (; is_of(post); ++i) rows.push_back({statements.rows[i], &statements.wordings[i]});
  }
  return rows;
}

}  // namespace

void write_statements(const Knowledge& knowledge, const Records& posts, const Statements& statements,
                      std::size_t first_post, FrameSink& sink, Progress& progress) {
  const std::vector<Term>& terms = statements.vocabulary.terms;
  const auto class_of = [&](std::uint32_t term) {
    return terms[term].type == 0 ? "" : knowledge.class_name(terms[term].type);
  };
  const std::size_t frames = posts.size() / kPostsPerFrame + 1;
  progress.begin("Writing", frames);
  parallel_in_order(frames, [&](std::size_t piece) {
    const std::vector<TableRow> rows =
        table_rows(statements, piece * kPostsPerFrame, std::min(posts.size(), (piece + 1) * kPostsPerFrame));
    const auto of_post = [](const std::vector<std::string_view>& cells) {
      return [&cells](const TableRow& row) { return cells.empty() ? "" : cells[row.post]; };
    };
    const auto as_written = [](std::string Wording::* part) {
      return [part](const TableRow& row) { return row.wording == nullptr ? std::string_view() : row.wording->*part; };
    };
    Frame frame;
    frame.add<Integers>("post", rows, [&](const TableRow& row) { return first_post + row.post; });
    frame.add<Instants>("time", rows, [&](const TableRow& row) { return posts.time[row.post]; });
    frame.add<Strings>("subject", rows,
                       [&](const TableRow& row) { return std::string_view(terms[row.triple.subject].name); });
    frame.add<Strings>("verb", rows, [&](const TableRow& row) {
      return row.wording == nullptr ? std::string_view() : statements.vocabulary.verbs[row.triple.verb];
    });
    frame.add<Strings>("object", rows,
                       [&](const TableRow& row) { return std::string_view(terms[row.triple.object].name); });
    frame.add<Strings>("mode", rows, [](const TableRow& row) {
      return row.wording == nullptr ? "none" : kModes[static_cast<std::size_t>(row.mode)];
    });
    frame.add<Strings>("subject_class", rows, [&](const TableRow& row) { return class_of(row.triple.subject); });
    frame.add<Strings>("object_class", rows, [&](const TableRow& row) { return class_of(row.triple.object); });
    frame.add<Strings>("subject_text", rows, as_written(&Wording::subject));
    frame.add<Strings>("verb_text", rows, as_written(&Wording::verb));
    frame.add<Strings>("object_text", rows, as_written(&Wording::object));
    frame.add<Reals>("weight", rows, [&](const TableRow& row) { return posts.weight[row.post]; });
    frame.add<Integers>("tellable", rows, &TableRow::tellable);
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
