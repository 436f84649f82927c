#include "kb_import/dbpedia.hpp"

#include <absl/container/flat_hash_set.h>
#include <arrow/util/uri.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "kb_import/rdf.hpp"
#include "ontology/name_key.hpp"

namespace portent {
namespace {

constexpr std::string_view kOntology = "http://dbpedia.org/ontology/";
constexpr std::string_view kRedirects = "http://dbpedia.org/ontology/wikiPageRedirects";
constexpr std::string_view kSubClassOf = "http://www.w3.org/2000/01/rdf-schema#subClassOf";
constexpr std::string_view kLabel = "http://www.w3.org/2000/01/rdf-schema#label";
constexpr std::string_view kOwlClass = "http://www.w3.org/2002/07/owl#Class";
constexpr std::string_view kOwlThing = "http://www.w3.org/2002/07/owl#Thing";

/// Dumps give no fame, but the more a page matters, the more redirects it has. The result stays below that of a
/// household name, so that no import captures a common word.
float fame_of(std::string_view name, std::uint32_t redirects) {
  return std::min(0.69F, (without_qualifier(name) == name ? 0.32F : 0.12F) + 0.05F * std::log2(1.0F + redirects));
}

std::string_view namespace_of(std::string_view iri) {
  // A resource's name may hold a slash, as "AC/DC" does.
  const std::size_t resource = iri.find("/resource/");
  return iri.substr(0, resource != iri.npos ? resource + 10 : iri.find_last_of("/#") + 1);
}

std::string_view local_name(std::string_view iri) { return iri.substr(namespace_of(iri).size()); }

std::string entity_name(std::string_view iri) {
  std::string name = arrow::util::UriUnescape(local_name(iri));
  std::ranges::replace(name, '_', ' ');
  return name;
}

class DumpReader {
 public:
  explicit DumpReader(BaseBuilder& builder) : builder_(builder), settled_classes_(builder.class_count()) {}

  /// False where the triple is of no use.
  bool add(const std::string& subject, std::string_view predicate, const RdfTerm& object) {
    if (object.kind == RdfTerm::Kind::Literal) {
      const bool english = object.language.empty() || object.language == "en";
      if (predicate != kLabel || !english || namespace_of(subject) == kOntology) return false;
      if (std::string name = entity_name(subject); name != object.text) add_alias(object.text, std::move(name));
    } else if (object.kind == RdfTerm::Kind::Blank) {
      return false;
    } else if (predicate == kRedirects) {
      add_alias(entity_name(subject), entity_name(object.text));
    } else if (predicate == kSubClassOf || (predicate == kRdfType && object.text == kOwlClass)) {
      add_class(subject, predicate == kSubClassOf ? object.text : "");
    } else if (predicate == kRdfType &&
               (object.text.starts_with(kOntology) || namespaces_.contains(namespace_of(object.text)))) {
      add_instance(entity_name(subject), local_name(object.text));
    } else {
      return object.text == kOwlThing;
    }
    return true;
  }

  void finish() {
    absl::flat_hash_set<ClassId> placed;
    for (const auto& [id, parent_name] : parents_) {
      // Newer releases put Person under Animal, where "an animal dies" would cover every obituary.
      const auto parent =
          builder_.find_class(id == builder_.find_class("Person") && parent_name == "Animal" ? "Agent" : parent_name);
      if (parent && id >= settled_classes_ && !placed.contains(id) && builder_.set_parent(id, *parent))
        placed.insert(id);
    }
    for (const auto& [alias, name] : std::exchange(waiting_aliases_, {})) {
      if (builder_.find_entity(name)) add_alias(alias, name);
    }
    redirects_.resize(builder_.entity_count());
    for (const auto [index, type] : types_) {
      BaseBuilder::Entry& entity = builder_.entity(index);
      // What was known before gives way, unless it is more specific or of a household name.
      const bool unsure = entity.fame < fame_of(entity.name, 0) && !builder_.is_under(entity.type, type);
      if (unsure || builder_.is_under(type, entity.type)) entity.type = type;
      entity.fame = std::max(entity.fame, fame_of(entity.name, redirects_[index]));
    }
  }

 private:
  void add_class(std::string_view iri, std::string_view parent) {
    if (local_name(iri).empty()) return;
    namespaces_.emplace(namespace_of(iri));
    const ClassId id = builder_.add_class(local_name(iri));
    const bool related = namespace_of(parent) == namespace_of(iri) || namespace_of(parent) == kOntology;
    if (related) parents_.emplace_back(id, local_name(parent));
  }

  void add_instance(const std::string& name, std::string_view class_name) {
    // "Lionel_Messi__1" is a station of a career, not a thing with a name.
    if (name.empty() || class_name.empty() || name.size() > base_format::kLongestName || name.find("  ") != name.npos)
      return;
    types_.emplace_back(
        builder_.add_entity(name),
        builder_.add_class(class_name == "OfficeHolder" && builder_.find_class("Politician") ? "Politician"
                                                                                             : class_name));
  }

  void add_alias(std::string alias, std::string name) {
    if (const auto index = builder_.find_entity(name)) {
      builder_.add_alias(*index, alias);
      if (*index >= redirects_.size()) redirects_.resize(builder_.entity_count());
      ++redirects_[*index];
    } else {
      waiting_aliases_.emplace_back(std::move(alias), std::move(name));
    }
  }

  BaseBuilder& builder_;
  std::size_t settled_classes_;  ///< Those from before keep their parents.
  absl::flat_hash_set<std::string> namespaces_;
  std::vector<std::pair<ClassId, std::string>> parents_;
  std::vector<std::pair<std::uint32_t, ClassId>> types_;
  std::vector<std::pair<std::string, std::string>> waiting_aliases_;
  std::vector<std::uint32_t> redirects_;  ///< By entity.
};

}  // namespace

void add_dbpedia(std::span<const std::filesystem::path> files, BaseBuilder& builder, Progress& progress) {
  DumpReader reader(builder);
  for (const auto& file : files) {
    bool useful = false;
    read_rdf(file, [&](const RdfTerm& subject, std::string_view predicate, const RdfTerm& object) {
      useful |= subject.kind == RdfTerm::Kind::Iri && reader.add(subject.text, predicate, object);
      progress.advance(1);
    });
    if (!useful) {
      throw Error(
          file.string() +
          ": holds no classes, instance types, redirects or labels; leave it out, or give its ontology before it");
    }
  }
  reader.finish();
}

}  // namespace portent
