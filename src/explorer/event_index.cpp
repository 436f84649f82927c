#include "explorer/event_index.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "happenings/lemma.hpp"
#include "ontology/name_key.hpp"

namespace portent {
namespace {

constexpr std::size_t kMostWords = 30;

/// Without case or accents, and with spaces around each word, so that " oba" finds the starts of words. "S&P" is one.
std::string spaced(std::string_view text) {
  std::string words;
  icu::UnicodeString::fromUTF8(text).foldCase().toUTF8String(words);
  return absl::StrCat(" ", name_key(absl::StrReplaceAll(words, {{"&", "and"}, {"’", "'"}})), " ");
}

/// A word of a search. It finds the words that it begins, and its own dictionary form.
class Sought {
 public:
  explicit Sought(const std::string& word) : forms_{" " + word} {
    for (const bool is_verb : {false, true}) {
      if (const std::string lemma = lemma_of(word, is_verb); lemma != word) forms_.push_back(" " + lemma + " ");
    }
  }

  bool is_in(std::string_view text) const {
    return std::ranges::any_of(forms_, [&](const std::string& form) { return text.find(form) != std::string::npos; });
  }

 private:
  std::vector<std::string> forms_;
};

std::vector<Sought> sought(const std::vector<std::string>& words) { return {words.begin(), words.end()}; }

/// The events alone, if the text is a row's sentence.
std::string_view without_frame(std::string_view text) {
  constexpr std::string_view kOpening = "After";
  const std::size_t window = text.rfind(" within ");
  if (!text.starts_with(kOpening) || window == std::string_view::npos) return text;
  return text.substr(0, window).substr(kOpening.size());
}

/// "SoccerPlayer" is found by "soccer player" too.
std::string class_terms(std::string_view name) { return spaced(absl::StrCat(name, " ", class_words(name))); }

bool has_all(std::string_view text, const std::vector<Sought>& words) {
  return std::ranges::all_of(words, [&](const Sought& word) { return word.is_in(text); });
}

/// The classes that an event's subject or object is under, less the root.
std::vector<ClassId> classes_of(const Knowledge& knowledge, const Event& event) {
  std::vector<ClassId> classes;
  for (const Term* term : {&event.subject, &event.object}) {
    for (ClassId type = term->type; type != 0 && std::ranges::count(classes, type) == 0; type = knowledge.parent(type))
      classes.push_back(type);
  }
  return classes;
}

bool is_entity(const Term& term) { return term.kind != TermKind::Absent && term.kind != TermKind::Class; }

}  // namespace

std::vector<std::string> search_words(std::string_view text) {
  std::vector<std::string> words = absl::StrSplit(spaced(without_frame(text)), ' ', absl::SkipEmpty());
  if (words.size() > kMostWords)
    throw UsageError(absl::StrCat("the search is too long. Give at most ", kMostWords, " words."));
  return words;
}

EventIndex::EventIndex(const Study& study) : study_(study) {
  const Knowledge& knowledge = study_.knowledge();
  const Corpus& corpus = study_.corpus();
  absl::flat_hash_map<std::pair<std::string_view, std::string_view>, std::size_t> positions;
  const auto count = [&](std::string_view kind, std::string_view value) -> const Facet& {
    const auto [entry, is_new] = positions.try_emplace({kind, value}, facets_.size());
    if (is_new) facets_.push_back({kind, value, kind == "class" ? class_terms(value) : spaced(value), 0});
    ++facets_[entry->second].events;
    return facets_[entry->second];
  };
  const Strings& sentences = study_.event_sentences();
  for (EventId id = 0; id < corpus.events.size(); ++id) {
    const Event& event = corpus.events[id];
    std::string words = spaced(absl::StrCat(corpus.sequence.names[id], " ", sentences[id])) + "\n";
    for (const ClassId type : classes_of(knowledge, event)) words += count("class", knowledge.class_name(type)).words;
    words_.push_back(std::move(words));
    if (is_entity(event.subject)) count("entity", event.subject.name);
    if (is_entity(event.object) && event.object.name != event.subject.name) count("entity", event.object.name);
    count("verb", event.verb);
  }
  std::ranges::stable_sort(facets_, std::greater(), &Facet::events);
}

std::vector<std::uint32_t> EventIndex::matches(const std::vector<std::string>& words) const {
  const std::vector<Sought> wanted = sought(words);
  std::vector<std::uint32_t> found(words_.size());
  for (std::size_t event = 0; event < words_.size(); ++event) {
    for (std::size_t i = 0; i < words.size(); ++i) found[event] |= wanted[i].is_in(words_[event]) ? 1U << i : 0;
  }
  return found;
}

std::vector<bool> EventIndex::fits(const EventFilter& filter) const {
  const std::optional<ClassId> type = study_.knowledge().find_class(filter.type);
  const auto is_wanted = [&](const Term& term) { return is_entity(term) && term.name == filter.entity; };
  std::vector<bool> fitting;
  for (const Event& event : study_.corpus().events) {
    fitting.push_back(
        (filter.verb.empty() || event.verb == filter.verb) &&
        (filter.entity.empty() || is_wanted(event.subject) || is_wanted(event.object)) &&
        (filter.type.empty() || (type && std::ranges::count(classes_of(study_.knowledge(), event), *type) > 0)));
  }
  return fitting;
}

std::vector<EventId> EventIndex::events(std::string_view text, std::size_t count) const {
  const std::vector<Sought> words = sought(search_words(text));
  std::vector<EventId> found;
  std::vector<EventId> by_class;
  for (EventId event = 0; event < words_.size() && found.size() < count; ++event) {
    const std::string_view all = words_[event];
    if (has_all(all, words)) (has_all(all.substr(0, all.find('\n')), words) ? found : by_class).push_back(event);
  }
  found.insert(found.end(), by_class.begin(), by_class.end());
  found.resize(std::min(found.size(), count));
  return found;
}

Json EventIndex::filters(std::string_view text, std::size_t count) const {
  const std::vector<Sought> words = sought(search_words(text));
  Json list = Json::array();
  for (const Facet& facet : facets_) {
    if (list.size() < count && has_all(facet.words, words))
      list.push_back({{"kind", facet.kind}, {"value", facet.value}, {"events", facet.events}});
  }
  return list;
}

}  // namespace portent
