#include "happenings/pair_cues.hpp"

#include <algorithm>

namespace portent {
namespace {

using Word = Particulars::Word;
constexpr std::size_t kKinds = Word::Number + 1;
constexpr std::uint8_t kRarityOfUnknown = 12;
/// In a long post, words further than this from the trigger are of something else.
constexpr int kReachOfPair = 24;

/// For one kind of word, the rarities of those that both reports have, and of each report's.
struct Overlap {
  int shared = 0;
  int earlier = 0;
  int later = 0;

  /// Neither has any (0), only one has (1, 2), they have none in common (3), some (4), or all of one's (5).
  int state() const {
    if (earlier == 0 || later == 0) return (earlier > 0) + 2 * (later > 0);
    return shared == 0 ? 3 : shared < std::min(earlier, later) ? 4 : 5;
  }
};

std::array<Overlap, kKinds> overlaps(const Particulars& earlier, const Particulars& later) {
  std::array<Overlap, kKinds> all{};
  for (const Word& word : earlier.words) all[word.kind].earlier += word.rarity;
  auto other = earlier.words.begin();
  for (const Word& word : later.words) {
    all[word.kind].later += word.rarity;
    while (other != earlier.words.end() && other->text < word.text) ++other;
    for (auto same = other; same != earlier.words.end() && same->text == word.text; ++same) {
      if (same->kind == word.kind) all[word.kind].shared += word.rarity;
    }
  }
  return all;
}

/// The name that a role noun goes with: "singer Orla Venn dies", or "Orla Venn, singer, dies". 0 if there is none.
TermId name_beside(const PostIndex& index, std::span<const IndexedWord> words, const Alignment& alignment,
                   std::size_t role) {
  if (words[role].in_name || index.terms()[words[role].term].type == 0) return 0;
  std::size_t last = role + 1;
  while (last < words.size() && words[last].in_name && words[last].term == 0) ++last;
  if (last >= words.size() || !words[last].in_name) {
    const std::size_t subject = alignment.clause != nullptr ? alignment.clause->subject_words.head : words.size();
    if (subject > role || role > alignment.trigger) return 0;
    last = subject;
  }
  const IndexedTerm& term = index.terms()[words[last].term];
  return is_named(term) && term.place == 0 ? words[last].term : 0;
}

/// Unknown (0), the same name (1), other names (2), a name and a noun (3), the same noun (4), other nouns (5).
int compare_participants(const PostIndex& index, TermId a, TermId b) {
  if (a == 0 || b == 0) return 0;
  const IndexedTerm& first = index.terms()[a];
  const IndexedTerm& second = index.terms()[b];
  if (is_named(first) != is_named(second)) return 3;
  return (is_named(first) ? 1 : 4) + (first.name != second.name);
}

}  // namespace

Particulars::Particulars(const Sought& sought, const Report& reported) : report(&reported) {
  const PostIndex& index = sought.archive.index();
  const Alignment& alignment = reported.alignment;
  const auto all = index.words(reported.post());
  std::bitset<256> fixed;
  for (std::size_t slot = 0; slot < sought.size(); ++slot) {
    const std::size_t word = alignment.words[slot];
    if (word >= all.size()) continue;
    const Match::Kind kind{alignment.matches[slot].kind};
    const bool is_open = kind == Match::Member || kind == Match::MemberNoun;
    if (slot == sought.subject || slot == sought.object) {
      const TermId bearer = name_beside(index, all, alignment, word);
      participants[slot == sought.object] = bearer != 0 || !is_open ? bearer : all[word].term;
    }
    if (is_open || kind == Match::Within || kind == Match::Associated) continue;
    fixed[word] = true;
    for (std::size_t i = word; all[word].in_name && i > 0 && all[i - 1].in_name && all[i - 1].term == 0; --i)
      fixed[i - 1] = true;
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (fixed[i] || !is_content(all[i]) || std::abs(static_cast<int>(i) - alignment.trigger) > kReachOfPair) continue;
    const IndexedTerm& term = index.terms()[all[i].term];
    const std::uint32_t row = sought.archive.row(all[i].lemma);
    const std::uint8_t rarity = row != 0 ? word_entry(row).rarity : kRarityOfUnknown;
    if (term.place != 0) {
      if (term.country != 0) words.push_back({term.country, 1, Word::Country});
      if (term.place != term.country) words.push_back({term.place, 1, Word::Place});
    } else if (all[i].tag == Tag::Number) {
      words.push_back({all[i].lemma, 1, Word::Number});
    } else if (all[i].in_name) {
      words.push_back({all[i].lemma, rarity, Word::Name});
    } else {
      words.push_back({term.kind == TermKind::Noun ? term.name : all[i].lemma, rarity, Word::Common});
    }
  }
  const auto key = [](const Word& word) { return std::pair(word.text, word.kind); };
  std::ranges::sort(words, {}, [](const Word& word) { return std::tuple(word.text, word.kind, word.rarity); });
  words.erase(std::ranges::unique(words, {}, key).begin(), words.end());
  for (const Word& word : words) {
    const std::uint32_t hash = word.text * 0x9e3779b1;
    sketch[hash >> 24] = true;
    if (word.kind != Word::Common) sketch[hash >> 16 & 255] = true;
  }
}

bool are_at_odds(const Sought& sought, const Particulars& a, const Particulars& b) {
  const PostIndex& index = sought.archive.index();
  const auto all = overlaps(a, b);
  constexpr int kNoneShared = 3, kOtherNames = 2;
  if (all[Word::Name].shared > 0 || all[Word::Place].shared > 0) return false;
  if (sought.event_noun != Sought::kNone && all[Word::Country].state() == kNoneShared) return true;
  return all[Word::Country].shared == 0 && std::ranges::any_of(std::array{0, 1}, [&](int side) {
           return compare_participants(index, a.participants[side], b.participants[side]) == kOtherNames;
         });
}

Cues pair_cues(const Sought& sought, const Particulars& earlier, const Particulars& later, int days_near) {
  const PostIndex& index = sought.archive.index();
  const Report& a = *earlier.report;
  const Report& b = *later.report;
  const int days = b.day - a.day;
  const int gap = level(days, {1, 2, 5});
  const int density = level(days_near, {1, 3, 8, 20, 50});
  const auto chance = [](float value) { return level(value, {0.15, 0.4, 0.7}); };
  const auto is_open = [&](std::size_t slot) {
    return slot != Sought::kNone &&
           (sought.slot(slot).kind == SlotKind::Class || sought.slot(slot).kind == SlotKind::People);
  };
  const int openness = is_open(sought.subject) + 2 * is_open(sought.object);
  const std::uint32_t told = sought.told();

  Cues cues;
  cues.add("days", level(days, {1, 2, 3, 4, 5, 7, 10}));
  // A paper of dates alone may print tonight's news tomorrow.
  const bool has_clock = a.time % kHour != 0 || b.time % kHour != 0;
  cues.add("hours", has_clock,
           has_clock ? level(std::abs(b.time - a.time), {6.0 * kHour, 15.0 * kHour, 22.0 * kHour, 30.0 * kHour}) : gap);
  cues.add("density", density);
  cues.add("density at", density, gap);
  cues.add("shape", sought.kind_cue(sought.subject), sought.kind_cue(sought.object), gap > 0);
  cues.add("told", told);
  cues.add("told at", told, std::min(gap, 2));
  cues.add("told kind", word_entry(told).cluster, gap > 0);
  cues.add("later news", chance(b.news), gap);
  cues.add("later follows up", chance(b.follow_up), gap > 0);
  cues.add("earlier news", chance(a.news), gap > 0);
  cues.add("same text", index.post(a.post()).text_hash == index.post(b.post()).text_hash, gap);
  for (const int side : {0, 1}) {
    const int relation = compare_participants(index, earlier.participants[side], later.participants[side]);
    cues.add("participant", relation, openness >> side & 1);
    cues.add("participant of", side, relation, openness);
  }
  const auto all = overlaps(earlier, later);
  for (std::size_t i = 0; i < kKinds; ++i) {
    cues.add("overlap", i, all[i].state());
    cues.add("overlap at", i, all[i].state(), gap > 0);
    cues.add("overlap of open", i, all[i].state(), openness > 0, sought.event_noun != Sought::kNone);
  }
  const Overlap words{all[Word::Common].shared + all[Word::Name].shared,
                      all[Word::Common].earlier + all[Word::Name].earlier,
                      all[Word::Common].later + all[Word::Name].later};
  const int shared = level(words.shared, {1, 7, 12, 20, 35});
  const int likeness = level(cosine(a.rest, b.rest), {0.1, 0.25, 0.4, 0.55, 0.7, 0.85});
  cues.add("shared", shared);
  cues.add("shared at", shared, gap, density > 2);
  cues.add("share", level(words.shared / (1.0 + std::min(words.earlier, words.later)), {0.01, 0.2, 0.4, 0.7}));
  cues.add("few words", level(std::min(words.earlier, words.later), {1, 10, 20, 40, 80}), shared > 0);
  cues.add("likeness", likeness);
  cues.add("likeness at", likeness, gap > 0, density > 2);
  // "Again", "another", "second" and "toll" tell which it is.
  for (const IndexedWord& word :
       index.words(b.post()).first(std::min<std::size_t>(index.words(b.post()).size(), kReachOfPair))) {
    if (gap > 0 && !word.in_name &&
        (word.tag == Tag::Adverb || word.tag == Tag::Adjective || word.tag == Tag::Determiner))
      cues.add("later has", sought.archive.row(word.lemma));
  }
  return cues;
}

}  // namespace portent
