#include "ontology/nouns.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <absl/strings/strip.h>

#include <array>
#include <deque>
#include <stdexcept>

#include "core/embedded.hpp"

namespace portent {
namespace {

struct Nouns {
  std::deque<Noun> nouns;
  absl::flat_hash_map<std::string_view, const Noun*> by_form;
  absl::flat_hash_map<std::string_view, std::string_view> plurals;
  absl::flat_hash_map<std::string_view, std::string_view> countries;
  absl::flat_hash_set<std::string_view> lone_forms;

  Nouns() {
    const auto wordnet = embedded_rows("knowledge/wordnet_nouns.tsv");
    by_form.reserve(wordnet.size() * 5 / 4);
    for (const auto& row : embedded_rows("knowledge/nouns.tsv")) add_listed(row.at(0), row.at(1), row.at(2));
    for (const auto& row : embedded_rows("knowledge/demonyms.tsv")) {
      countries.emplace(row.at(0), row.at(1));
      add({row[0], "Person", trait::kKnown | trait::kListed | trait::kDemonym});
    }
    for (const auto& row : wordnet) {
      if (row.size() < 3) add({row[0], row.size() > 1 ? row[1] : "", trait::kKnown});
    }
    for (const auto& row : wordnet) {
      if (row.size() == 3) by_form.emplace(row[0], exact(row[2]));
    }
  }

  void add(Noun noun) {
    const auto [slot, fresh] = by_form.try_emplace(noun.name);
    if (fresh) slot->second = &nouns.emplace_back(noun);
  }

  void add_listed(std::string_view class_name, std::string_view trait_names, std::string_view forms) {
    Traits traits = trait::kKnown | trait::kListed;
    for (const std::string_view name : absl::StrSplit(trait_names, ' ')) traits |= find_trait(name);
    const Noun* noun = nullptr;
    for (std::string_view form : absl::StrSplit(forms, '=')) {
      const bool plural = absl::ConsumePrefix(&form, "*");
      if (absl::ConsumePrefix(&form, "^")) lone_forms.insert(form);
      if (noun == nullptr) noun = &nouns.emplace_back(form, class_name == "-" ? "" : class_name, traits);
      if (plural) plurals.emplace(noun->name, form);
      if (!by_form.emplace(form, noun).second) throw std::logic_error(absl::StrCat("noun listed twice: ", form));
    }
  }

  const Noun* exact(std::string_view form) const {
    const auto found = by_form.find(form);
    return found == by_form.end() ? nullptr : found->second;
  }
};

const Nouns& nouns() {
  static const Nouns instance;
  return instance;
}

}  // namespace

const Noun* find_singular_noun(std::string_view words) {
  const Noun* noun = nouns().exact(words);
  return noun != nullptr && !(words.ends_with('s') && find_noun(words) != noun) ? noun : nullptr;
}

const Noun* find_noun(std::string_view words) {
  const Noun* as_written = nouns().exact(words);
  if (as_written != nullptr && (as_written->traits & trait::kListed)) return as_written;
  if (words.size() < 3 || words.ends_with("ss") || (as_written && (words.ends_with("us") || words.ends_with("is")))) {
    return as_written;
  }
  static constexpr auto kEndings = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"s", ""}, {"ies", "y"}, {"es", ""}, {"men", "man"}});
  const Noun* best = nullptr;
  for (const auto& [plural, singular] : kEndings) {
    if (!words.ends_with(plural)) continue;
    const Noun* noun = nouns().exact(absl::StrCat(words.substr(0, words.size() - plural.size()), singular));
    if (noun != nullptr && (noun->traits & trait::kListed)) return noun;
    if (best == nullptr) best = noun;
  }
  return best != nullptr ? best : as_written;
}

bool merges_only_alone(std::string_view word) { return nouns().lone_forms.contains(absl::StripSuffix(word, "s")); }

std::string with_s(std::string_view word) {
  if (word.size() > 1 && word.ends_with('y') && std::string_view("aeiou").find(word.end()[-2]) == word.npos) {
    return absl::StrCat(word.substr(0, word.size() - 1), "ies");
  }
  const bool hisses =
      word.ends_with('s') || word.ends_with('x') || word.ends_with('z') || word.ends_with("sh") || word.ends_with("ch");
  return absl::StrCat(word, hisses ? "es" : "s");
}

std::string plural_of(std::string_view noun) {
  const auto irregular = nouns().plurals.find(noun);
  return irregular == nouns().plurals.end() ? with_s(noun) : std::string(irregular->second);
}

std::string_view country_of(std::string_view demonym) {
  const auto found = nouns().countries.find(demonym);
  return found == nouns().countries.end() ? "" : found->second;
}

}  // namespace portent
