#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "store/post.hpp"

namespace portent {

/// A user's correction of one event. It names posts by key and days by date, so it holds in every run.
struct Edit {
  enum class Action : std::uint8_t { Strike, Add, Move, Name };

  int number = 0;
  Action action = Action::Strike;
  std::string event;  ///< Its name; for Action::Name, the words that give it.
  std::string day;    ///< That is struck, added or moved. Empty where the edit is of a post.
  std::string to;     ///< The day that it moves to, or the name.
  Post post;          ///< Only its key, time and text.
};

constexpr std::array<std::string_view, 4> kEditActions{"strike", "add", "move", "name"};

/// In the order in which they were made. A folder without the file has none.
std::vector<Edit> read_edits(const std::filesystem::path& folder);

/// Lets `change` alter the list, numbers what it added, and stores it, with no other writer in between.
void change_edits(const std::filesystem::path& folder, const std::function<void(std::vector<Edit>&)>& change);

/// "Struck out the post "…" from a coup".
std::string edit_words(const Edit& edit);

}  // namespace portent
