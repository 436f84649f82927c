#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <vector>

#include "core/ids.hpp"
#include "core/lists.hpp"

namespace portent {

/// An event as an input gives it.
struct GivenEvent {
  enum class Form : std::uint8_t {
    Plain,      ///< Only a name, which `verb` holds.
    Coded,      ///< A subject, a verb and an object.
    Extracted,  ///< Those with their classes, as `portent extract` writes them.
  };
  Form form = Form::Plain;
  std::string_view subject, verb, object;
  std::string_view subject_class, object_class;

  /// For a study, every row of the table of `portent extract` is kept, as the posts are needed too.
  enum class Place : std::uint8_t { Unknown, First, Later };  ///< Among the rows of its post.
  enum class Standing : std::uint8_t { Counts, NotHappened, NotTellable, NoEvent };
  Place place = Place::Unknown;
  Standing standing = Standing::Counts;

  /// A name with two bars, "subject|verb|object", is a coded event.
  static GivenEvent named(std::string_view name);

  bool operator==(const GivenEvent&) const = default;
  template <class Hash>
  friend Hash AbslHashValue(Hash hash, const GivenEvent& event) {
    return Hash::combine(std::move(hash), event.subject, event.verb, event.object);
  }
};

/// Numbers events in the order of their first appearance, and keeps their words.
class GivenEvents {
 public:
  EventId id(const GivenEvent& event);
  const GivenEvent& operator[](EventId id) const { return events_[id]; }
  std::size_t size() const { return events_.size(); }
  /// As users see them.
  Strings names() const;

  /// Adds the events of `other`, and turns `ids` from its numbers into those of this.
  void take_in(const GivenEvents& other, std::span<EventId> ids);
  /// Merges the events that differ only in how an accent or a space was typed, and renumbers `ids` to match. A bar or a
  /// tab in a part of a triple is replaced, since names use those.
  void unify_spellings(std::span<EventId> ids);

 private:
  std::vector<GivenEvent> events_;
  absl::flat_hash_map<GivenEvent, EventId> ids_;
  std::shared_ptr<std::pmr::monotonic_buffer_resource> words_ = std::make_shared<std::pmr::monotonic_buffer_resource>();
};

}  // namespace portent
