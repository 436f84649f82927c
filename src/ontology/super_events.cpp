#include "ontology/super_events.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <tuple>

#include "core/parallel.hpp"
#include "ontology/lexicon.hpp"
#include "ontology/verbs.hpp"

namespace portent {
namespace {

/// What stands in a subject's or an object's place: nothing (0), a class (1 + its id), or a name (the rest).
using Node = std::uint32_t;
/// A term's own node, then ever more general ones.
using Ladder = absl::InlinedVector<Node, 6>;

struct VerbUse {
  std::uint32_t id;                             ///< One for each spelling.
  std::optional<std::uint32_t> without_object;  ///< The verb's id once its object is dropped.
  bool needs_object;                            ///< Says too little once its object is dropped.
  bool drops_subject;
  bool of_crowds;        ///< "A person clashes" cannot be said.
  bool takes_someone;    ///< Is said with "someone" or "something" once its object is dropped.
  bool of_private_life;  ///< Only then is it news that the person is famous.
};

/// A vocabulary as integers.
struct Hierarchy {
  const Lexicon& lexicon;
  std::vector<Ladder> ladders;
  std::vector<const Term*> names;
  std::vector<VerbUse> uses;
  std::vector<std::string_view> verbs;

  Hierarchy(const Knowledge& knowledge, const Vocabulary& vocabulary) : lexicon(knowledge.lexicon()) {
    absl::flat_hash_map<std::string_view, Node> nodes;
    for (const Term& term : vocabulary.terms) {
      Ladder& ladder = ladders.emplace_back();
      if (term.kind == TermKind::Absent || term.kind == TermKind::Class) {
        ladder.push_back(term.kind == TermKind::Class ? 1 + term.type : 0);
      } else {
        const auto [slot, fresh] = nodes.try_emplace(term.name, first_name() + names.size());
        if (fresh) names.push_back(&term);
        const Term*& shown = names[slot->second - first_name()];
        if (standing(term) > standing(*shown)) shown = &term;
        ladder.push_back(slot->second);
      }
      for (ClassId type = term.type; type != 0; type = lexicon.base.parent(type)) {
        const bool famous = type == lexicon.person && !lexicon.is_a(term.type, lexicon.celebrity) &&
                            lexicon.celebrity != 0 && lexicon.is_famous(term);
        if (famous) ladder.push_back(1 + lexicon.celebrity);
        if (ladder[0] != 1U + type) ladder.push_back(1 + type);
      }
      if (term.kind != TermKind::Absent && ladder[0] != 1) ladder.push_back(1);
    }
    absl::flat_hash_map<std::string_view, std::uint32_t> ids;
    const auto id_of = [&](std::string_view verb) {
      const auto [slot, fresh] = ids.try_emplace(verb, verbs.size());
      if (fresh) verbs.push_back(verb);
      return slot->second;
    };
    for (const std::string& verb : vocabulary.verbs) {
      const std::string_view alone = verb_without_object(verb);
      // Verbs that share super events must agree on which of them can be said.
      const Traits traits = find_verb(alone.empty() ? verb : alone).traits;
      uses.push_back({id_of(verb), alone.empty() ? std::nullopt : std::optional(id_of(alone)),
                      !says_enough_without_object(alone), (find_verb(verb).traits & trait::kPatient) != 0,
                      (traits & trait::kSited) != 0, (traits & (trait::kSomeone | trait::kSomething)) != 0,
                      (traits & trait::kGossip) != 0});
    }
  }

  /// Of two terms with one name, the event shows the better known.
  std::tuple<float, int, ClassId> standing(const Term& term) const {
    return {term.fame, lexicon.base.depth(term.type), term.type};
  }
  Node first_name() const { return 1 + lexicon.base.class_count(); }
  bool is_class(Node node) const { return node > 0 && node < first_name(); }
  Breadth breadth(Node node) const { return is_class(node) ? lexicon.breadths[node - 1] : Breadth::Sayable; }

  /// "A person sues someone" says nothing, and "a bomb kills a person" no more than "a bomb kills someone".
  bool is_sayable(Node subject, const VerbUse& use, Node object) const {
    const Node famous = 1 + lexicon.celebrity;
    if (lexicon.celebrity != 0 && (subject == famous || object == famous))
      return use.of_private_life && (use.takes_someone ? subject == 0 : object == 0);
    const Breadth widest = std::max(breadth(subject), breadth(object));
    if (widest != Breadth::Broad) return widest == Breadth::Sayable;
    if (use.of_crowds || (is_class(subject) && is_class(object))) return false;
    return !use.takes_someone || (is_class(subject) ? object != 0 : subject == 0);
  }

  Term term(Node node) const {
    if (!is_class(node)) return node == 0 ? Term{} : *names[node - first_name()];
    const ClassId type = node - 1;
    return {std::string(lexicon.base.class_name(type)), TermKind::Class, type};
  }
};

/// Generalises the mentions of verbs that share super events, such as "crash" and "crash into".
class Family {
 public:
  Family(const Hierarchy& hierarchy, std::span<const Mention> mentions) : hierarchy_(hierarchy), mentions_(mentions) {
    for (const Mention& mention : mentions) {
      const auto [slot, fresh] = basic_ids_.try_emplace(key_of(mention.triple), basic_ids_.size());
      basic_of_mention_.push_back(slot->second);
      if (!fresh) continue;
      triples_.push_back(mention.triple);
      given_without_object_ |= mention.triple.object == 0;
      cell(ladder(mention.triple.subject)[0], hierarchy.uses[mention.triple.verb].id, ladder(mention.triple.object)[0]);
    }
    basic_events_ = cells_.size();
    for (const Triple triple : triples_) add_rungs(triple);
    starts_.push_back(rungs_.size());
  }

  Generalised generalise(std::uint32_t min_sup) {
    for_each_rung([](Cell& cell, const Mention& mention) {
      if (cell.support > 0 && cell.last_tick == mention.tick) return;
      ++cell.support;
      cell.last_tick = mention.tick;
      cell.ticks_hash += mixed(mention.tick);
    });
    for (std::size_t basic = 0; basic < triples_.size(); ++basic) mark_redundant(rungs_of(basic), min_sup);

    Generalised result{.basic_events = basic_events_};
    std::size_t occurrences = 0;
    for (Cell& cell : cells_) {
      cell.kept = cell.support >= min_sup && !cell.redundant;
      if (!cell.kept) continue;
      cell.event = result.events.size();
      cell.next = std::exchange(occurrences, occurrences + cell.support);
      cell.support = 0;
      const auto [subject, verb, object] = cell.key;
      result.events.push_back({hierarchy_.term(subject), std::string(hierarchy_.verbs[verb]), hierarchy_.term(object)});
    }
    result.occurrences.resize(occurrences);
    result.marks.resize(occurrences);
    for_each_rung([&](Cell& cell, const Mention& mention) {
      if (!cell.kept) return;
      // A tick's leading mention comes first.
      if (cell.support++ == 0 || cell.last_tick != mention.tick) {
        result.marks[cell.next] = mention.mark;
        result.occurrences[cell.next++] = {mention.tick, cell.event, 0};
      }
      cell.last_tick = mention.tick;
      result.occurrences[cell.next - 1].weight += mention.weight;
    });
    return result;
  }

 private:
  using Key = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>;

  /// A basic or super event.
  struct Cell {
    Key key;
    std::uint32_t support = 0;
    Tick last_tick = 0;
    std::uint64_t ticks_hash = 0;
    std::size_t next = 0;
    EventId event = 0;
    bool redundant = false;
    bool kept = false;
  };

  /// An event that covers a basic one, and how far up each ladder it stands.
  struct Rung {
    std::uint32_t cell;
    std::uint8_t subject_height;
    std::uint8_t object_height;
  };

  static Key key_of(Triple triple) { return {triple.subject, triple.verb, triple.object}; }
  static std::uint64_t mixed(std::uint64_t x) {
    for (int round = 0; round < 3; ++round) x = (x ^ x >> 31) * 0x9e3779b97f4a7c15 + 1;
    return x;
  }
  const Ladder& ladder(std::uint32_t term) const { return hierarchy_.ladders[term]; }
  std::span<const Rung> rungs_of(std::size_t basic) const {
    return std::span(rungs_).subspan(starts_[basic], starts_[basic + 1] - starts_[basic]);
  }

  std::uint32_t cell(Node subject, std::uint32_t verb, Node object) {
    const auto [slot, fresh] = cell_ids_.try_emplace({subject, verb, object}, cells_.size());
    if (fresh) cells_.push_back({slot->first});
    return slot->second;
  }

  void add_rungs(Triple triple) {
    starts_.push_back(rungs_.size());
    const Ladder& subjects = ladder(triple.subject);
    const Ladder& objects = ladder(triple.object);
    const VerbUse& use = hierarchy_.uses[triple.verb];
    const auto add = [&](std::uint8_t i, std::uint32_t verb, std::uint8_t j) {
      const Node subject = i < subjects.size() ? subjects[i] : 0;
      const Node object = j < objects.size() ? objects[j] : 0;
      if (hierarchy_.is_sayable(subject, use, object) || cell_ids_.contains(Key{subject, verb, object})) {
        rungs_.push_back({cell(subject, verb, object), i, j});
      }
    };
    const bool both = subjects[0] != 0 && objects[0] != 0;
    for (std::size_t i = 0; i < subjects.size(); ++i) {
      for (std::size_t j = 0; j < objects.size(); ++j) add(i, use.id, j);
      if (both && use.without_object && (given_without_object_ || !use.needs_object))
        add(i, *use.without_object, objects.size());
    }
    for (std::size_t j = 0; both && use.drops_subject && j < objects.size(); ++j) add(subjects.size(), use.id, j);
  }

  template <class Visit>
  void for_each_rung(Visit visit) {
    for (std::size_t i = 0; i < mentions_.size(); ++i) {
      for (const Rung rung : rungs_of(basic_of_mention_[i])) visit(cells_[rung.cell], mentions_[i]);
    }
  }

  void mark_redundant(std::span<const Rung> rungs, std::uint32_t min_sup) {
    for (const Rung lower : rungs) {
      const Cell& specific = cells_[lower.cell];
      if (specific.support < min_sup) continue;
      for (const Rung upper : rungs) {
        Cell& general = cells_[upper.cell];
        general.redundant |= upper.cell != lower.cell && upper.subject_height >= lower.subject_height &&
                             upper.object_height >= lower.object_height && general.support == specific.support &&
                             general.ticks_hash == specific.ticks_hash;
      }
    }
  }

  const Hierarchy& hierarchy_;
  std::span<const Mention> mentions_;  ///< By tick.
  absl::flat_hash_map<Key, std::uint32_t> basic_ids_;
  std::vector<std::uint32_t> basic_of_mention_;
  std::vector<Triple> triples_;
  std::size_t basic_events_ = 0;
  bool given_without_object_ = false;  ///< As a user's own events may be. Such an event covers those with objects.
  absl::flat_hash_map<Key, std::uint32_t> cell_ids_;
  std::vector<Cell> cells_;
  std::vector<Rung> rungs_;
  std::vector<std::size_t> starts_;
};

}  // namespace

Generalised generalise(const Knowledge& knowledge, const Vocabulary& vocabulary, std::span<const Mention> mentions,
                       std::uint32_t min_sup) {
  const Hierarchy hierarchy(knowledge, vocabulary);
  std::vector<std::vector<Mention>> families(hierarchy.verbs.size());
  for (const Mention& mention : mentions) {
    const VerbUse& use = hierarchy.uses[mention.triple.verb];
    families[use.without_object.value_or(use.id)].push_back(mention);
  }
  std::vector<Generalised> results(families.size());
  parallel_each(families.size(), [&](std::size_t i) {
    std::ranges::sort(families[i], mention_order);
    results[i] = Family(hierarchy, families[i]).generalise(min_sup);
  });

  Generalised all;
  for (Generalised& result : results) {
    const EventId offset = all.events.size();
    for (const auto [tick, event, weight] : result.occurrences)
      all.occurrences.push_back({tick, offset + event, weight});
    all.marks.insert(all.marks.end(), result.marks.begin(), result.marks.end());
    std::ranges::move(result.events, std::back_inserter(all.events));
    all.basic_events += result.basic_events;
    result = {};
  }
  return all;
}

}  // namespace portent
