#include "store/edits.hpp"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "store/folder.hpp"
#include "store/json.hpp"

namespace portent {
namespace {

constexpr int kEditsFormat = 1;

Json stored_edit(const Edit& edit) {
  Json json{{"number", edit.number},
            {"action", kEditActions[static_cast<int>(edit.action)]},
            {"event", edit.event},
            {"day", edit.day},
            {"to", edit.to}};
  if (edit.day.empty() && edit.action != Edit::Action::Name)
    json["post"] = {{"id", absl::StrCat(edit.post.key)}, {"time", edit.post.time}, {"text", edit.post.text}};
  return json;
}

std::optional<Edit> restored_edit(const Json& json) {
  const auto action = std::ranges::find(kEditActions, json.at("action").get<std::string>());
  if (action == kEditActions.end()) return std::nullopt;
  Edit edit{json.at("number"), static_cast<Edit::Action>(action - kEditActions.begin()), json.at("event"),
            json.at("day"), json.at("to")};
  if (!json.contains("post")) return edit;
  const Json& post = json.at("post");
  edit.post = {.time = post.at("time"), .text = post.at("text")};
  return absl::SimpleAtoi(post.at("id").get<std::string>(), &edit.post.key) ? std::optional(edit) : std::nullopt;
}

}  // namespace

std::vector<Edit> read_edits(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / study_file::kEdits;
  if (!std::filesystem::exists(path)) return {};
  const auto damaged = [&] {
    return Error(path.string() + ": the file is damaged. Mend it, or move it away to start without edits.");
  };
  try {
    const Json json = Json::parse(std::ifstream(path));
    if (json.at("format_version").get<int>() > kEditsFormat)
      throw Error(path.string() + ": the edits are from a newer Portent. Upgrade Portent.");
    std::vector<Edit> edits;
    for (const Json& entry : json.at("edits")) {
      std::optional<Edit> edit = restored_edit(entry);
      if (!edit) throw damaged();
      edits.push_back(std::move(*edit));
    }
    return edits;
  } catch (const Json::exception&) {
    throw damaged();
  }
}

void change_edits(const std::filesystem::path& folder, const std::function<void(std::vector<Edit>&)>& change) {
  const FileLock alone = hold_in_place(folder);
  std::vector<Edit> edits = read_edits(folder);
  int last = edits.empty() ? 0 : edits.back().number;
  change(edits);
  Json list = Json::array();
  for (Edit& edit : edits) {
    if (edit.number == 0) edit.number = ++last;
    list.push_back(stored_edit(edit));
  }
  write_file(folder / study_file::kEdits, dump({{"format_version", kEditsFormat}, {"edits", list}}, 2) + "\n", true);
}

std::string edit_words(const Edit& edit) {
  const std::string what = edit.day.empty() ? absl::StrCat("the post \"", edit.post.text, "\"") : edit.day;
  switch (edit.action) {
    case Edit::Action::Strike:
      return absl::StrCat("Struck out ", what, " from ", edit.event);
    case Edit::Action::Add:
      return absl::StrCat("Added ", what, " to ", edit.event);
    case Edit::Action::Move:
      return absl::StrCat("Moved ", edit.event, " from ", edit.day, " to ", edit.to);
    case Edit::Action::Name:
      break;
  }
  return absl::StrCat("Saved ", edit.event, " as \"", edit.to, "\"");
}

}  // namespace portent
