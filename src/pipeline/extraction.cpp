#include "pipeline/extraction.hpp"

namespace portent {

Intake Extraction::intake() const {
  IntakeCounts counts{.posts = posts.size(),
                      .posts_without_event = posts.size(),
                      .events = statements.rows.size(),
                      .outside_period = posts.outside_period};
  const Statement* before = nullptr;
  for (const Statement& row : statements.rows) {
    counts.posts_without_event -= before == nullptr || before->post != row.post ? 1 : 0;
    counts.not_happened += row.mode != Mode::Happened ? 1 : 0;
    counts.not_tellable += row.mode == Mode::Happened && !row.tellable ? 1 : 0;
    before = &row;
  }
  return {posts.inputs, counts};
}

Extraction extract_posts(const Knowledge& knowledge, const Records& posts, const ExtractionSettings& settings,
                         Progress& progress) {
  progress.begin("Extracting", posts.size());
  Readings readings(posts.text, progress, settings.recall);
  progress.begin("Linking names", readings.distinct().size());
  Draft draft = draft_statements(knowledge, readings, posts.time, settings.keep_wordings, progress);
  Statements statements = link_statements(knowledge, draft, settings.archive ? *settings.archive : draft.sightings);
  return {posts, std::move(readings), std::move(draft.sightings), std::move(statements)};
}

}  // namespace portent
