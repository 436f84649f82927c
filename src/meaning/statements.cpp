#include "meaning/statements.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <chrono>
#include <tuple>

#include "core/parallel.hpp"
#include "meaning/clause_meaning.hpp"
#include "meaning/dated_terms.hpp"
#include "meaning/senses.hpp"
#include "ontology/name_key.hpp"

namespace portent {
namespace {

constexpr std::uint32_t kUnset = -1;

/// Numbers values in the order of their first appearance.
template <class Value>
struct Numbering {
  absl::flat_hash_map<Value, std::uint32_t> ids;

  std::uint32_t id(const Value& value) { return ids.try_emplace(value, ids.size()).first->second; }
  std::vector<const Value*> values() const {
    std::vector<const Value*> ordered(ids.size());
    for (const auto& [value, id] : ids) ordered[id] = &value;
    return ordered;
  }
};

struct DraftClause {
  Triple triple;  ///< Of references and verbs, as its shard numbers them.
  Mode mode;
  bool tellable;
};

struct Range {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

/// The part of a draft that one thread has made.
struct alignas(128) Shard {
  ScannedPost post;
  Numbering<Reference> references;
  Numbering<std::string> verbs;
  Numbering<std::pair<std::string, ClassId>> names;
  std::vector<DraftClause> clauses;
  std::vector<Wording> wordings;
  std::vector<std::uint32_t> sighted;
};

/// Where a distinct text's clauses and sighted names are.
struct Entry {
  const Shard* shard = nullptr;
  Range clauses;
  Range sighted;
};

Wording wording_of(const Reading& reading, const Clause& clause) {
  const auto words = [&](const std::optional<Phrase>& phrase) {
    return phrase ? std::string(reading.words(phrase->first, phrase->last)) : "";
  };
  std::string verb(reading.word(clause.verb));
  for (const auto& word : {clause.particle, clause.preposition}) {
    if (word) absl::StrAppend(&verb, " ", reading.word(*word));
  }
  return {words(clause.subject), std::move(verb), words(clause.object)};
}

/// Drafts the post that the shard has loaded.
Entry draft_post(const Lexicon& lexicon, bool keep_wordings, Shard& shard) {
  ScannedPost& post = shard.post;
  scan_names(lexicon, post);
  Entry entry{&shard};
  entry.clauses.begin = shard.clauses.size();
  ClauseMeaning meaning;
  for (const Clause& clause : post.reading.clauses) {
    meaning = clause_meaning(lexicon, post, clause, meaning);
    const Triple triple{shard.references.id(meaning.subject), shard.verbs.id(meaning.verb),
                        shard.references.id(meaning.object)};
    shard.clauses.push_back({triple, clause.mode, meaning.tellable});
    if (keep_wordings) shard.wordings.push_back(wording_of(post.reading, clause));
  }
  entry.clauses.end = shard.clauses.size();
  entry.sighted.begin = shard.sighted.size();
  for (const NameSpan& name : post.names) {
    const std::string_view words = post.reading.words(name.first, name.last);
    if (name.role_class != 0 || (name.kind == NameKind::Person && !is_one_word(words))) {
      shard.sighted.push_back(shard.names.id({std::string(words), name.role_class}));
    }
  }
  entry.sighted.end = shard.sighted.size();
  return entry;
}

}  // namespace

struct Draft::Clauses {
  std::vector<Shard> shards = std::vector<Shard>(thread_count());
  std::vector<Entry> entries;
  std::vector<std::uint32_t> entry_of_post;
  std::vector<std::int32_t> days;
};

namespace {

std::vector<Sighting> count_sightings(const Knowledge& knowledge, const Draft::Clauses& clauses) {
  absl::flat_hash_map<const Shard*, std::vector<const std::pair<std::string, ClassId>*>> names;
  for (const Shard& shard : clauses.shards) names[&shard] = shard.names.values();
  std::vector<std::tuple<std::int32_t, std::string_view, ClassId>> seen;
  for (std::size_t post = 0; post < clauses.days.size(); ++post) {
    const auto& [shard, unused, sighted] = clauses.entries[clauses.entry_of_post[post]];
    for (std::uint32_t i = sighted.begin; i < sighted.end; ++i) {
      const auto& [name, role] = *names[shard][shard->sighted[i]];
      seen.emplace_back(clauses.days[post], name, role);
    }
  }
  std::ranges::sort(seen);
  std::vector<Sighting> sightings;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const auto& [day, name, role] = seen[i];
    if (i == 0 || seen[i] != seen[i - 1]) {
      sightings.push_back({std::string(name), std::string(role != 0 ? knowledge.class_name(role) : ""), day, 0});
    }
    ++sightings.back().count;
  }
  return sightings;
}

/// Links the references of shards, and numbers terms and verbs in the order of the posts.
class TripleLinker {
 public:
  TripleLinker(const Lexicon& lexicon, std::span<const Sighting> archive, const Draft::Clauses& clauses,
               Vocabulary& vocabulary)
      : archive_(lexicon, archive), vocabulary_(vocabulary) {
    for (const Shard& shard : clauses.shards) {
      links_.try_emplace(
          &shard, DatedTerms(archive_, shard.references.values(), [this](const Term& term) { return term_id(term); }),
          shard.verbs.values(), std::vector(shard.verbs.ids.size(), kUnset));
    }
  }

  Triple link(const Shard* shard, Triple drafted, std::int32_t day) {
    Links& links = links_.at(shard);
    std::uint32_t& verb = links.verb_ids[drafted.verb];
    if (verb == kUnset) {
      verb = verbs_.id(*links.verbs[drafted.verb]);
      if (verb == vocabulary_.verbs.size()) vocabulary_.verbs.push_back(*links.verbs[drafted.verb]);
    }
    return {links.terms.id(drafted.subject, day), verb, links.terms.id(drafted.object, day)};
  }

 private:
  struct Links {
    DatedTerms terms;
    std::vector<const std::string*> verbs;
    std::vector<std::uint32_t> verb_ids;
  };

  std::uint32_t term_id(const Term& term) {
    if (term.kind == TermKind::Absent) return 0;
    const std::uint32_t id = 1 + terms_.id({term.name, term.kind, term.type});
    if (id == vocabulary_.terms.size()) vocabulary_.terms.push_back(term);
    return id;
  }

  ArchiveNames archive_;
  Vocabulary& vocabulary_;
  absl::flat_hash_map<const Shard*, Links> links_;
  Numbering<std::tuple<std::string, TermKind, ClassId>> terms_;
  Numbering<std::string_view> verbs_;
};

}  // namespace

Draft draft_statements(const Knowledge& knowledge, const Readings& readings, std::span<const Seconds> times,
                       bool keep_wordings, Progress& progress) {
  auto clauses = std::make_shared<Draft::Clauses>();
  clauses->entry_of_post.reserve(readings.size());
  clauses->days.reserve(readings.size());
  for (PostId post = 0; post < readings.size(); ++post) {
    clauses->entry_of_post.push_back(readings.text_id(post));
    clauses->days.push_back(std::chrono::floor<std::chrono::days>(std::chrono::seconds(times[post])).count());
  }
  clauses->entries.resize(readings.distinct().size());
  parallel_ranges(clauses->entries.size(), 512, [&](std::size_t first, std::size_t end) {
    Shard& shard = clauses->shards[thread_index()];
    for (std::size_t i = first; i < end; ++i) {
      readings.load(readings.distinct()[i], shard.post.reading);
      clauses->entries[i] = draft_post(knowledge.lexicon(), keep_wordings, shard);
    }
    progress.advance(end - first);
  });
  return {clauses, count_sightings(knowledge, *clauses)};
}

Statements link_statements(const Knowledge& knowledge, const Draft& draft, std::span<const Sighting> archive) {
  const Draft::Clauses& clauses = *draft.clauses;
  Statements statements;
  TripleLinker linker(knowledge.lexicon(), archive, clauses, statements.vocabulary);
  for (PostId post = 0; post < clauses.days.size(); ++post) {
    const auto& [shard, range, unused] = clauses.entries[clauses.entry_of_post[post]];
    for (std::uint32_t i = range.begin; i < range.end; ++i) {
      const auto& [drafted, mode, tellable] = shard->clauses[i];
      const Triple triple = linker.link(shard, drafted, clauses.days[post]);
      statements.rows.push_back({post, triple, mode, tellable});
      if (!shard->wordings.empty()) statements.wordings.push_back(shard->wordings[i]);
    }
  }
  const Vocabulary& words = statements.vocabulary;
  parallel_ranges(statements.rows.size(), 4096, [&](std::size_t first, std::size_t end) {
    for (auto& [post, triple, mode, tellable] : std::span(statements.rows).subspan(first, end - first)) {
      tellable = tellable && is_literal(knowledge, words.terms[triple.subject], words.verbs[triple.verb],
                                        words.terms[triple.object]);
    }
  });
  return statements;
}

}  // namespace portent
