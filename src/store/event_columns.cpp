#include "store/event_columns.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace portent {
namespace {

constexpr std::array<std::string_view, 5> kKinds{"", "entity", "name", "noun", "class"};

}  // namespace

void add_event_columns(Frame& frame, const Knowledge& knowledge, std::size_t count,
                       const std::function<EventParts(std::size_t)>& event) {
  const auto rows = std::views::iota(std::size_t{0}, count);
  const auto add_side = [&](const std::string& name, auto term) {
    frame.add<Strings>(name, rows, [&](std::size_t row) { return std::string_view(term(row)->name); });
    frame.add<Strings>(name + "_kind", rows,
                       [&](std::size_t row) { return kKinds[static_cast<std::size_t>(term(row)->kind)]; });
    frame.add<Strings>(name + "_class", rows, [&](std::size_t row) {
      return term(row)->type == 0 ? "" : knowledge.class_name(term(row)->type);
    });
    frame.add<Reals>(name + "_fame", rows, [&](std::size_t row) { return term(row)->fame; });
  };
  add_side("subject", [&](std::size_t row) { return &event(row).subject; });
  frame.add<Strings>("verb", rows, [&](std::size_t row) { return std::string_view(event(row).verb); });
  add_side("object", [&](std::size_t row) { return &event(row).object; });
}

EventColumns::EventColumns(const Frame& frame, const Knowledge& knowledge)
    : knowledge_(knowledge),
      subject_{frame.get<Strings>("subject"), frame.get<Strings>("subject_kind"), frame.get<Strings>("subject_class"),
               frame.get<Reals>("subject_fame")},
      verb_(frame.get<Strings>("verb")),
      object_{frame.get<Strings>("object"), frame.get<Strings>("object_kind"), frame.get<Strings>("object_class"),
              frame.get<Reals>("object_fame")} {}

void EventColumns::read(const Side& side, std::size_t row, Term& term) const {
  term.name = side.name[row];
  term.kind = static_cast<TermKind>((std::ranges::find(kKinds, side.kind[row]) - kKinds.begin()) % kKinds.size());
  term.type = side.type[row].empty() ? 0 : knowledge_.find_class(side.type[row]).value_or(0);
  term.fame = static_cast<float>(side.fame[row]);
}

void EventColumns::read(std::size_t row, Event& event) const {
  read(subject_, row, event.subject);
  event.verb = verb_[row];
  read(object_, row, event.object);
}

}  // namespace portent
