#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <vector>

#include "ontology/base.hpp"
#include "ontology/term.hpp"

namespace portent {

/// A user's word on names, verbs and nouns, which comes before every list.
struct Corrections {
  absl::flat_hash_map<std::string, Term> names;  ///< By name_key().
  absl::flat_hash_map<std::string, std::string> verbs;
  absl::flat_hash_map<std::string, Term> nouns;
};

/// How a class is used in super events.
enum class Breadth : std::uint8_t {
  Sayable,
  Broad,     ///< Says too little beside another class, as in "a person meets a person".
  Unsayable  ///< Never used.
};

/// What words are looked up in: the knowledge base, what is known of its classes, and the user's corrections.
struct Lexicon {
  /// An empty path selects the built-in knowledge base. Quick: the file is mapped.
  explicit Lexicon(const std::filesystem::path& base_file = {});

  /// The root where the ontology has no such class.
  ClassId class_id(std::string_view name) const { return name.empty() ? 0 : base.find_class(name).value_or(0); }
  /// False where `ancestor` is the root, which stands for no class.
  bool is_a(ClassId id, ClassId ancestor) const { return ancestor != 0 && base.is_under(id, ancestor); }

  /// Whether the class Celebrity takes in a term, although DBpedia has it elsewhere: an actor, or Steve Jobs.
  bool is_famous(const Term& term) const;
  /// What a reader calls a member of the class.
  std::string label(ClassId id) const;

  Base base;
  Corrections corrections;
  std::vector<ClassId> celebrated;       ///< Those whose named members are all famous.
  std::vector<Breadth> breadths;         ///< By class.
  std::vector<std::string_view> labels;  ///< By class; empty where the class's name will do.
  ClassId person = class_id("Person");
  ClassId place = class_id("Place");
  ClassId organisation = class_id("Organisation");
  ClassId work = class_id("Work");
  ClassId company = class_id("Company");
  ClassId team = class_id("SportsTeam");
  ClassId celebrity = class_id("Celebrity");
  ClassId event = class_id("Event");
};

}  // namespace portent
