#include "ingest/given_events.hpp"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace portent {
namespace {

constexpr std::array kWords{&GivenEvent::subject, &GivenEvent::verb, &GivenEvent::object, &GivenEvent::subject_class,
                            &GivenEvent::object_class};

std::string usual_word(std::string_view word, GivenEvent::Form form) {
  const std::string usual = usual_spelling(word);
  return form == GivenEvent::Form::Plain ? usual : absl::StrReplaceAll(usual, {{"|", "¦"}, {"\t", " "}});
}

bool is_spelt_as_usual(const GivenEvent& event) {
  const auto is_plain = [](char c) { return c >= ' ' && c < '|'; };
  return std::ranges::all_of(kWords, [&](auto word) {
    return std::ranges::all_of(event.*word, is_plain) || usual_word(event.*word, event.form) == event.*word;
  });
}

}  // namespace

GivenEvent GivenEvent::named(std::string_view name) {
  const std::size_t first = name.find('|');
  if (first == std::string_view::npos) return {.verb = name};
  const std::size_t last = name.rfind('|');
  if (name.find('|', first + 1) != last || last == first + 1) return {.verb = name};
  return {Form::Coded, name.substr(0, first), name.substr(first + 1, last - first - 1), name.substr(last + 1)};
}

EventId GivenEvents::id(const GivenEvent& event) {
  if (const auto known = ids_.find(event); known != ids_.end()) return known->second;
  GivenEvent& kept = events_.emplace_back(event);
  for (const auto word : kWords) {
    const std::string_view given = event.*word;
    char* copy = given.empty() ? nullptr : static_cast<char*>(words_->allocate(given.size(), 1));
    kept.*word = {copy, std::ranges::copy(given, copy).out};
  }
  return ids_[kept] = static_cast<EventId>(events_.size() - 1);
}

Strings GivenEvents::names() const {
  Strings names;
  for (const GivenEvent& event : events_) {
    const std::string_view bar = event.form == GivenEvent::Form::Plain ? "" : "|";
    absl::StrAppend(&names.bytes, event.subject, bar, event.verb, bar);
    names.push_back(event.object);
  }
  return names;
}

void GivenEvents::take_in(const GivenEvents& other, std::span<EventId> ids) {
  if (other.size() == 0) return;
  std::vector<EventId> own(other.size());
  std::ranges::transform(other.events_, own.begin(), [&](const GivenEvent& event) { return id(event); });
  for (EventId& event : ids) event = own[event];
}

void GivenEvents::unify_spellings(std::span<EventId> ids) {
  if (std::ranges::all_of(events_, is_spelt_as_usual)) return;
  GivenEvents unified;
  std::vector<EventId> new_ids;
  new_ids.reserve(events_.size());
  for (GivenEvent event : events_) {
    std::array<std::string, kWords.size()> words;
    for (std::size_t i = 0; i < kWords.size(); ++i)
      event.*kWords[i] = words[i] = usual_word(event.*kWords[i], event.form);
    new_ids.push_back(unified.id(event));
  }
  for (EventId& event : ids) event = new_ids[event];
  *this = std::move(unified);
}

}  // namespace portent
