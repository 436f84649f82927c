#include "explorer/timeline.hpp"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/text.hpp"
#include "explorer/markup.hpp"
#include "query/explanation_json.hpp"

namespace portent {
namespace {

constexpr int kWidth = 720;
constexpr int kUpperLane = 32;
constexpr int kLowerLane = 86;
/// Fine ticks can give more marks than a picture can hold, so it has one of a kind at each of this many places.
constexpr std::int64_t kPlaces = 1000;
constexpr const char* kHitColour = "#c4461c";
constexpr const char* kQuietColour = "#8a8f98";

/// An element of SVG.
struct Shape {
  std::string_view tag;
  std::vector<std::pair<std::string_view, std::string>> attributes;
  std::string title;
};

class Marks {
 public:
  /// `inset` is the share of the width, in per cent, that stays free on each side.
  Marks(const Explanation& explanation, double inset) : explanation_(explanation), inset_(inset) {
    add_rug(explanation.antecedent_ticks, "rug first", kUpperLane);
    add_rug(explanation.consequent_ticks, "rug second", kLowerLane);
    add_trials(false);
    add_trials(true);
  }

  const std::vector<Shape>& shapes() const { return shapes_; }

 private:
  std::int64_t place(Tick tick) const {
    return (tick - explanation_.first) * kPlaces / std::max<Tick>(1, explanation_.last - explanation_.first);
  }

  std::string x(Tick tick) const {
    return absl::StrFormat("%.4g%%", inset_ + (100 - 2 * inset_) * static_cast<double>(place(tick)) / kPlaces);
  }

  void add_line(const char* look, Tick from, int top, Tick to, int bottom, const char* colour) {
    shapes_.push_back({"line",
                       {{"class", look},
                        {"x1", x(from)},
                        {"y1", absl::StrCat(top)},
                        {"x2", x(to)},
                        {"y2", absl::StrCat(bottom)},
                        {"stroke", colour}}});
  }

  void add_dot(const char* look, Tick tick, int y, bool is_hit, const std::string& title) {
    const double radius = std::clamp(kWidth / (3.0 * static_cast<double>(explanation_.trials.size())), 2.5, 5.0);
    Shape dot{"circle",
              {{"class", look}, {"cx", x(tick)}, {"cy", absl::StrCat(y)}, {"r", absl::StrFormat("%.1f", radius)}},
              title};
    dot.attributes.emplace_back("fill", is_hit ? kHitColour : "white");
    if (!is_hit) dot.attributes.emplace_back("stroke", kQuietColour);
    shapes_.push_back(std::move(dot));
  }

  void add_rug(std::span<const Tick> ticks, const char* look, int y) {
    std::int64_t last = -1;
    for (const Tick tick : ticks) {
      if (tick < explanation_.first || tick > explanation_.last) continue;
      if (std::exchange(last, place(tick)) != place(tick)) add_line(look, tick, y - 7, tick, y + 7, kQuietColour);
    }
  }

  void add_trials(bool hits) {
    const Clock& clock = explanation_.clock;
    std::int64_t last = -1;
    for (const ShownTrial& trial : explanation_.trials) {
      if (trial.is_hit != hits || std::exchange(last, place(trial.start)) == place(trial.start)) continue;
      if (!hits || !trial.lag) {
        add_dot(hits ? "hit first" : "miss", trial.start, kUpperLane, hits,
                clock.label(trial.start) + (trial.lag ? ": followed" : ": not followed"));
        continue;
      }
      const Tick end = trial.start + *trial.lag;
      const std::string title = clock.label(trial.start) + ", followed on " + clock.label(end);
      add_line("join", trial.start, kUpperLane, end, kLowerLane, kHitColour);
      add_dot("hit first", trial.start, kUpperLane, true, title);
      add_dot("second", end, kLowerLane, true, title);
    }
  }

  const Explanation& explanation_;
  double inset_;
  std::vector<Shape> shapes_;
};

std::string markup(const Marks& marks) {
  std::string text;
  for (const auto& [tag, attributes, title] : marks.shapes()) {
    absl::StrAppend(&text, "<", tag);
    for (const auto& [name, value] : attributes) absl::StrAppend(&text, " ", name, "=\"", value, "\"");
    absl::StrAppend(&text, title.empty() ? "/>" : absl::StrCat("><title>", title, "</title></", tag, ">"));
  }
  return text;
}

std::string label(std::string_view text, std::string_view x, int y, std::string_view anchor) {
  return absl::StrFormat(R"(<text x="%s" y="%d" text-anchor="%s" fill="currentColor">%s</text>)", x, y, anchor,
                         escaped(printable(text)));
}

}  // namespace

std::string timeline_svg(const Explanation& explanation) {
  const Clock& clock = explanation.clock;
  return absl::StrCat(
      absl::StrFormat(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%d" )", kWidth,
                      kLowerLane + 32, kWidth),
      R"(font-family="sans-serif" font-size="13">)",
      label(explanation.antecedent.words, "2%", kUpperLane - 14, "start"),
      label(explanation.consequent.words, "2%", kLowerLane + 24, "start"),
      label(clock.label(explanation.first) + " to " + clock.label(explanation.last), "98%", kLowerLane + 24, "end"),
      markup(Marks(explanation, 2)), "</svg>");
}

Json illustrated_json(const Explanation& explanation) {
  Json json = explanation_json(explanation);
  Json& shapes = json["timeline"] = Json::array();
  const Marks marks(explanation, 0);
  for (const auto& [tag, attributes, title] : marks.shapes()) {
    Json shape{{"tag", tag}, {"title", title}};
    for (const auto& [name, value] : attributes) shape["attributes"][name] = value;
    shapes.push_back(std::move(shape));
  }
  return json;
}

}  // namespace portent
