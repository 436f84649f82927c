#include "query/editing.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>

#include "core/text.hpp"
#include "query/counted_event.hpp"
#include "query/edited.hpp"
#include "query/event_words.hpp"
#include "store/folder.hpp"

namespace portent {
namespace {

constexpr std::size_t kRivalsShown = 5;
constexpr std::size_t kMostRivals = 1000;

/// The rows of the whole archive that `wanted` may mean.
std::vector<PostId> rows_like(const Study& study, const std::string& wanted) {
  study.posts().require_all("adding a post");
  const ParquetFile file(study.folder() / study_file::kPosts);
  std::vector<PostId> rows;
  for (std::size_t first = 0; first < file.rows() && rows.size() < kMostRivals; first += kLargeRowGroup) {
    const Frame posts = file.read(first, std::min(file.rows(), first + kLargeRowGroup), {"id", "text", "link"});
    const auto& ids = posts.get<Integers>("id");
    const auto& texts = posts.get<Strings>("text");
    const auto& links = posts.get<Strings>("link");
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (links[i] == wanted || absl::StrContainsIgnoreCase(texts[i], wanted) ||
          absl::AlphaNum(ids[i]).Piece() == wanted)
        rows.push_back(static_cast<PostId>(first + i));
    }
  }
  return rows;
}

/// The one post among these rows that `wanted` means, with its copies of the same tick.
std::vector<Post> chosen_posts(const Study& study, std::vector<PostId> rows, const std::string& wanted,
                               std::string_view among) {
  std::ranges::sort(rows);
  rows.erase(std::ranges::unique(rows).begin(), rows.end());
  std::vector<Post> posts = study.posts().fetch(rows);
  const auto is_exact = [&](const Post& post) {
    return post.link == wanted || post.text == wanted || absl::StrCat(post.key) == wanted;
  };
  const bool has_exact = std::ranges::any_of(posts, is_exact);
  std::erase_if(posts, [&](const Post& post) {
    return has_exact ? !is_exact(post) : !absl::StrContainsIgnoreCase(post.text, wanted);
  });
  if (posts.empty())
    throw Error(absl::StrCat("no post of ", among, " is ", excerpt(wanted),
                             ". Give its id, its link or a piece of its text, or give a day."));
  const Clock& clock = study.clock();
  if (std::ranges::all_of(posts, [&](const Post& post) {
        return post.text == posts[0].text && clock.tick(post.time) == clock.tick(posts[0].time);
      }))
    return posts;
  std::string message = excerpt(wanted) + " fits several posts. Give more of the text, or an id:";
  for (const Post& post : std::span(posts).first(std::min(posts.size(), kRivalsShown)))
    absl::StrAppend(&message, "\n  ", post.key, "  ", clock.label(clock.tick(post.time)), "  ", printable(post.text));
  throw Error(message);
}

class EditMaker {
 public:
  EditMaker(const Study& study, const EditRequest& request)
      : study_(study), request_(request), event_(count_words(study, request.event, request.own)) {}

  std::vector<Edit> make() && {
    if (!request_.strike.empty()) strike(request_.strike);
    if (!request_.add.empty()) add(request_.add);
    if (!request_.move.empty())
      edits_.push_back({0, Edit::Action::Move, event_.name(), day_with_happening(request_.move), day(request_.to)});
    if (!request_.name.empty()) save_as(std::string(absl::StripAsciiWhitespace(request_.name)));
    return std::move(edits_);
  }

 private:
  Tick tick(const std::string& text) const {
    if (const auto time = typed_time(study_, text)) return study_.clock().tick(*time);
    throw UsageError(excerpt(text) + " is not a date. Write it like 2012-03-13.");
  }
  std::string day(const std::string& text) const { return study_.clock().label(tick(text)); }
  bool happens(const std::string& text) const { return std::ranges::binary_search(event_.history.ticks, tick(text)); }

  std::string day_with_happening(const std::string& text) const {
    if (happens(text)) return day(text);
    throw Error(excerpt(event_.words) + " has no happening on " + day(text) + ". portent when lists its days.");
  }

  void strike(const std::string& what) {
    if (typed_time(study_, what))
      return edits_.push_back({0, Edit::Action::Strike, event_.name(), day_with_happening(what)});
    for (Post& post : chosen_posts(study_, event_.history.posts.values, what, excerpt(event_.words)))
      edits_.push_back({.action = Edit::Action::Strike, .event = event_.name(), .post = std::move(post)});
  }

  void add(const std::string& what) {
    Edit edit{.action = Edit::Action::Add, .event = event_.name()};
    if (!typed_time(study_, what)) {
      edit.post = chosen_posts(study_, rows_like(study_, what), what, "the study")[0];
    } else if (happens(what)) {
      throw Error(excerpt(event_.words) + " already has a happening on " + day(what) + ".");
    } else {
      edit.day = day(what);
    }
    edits_.push_back(std::move(edit));
  }

  void save_as(const std::string& name) {
    if (name.empty() || is_coded_event(name) || is_event_name(study_, name))
      throw UsageError("the name " + excerpt(name) + " is taken, or is no plain one. Choose another.");
    require_happenings(study_, request_.event, event_);
    std::string meaning(absl::StripAsciiWhitespace(request_.event));
    // A name must outlive the file.
    if (meaning.starts_with(kDatesPrefix)) {
      const auto write_time = [&](std::string* out, const Instance& instance) {
        const std::string moment =
            instance.time ? study_.clock().moment(*instance.time) : study_.clock().label(instance.tick);
        out->append(moment.ends_with("T00:00:00") ? moment.substr(0, moment.find('T')) : moment);
      };
      meaning = absl::StrCat(kDatesPrefix, absl::StrJoin(event_.instances, ",", write_time));
    }
    edits_.push_back({.action = Edit::Action::Name, .event = meaning, .to = name});
  }

  const Study& study_;
  const EditRequest& request_;
  CountedEvent event_;
  std::vector<Edit> edits_;
};

}  // namespace

std::vector<Edit> edit_study(const Study& study, const EditRequest& request) {
  if (request.move.empty() != request.to.empty()) throw UsageError("--move and --to go together. Give both days.");
  const int asked = !request.strike.empty() + !request.add.empty() + !request.move.empty() + !request.name.empty();
  if (asked + request.undo.has_value() > 1 || (asked == 0) != request.event.empty())
    throw UsageError("an edit is an event with one of --strike, --add, --move and --name; or --undo alone.");
  if (asked == 0 && !request.undo) return read_edits(study.folder());
  const std::vector<Edit> fresh = asked > 0 ? EditMaker(study, request).make() : std::vector<Edit>();
  change_edits(study.folder(), [&](std::vector<Edit>& edits) {
    if (request.undo && std::erase_if(edits, [&](const Edit& edit) { return edit.number == request.undo; }) == 0)
      throw UsageError(absl::StrCat("there is no edit ", *request.undo, ". portent edit lists them."));
    edits.insert(edits.end(), fresh.begin(), fresh.end());
  });
  return read_edits(study.folder());
}

}  // namespace portent
