#include "pipeline/archive_builder.hpp"

#include <absl/container/btree_map.h>

#include <algorithm>

#include "chance/moves.hpp"
#include "core/parallel.hpp"
#include "meaning/given_terms.hpp"
#include "meaning/senses.hpp"
#include "rank/story.hpp"
#include "store/kept_inputs.hpp"
#include "store/move_text.hpp"

namespace portent {
namespace {

PostView post_at(const Records& records, std::size_t row) {
  const auto cell = [&](const std::vector<std::string_view>& cells) { return cells.empty() ? "" : cells[row]; };
  return {records.time[row], cell(records.text), records.weight[row], cell(records.source), cell(records.link)};
}

}  // namespace

ArchiveBuilder::ArchiveBuilder(const Knowledge& knowledge, Clock clock, const std::filesystem::path& folder)
    : knowledge_(knowledge), clock_(std::move(clock)), folder_(folder), posts_(folder, clock_.dated()) {}

std::uint32_t ArchiveBuilder::term_id(const Term& term) {
  if (term.name.empty()) return 0;
  std::vector<Term>& terms = archive_.vocabulary.terms;
  const auto [entry, is_new] =
      terms_.try_emplace({term.name, term.kind, term.type}, static_cast<std::uint32_t>(terms.size()));
  if (is_new) terms.push_back(term);
  return entry->second;
}

std::uint32_t ArchiveBuilder::verb_id(std::string_view verb) {
  const std::uint32_t id = verbs_.id(verb);
  if (id == archive_.vocabulary.verbs.size()) archive_.vocabulary.verbs.emplace_back(verb);
  return id;
}

Triple ArchiveBuilder::triple_of(const GivenEvent& event) {
  const auto term = [&](std::string_view name, std::string_view class_name) {
    if (name.empty()) return std::uint32_t{0};
    return term_id(event.form == GivenEvent::Form::Extracted ? restore_term(knowledge_, name, class_name)
                                                             : coded_term(knowledge_, name));
  };
  return {term(event.subject, event.subject_class), verb_id(event.verb), term(event.object, event.object_class)};
}

void ArchiveBuilder::add_posts(const Extraction& extraction) {
  parallel_each(2, [&](std::size_t task) {
    if (task == 0) {
      for (std::size_t row = 0; row < extraction.posts.size(); ++row) posts_.add(post_at(extraction.posts, row));
    } else {
      add_statements(extraction.posts, extraction.statements);
      write_readings(folder_, extraction.readings);
    }
  });
}

void ArchiveBuilder::add_statements(const Records& posts, const Statements& statements) {
  constexpr std::uint32_t kUnseen = ~std::uint32_t{0};
  std::vector<std::uint32_t> ids(statements.vocabulary.terms.size(), kUnseen);
  const auto term = [&](std::uint32_t id) {
    if (ids[id] != kUnseen) return ids[id];
    // From the name and class alone, which is all that the table of `portent extract` keeps.
    const Term& read = statements.vocabulary.terms[id];
    return ids[id] = term_id(restore_term(knowledge_, read.name, knowledge_.class_name(read.type)));
  };
  for (const auto& [post, triple, mode, tellable] : statements.rows) {
    if (mode != Mode::Happened || !tellable) continue;
    add_with_implied({term(triple.subject), verb_id(statements.vocabulary.verbs[triple.verb]), term(triple.object)},
                     post_at(posts, post), post);
  }
}

void ArchiveBuilder::add_events(const Records& records) {
  std::vector<std::optional<Triple>> triples(records.events.size());
  for (std::size_t row = 0; row < records.size(); ++row) {
    std::optional<Triple>& triple = triples[records.event[row]];
    const GivenEvent& event = records.events[records.event[row]];
    if (!triple) triple = triple_of(event);
    const PostView post = post_at(records, row);
    const PostId post_row = post.text.empty() ? Archive::kNoPost : posts_.add_unless_last(post);
    if (event.form == GivenEvent::Form::Extracted) {
      add_with_implied(*triple, post, post_row);
    } else {
      add(*triple, post, post_row);
    }
  }
}

std::size_t ArchiveBuilder::add_named_events(const Records& records) {
  if (empty()) return 0;
  count_volumes();
  std::size_t outside = 0;
  for (std::size_t row = 0; row < records.size(); ++row) {
    const Tick tick = clock_.tick(records.time[row]);
    if (tick < archive_.volumes.front().tick || tick > archive_.volumes.back().tick) {
      ++outside;
      continue;
    }
    const std::string name = listed_name(records.events[records.event[row]]);
    const PostView post = post_at(records, row);
    add({0, verb_id(name)}, post, post.text.empty() ? Archive::kNoPost : posts_.add_unless_last(post));
  }
  return outside;
}

void ArchiveBuilder::add_with_implied(Triple triple, const PostView& post, PostId row) {
  add(triple, post, row);
  const Vocabulary& words = archive_.vocabulary;
  for (const Event& event :
       implied_events(knowledge_, words.terms[triple.subject], words.verbs[triple.verb], words.terms[triple.object])) {
    add({term_id(event.subject), verb_id(event.verb), term_id(event.object)}, post, row);
  }
}

void ArchiveBuilder::add(Triple triple, const PostView& post, PostId row) {
  const std::vector<Term>& terms = archive_.vocabulary.terms;
  archive_.mentions.push_back({triple, post.weight, clock_.tick(post.time),
                               story_mark(post.text, terms[triple.subject], terms[triple.object])});
  archive_.posts.push_back(row);
}

void ArchiveBuilder::count_volumes() {
  if (!archive_.volumes.empty()) return;
  absl::btree_map<Tick, std::uint32_t> counts;
  std::vector<float> weights;
  for (const Mention& mention : archive_.mentions) {
    ++counts[mention.tick];
    weights.push_back(mention.weight);
  }
  for (const auto& [tick, count] : counts) archive_.volumes.push_back({tick, count});
  std::ranges::nth_element(weights, weights.begin() + weights.size() / 2);
  typical_weight_ = weights[weights.size() / 2];
}

std::size_t ArchiveBuilder::add_series(const std::string& name, const std::string& source,
                                       const std::vector<SeriesPoint>& points) {
  count_volumes();
  std::size_t kept = 0;
  for (std::size_t i = 0; i < archive_.mentions.size(); ++i) {
    const Triple triple = archive_.mentions[i].triple;
    const bool is_move = std::ranges::find(kMoveVerbs, archive_.vocabulary.verbs[triple.verb]) != kMoveVerbs.end();
    if (is_move && archive_.vocabulary.terms[triple.subject].name == name) continue;
    archive_.mentions[kept] = archive_.mentions[i];
    archive_.posts[kept++] = archive_.posts[i];
  }
  archive_.mentions.resize(kept);
  archive_.posts.resize(kept);

  const std::uint32_t subject = term_id({name, TermKind::Name});
  for (const Move& move : series_moves(points, clock_)) {
    if (move.tick < archive_.volumes.front().tick || move.tick > archive_.volumes.back().tick) continue;
    const std::string text = move_text(name, move);
    const PostView post{move.time, text, typical_weight_, source, ""};
    add({subject, verb_id(move.verb)}, post, posts_.add_unless_last(post));
    // The wording is Portent's own, and alike for every series.
    archive_.mentions.back().mark = story_mark("", archive_.vocabulary.terms[subject], {});
  }
  return archive_.mentions.size() - kept;
}

Archive ArchiveBuilder::finish() && {
  count_volumes();
  posts_.finish();
  return std::move(archive_);
}

}  // namespace portent
