#include "happenings/index_builder.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <numeric>

#include "core/error.hpp"
#include "core/interner.hpp"
#include "core/parallel.hpp"
#include "happenings/lemma.hpp"
#include "happenings/word_scanner.hpp"
#include "meaning/dated_terms.hpp"
#include "meaning/given_terms.hpp"
#include "meaning/senses.hpp"
#include "ontology/places.hpp"

namespace portent {
namespace {

constexpr std::size_t kPostsPerBatch = 2048;
constexpr std::size_t kMostTerms = (1 << 24) - 1;
/// A name belongs to a country if so many of the posts that have it and one country, and at least three, have that one.
constexpr double kShareOfCountry = 0.6;
constexpr std::uint32_t kFewestOfCountry = 3;

/// The words of consecutive posts, numbered as one thread's scanner numbers them.
struct Batch {
  int scanner = 0;
  Lists<IndexedWord> words;
  std::vector<IndexedClause> clauses;
};

IndexedClause place_clause(const Clause& clause) {
  const auto place = [](std::optional<std::uint16_t> word) {
    return word && *word < kMostIndexedWords ? static_cast<std::uint8_t>(*word) : IndexedClause::kNowhere;
  };
  const auto span = [&](const std::optional<Phrase>& phrase) {
    if (!phrase || phrase->last >= kMostIndexedWords) return IndexedClause::Span{};
    return IndexedClause::Span{place(phrase->first), place(phrase->last), place(phrase->head)};
  };
  return {.subject_words = span(clause.subject),
          .object_words = span(clause.object),
          .verb_word = place(clause.verb),
          .particle_word = place(clause.particle),
          .preposition_word = place(clause.preposition),
          .mode = clause.mode,
          .passive = clause.passive,
          .takes_clause = clause.takes_clause};
}

class IndexBuilder {
 public:
  IndexBuilder(const Knowledge& knowledge, const ReadPosts& posts) : knowledge_(knowledge), posts_(posts) {
    texts_.id("");
    arrays_.terms.push_back({});
    arrays_.posts.resize(posts.times.size() + 1);
  }

  IndexArrays<OwnedArray> build(Progress& progress) && {
    scan(progress);
    join_words();
    join_clauses();
    renumber();
    parallel_each(2, [&](std::size_t task) { task == 0 ? list_posts() : find_countries(); });
    return std::move(arrays_);
  }

 private:
  void scan(Progress& progress) {
    for (int thread = 0; thread < thread_count(); ++thread) scanners_.emplace_back(knowledge_.lexicon());
    batches_.resize(posts_.times.size() / kPostsPerBatch + 1);
    parallel_ranges(posts_.times.size(), kPostsPerBatch, [&](std::size_t first, std::size_t end) {
      Batch& batch = batches_[first / kPostsPerBatch];
      batch.scanner = thread_index();
      WordScanner& scanner = scanners_[batch.scanner];
      for (PostId post = first; post < end; ++post) {
        posts_.readings.load(post, scanner.reading());
        arrays_.posts[post] = {posts_.times[post], posts_.weights[post], 0, 0, scanner.scan(batch.words.values)};
        batch.words.close();
        for (const Clause& clause : scanner.reading().clauses) batch.clauses.push_back(place_clause(clause));
      }
      batch.words.values.shrink_to_fit();
      progress.advance(end - first);
    });
  }

  /// From the name and class alone, as events have their terms.
  TermId term_id(const Term& read) {
    if (read.kind == TermKind::Absent) return 0;
    const auto [known, is_new] = read_terms_.try_emplace({texts_.id(read.name), read.type});
    if (!is_new) return known->second;
    const Term term = restore_term(knowledge_, read.name, knowledge_.class_name(read.type));
    IndexedTerm indexed{.name = texts_.id(term.name), .fame = term.fame, .type = term.type, .kind = term.kind};
    const auto [slot, is_fresh] = terms_.try_emplace({indexed.name, term.kind, term.type}, arrays_.terms.size());
    if (!is_fresh) return known->second = slot->second;
    if (arrays_.terms.size() == kMostTerms) throw Error("the archive has more than 16 million names. Study a part.");

    const Lexicon& lexicon = knowledge_.lexicon();
    indexed.famous = lexicon.is_famous(term);
    const bool may_be_place = is_named(term) && (term.type == 0 || lexicon.is_a(term.type, lexicon.place));
    auto location = may_be_place ? find_location(term.name) : std::nullopt;
    // "Northern Mexico" lies in Mexico.
    if (may_be_place && !location && term.kind == TermKind::Name && term.type != 0)
      location = find_location(std::string_view(term.name).substr(term.name.find(' ') + 1));
    if (location) {
      indexed.place = texts_.id(location->place);
      indexed.region = texts_.id(location->region);
      indexed.country = texts_.id(location->country);
    }
    arrays_.terms.push_back(indexed);
    return known->second = slot->second;
  }

  void join_words() {
    const ArchiveNames archive(knowledge_.lexicon(), posts_.sightings);
    struct Numbers {
      std::vector<TextId> lemmas;
      DatedTerms terms;
    };
    std::vector<Numbers> numbers;
    for (const WordScanner& scanner : scanners_) {
      std::vector<TextId> lemmas(scanner.lemmas().size());
      for (std::size_t i = 0; i < lemmas.size(); ++i) lemmas[i] = texts_.id(scanner.lemmas()[i]);
      std::vector<const Reference*> references;
      for (const Reference& reference : scanner.references()) references.push_back(&reference);
      numbers.push_back({std::move(lemmas), {archive, references, [this](const Term& term) { return term_id(term); }}});
    }
    scanners_.clear();

    std::size_t words = 0;
    for (const Batch& batch : batches_) words += batch.words.values.size();
    if (words > UINT32_MAX) throw Error("the archive has more than 4 billion words. Study a part.");
    arrays_.words.reserve(words);
    IndexedPost* post = arrays_.posts.data();
    for (Batch& batch : batches_) {
      Numbers& own = numbers[batch.scanner];
      for (std::size_t i = 0; i < batch.words.size(); ++i, ++post) {
        post->first_word = arrays_.words.size();
        const auto day = std::chrono::floor<std::chrono::days>(std::chrono::seconds(post->time)).count();
        for (IndexedWord word : batch.words[i]) {
          word.lemma = own.lemmas[word.lemma];
          if (word.term != 0) word.term = own.terms.id(word.term, day);
          arrays_.words.push_back(word);
        }
      }
      batch.words = {};
    }
    post->first_word = arrays_.words.size();
  }

  void join_clauses() {
    const Vocabulary& vocabulary = posts_.statements.vocabulary;
    std::vector<TermId> terms;
    terms.reserve(vocabulary.terms.size());
    for (const Term& term : vocabulary.terms) terms.push_back(term_id(term));
    const Statement* row = posts_.statements.rows.data();
    PostId started = 0;
    for (const Batch& batch : batches_) {
      for (IndexedClause clause : batch.clauses) {
        const auto [post, triple, mode, tellable] = *row++;
        while (started <= post) arrays_.posts[started++].first_clause = arrays_.clauses.size();
        if (clause.verb_word == IndexedClause::kNowhere) continue;
        const std::string& verb = vocabulary.verbs[triple.verb];
        const auto add = [&](TermId subject, std::string_view canonical, TermId object) {
          clause.subject = subject, clause.verb = texts_.id(canonical), clause.object = object;
          arrays_.clauses.push_back(clause);
        };
        clause.tellable = tellable;
        add(terms[triple.subject], verb, terms[triple.object]);
        if (!tellable) continue;
        clause.implied = 1;
        for (const Event& event :
             implied_events(knowledge_, vocabulary.terms[triple.subject], verb, vocabulary.terms[triple.object])) {
          add(term_id(event.subject), event.verb, term_id(event.object));
        }
      }
    }
    while (started < arrays_.posts.size()) arrays_.posts[started++].first_clause = arrays_.clauses.size();
  }

  /// Each item's place once they are sorted by `key`, and the items in that order.
  static auto sort_by(std::size_t count, auto key) {
    std::vector<std::uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, key);
    std::vector<std::uint32_t> places(count);
    for (std::uint32_t place = 0; place < count; ++place) places[order[place]] = place;
    return std::pair(std::move(places), std::move(order));
  }

  void renumber() {
    const Strings& names = texts_.names();
    const auto [texts, text_order] = sort_by(names.size(), [&](TextId id) { return names[id]; });
    arrays_.text_starts.push_back(0);
    for (const TextId id : text_order) {
      arrays_.letters.insert(arrays_.letters.end(), names[id].begin(), names[id].end());
      arrays_.text_starts.push_back(arrays_.letters.size());
    }
    std::vector<IndexedTerm> unsorted = std::exchange(arrays_.terms, {});
    for (IndexedTerm& term : unsorted) {
      for (TextId* text : {&term.name, &term.place, &term.region, &term.country}) *text = texts[*text];
    }
    const auto [terms, term_order] = sort_by(unsorted.size(), [&](TermId id) {
      return std::tuple(unsorted[id].name, unsorted[id].kind, unsorted[id].type);
    });
    for (const TermId id : term_order) arrays_.terms.push_back(unsorted[id]);
    for (IndexedWord& word : arrays_.words) word.lemma = texts[word.lemma], word.term = terms[word.term];
    for (IndexedClause& clause : arrays_.clauses)
      clause.subject = terms[clause.subject], clause.verb = texts[clause.verb], clause.object = terms[clause.object];
  }

  std::span<const IndexedWord> words_of(PostId post) const {
    const IndexedWord* words = arrays_.words.data();
    return {words + arrays_.posts[post].first_word, words + arrays_.posts[post + 1].first_word};
  }

  void list_posts() {
    const std::size_t texts = texts_.names().size();
    const std::size_t keys = 2 * texts + arrays_.terms.size();
    Lists<PostId> lists = bucket<PostId>(keys, [&](auto add) {
      std::vector<PostId> last_listed(keys, -1);
      for (PostId post = 0; post + 1 < arrays_.posts.size(); ++post) {
        const auto list = [&](std::size_t key) {
          if (key != 2 * texts && std::exchange(last_listed[key], post) != post) add(key, post);
        };
        for (const IndexedWord& word : words_of(post)) {
          if (is_findable(word)) list(word.lemma);
          list(2 * texts + word.term);
        }
        for (std::size_t i = arrays_.posts[post].first_clause; i < arrays_.posts[post + 1].first_clause; ++i) {
          const IndexedClause& clause = arrays_.clauses[i];
          list(texts + clause.verb), list(2 * texts + clause.subject), list(2 * texts + clause.object);
        }
      }
    });
    arrays_.list_starts = std::move(lists.starts);
    arrays_.lists = std::move(lists.values);
  }

  /// "Abe resigns" is news of Japan, though no table says so.
  void find_countries() {
    std::vector<IndexedTerm>& terms = arrays_.terms;
    absl::flat_hash_map<std::pair<TermId, TextId>, std::uint32_t> votes;
    std::vector<std::uint32_t> totals(terms.size());
    for (PostId post = 0; post + 1 < arrays_.posts.size(); ++post) {
      TextId country = 0;
      bool several = false;
      for (const IndexedWord& word : words_of(post)) {
        const TextId own = terms[word.term].country;
        several |= own != 0 && country != 0 && own != country;
        if (own != 0) country = own;
      }
      if (country == 0 || several) continue;
      for (const IndexedWord& word : words_of(post)) {
        if (is_named(terms[word.term]) && terms[word.term].place == 0)
          ++votes[{word.term, country}], ++totals[word.term];
      }
    }
    for (const auto& [pair, count] : votes) {
      if (count >= kFewestOfCountry && count >= kShareOfCountry * totals[pair.first])
        terms[pair.first].country = pair.second;
    }
  }

  const Knowledge& knowledge_;
  const ReadPosts& posts_;
  std::vector<WordScanner> scanners_;
  std::vector<Batch> batches_;
  Interner texts_;
  absl::flat_hash_map<std::pair<TextId, ClassId>, TermId> read_terms_;
  absl::flat_hash_map<std::tuple<TextId, TermKind, ClassId>, TermId> terms_;
  IndexArrays<OwnedArray> arrays_;
};

}  // namespace

IndexArrays<OwnedArray> index_posts(const Knowledge& knowledge, const ReadPosts& posts, Progress& progress) {
  return IndexBuilder(knowledge, posts).build(progress);
}

PostIndex index_texts(const Knowledge& knowledge, std::span<const std::string_view> texts,
                      std::span<const Seconds> times) {
  Progress progress;
  const Readings readings(texts, progress);
  const Draft draft = draft_statements(knowledge, readings, times, false, progress);
  const Statements statements = link_statements(knowledge, draft, draft.sightings);
  const std::vector<float> weights(texts.size(), 1);
  auto arrays = index_posts(knowledge, {times, weights, readings, statements, draft.sightings}, progress);
  std::string bytes;
  write_index(arrays, [&](std::string_view piece) { bytes += piece; });
  return PostIndex(own_bytes("the index", std::move(bytes)));
}

}  // namespace portent
