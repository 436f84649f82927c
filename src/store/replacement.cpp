#include "store/replacement.hpp"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_cat.h>

#include <algorithm>

#include "core/text.hpp"
#include "files/bytes.hpp"

namespace portent {
namespace {

namespace fs = std::filesystem;

/// "study.earlier" or "corrections.earlier.csv", with a number once that is taken.
fs::path free_name(const fs::path& stem, const std::string& extension) {
  for (int number = 1;; ++number) {
    fs::path name = absl::StrCat(stem.string(), ".earlier", number > 1 ? absl::StrCat("-", number) : "", extension);
    if (!fs::exists(fs::symlink_status(name))) return name;
  }
}

std::string summary_of(const Manifest& manifest) {
  const auto text = [](const TickLabel& label) {
    return std::visit([](const auto& value) { return absl::StrCat(value); }, label);
  };
  const IntakeCounts& counts = manifest.intake.counts;
  const std::vector<std::string>& sources = manifest.sources;
  return absl::StrCat("Replaced the study of ",
                      counts.posts > 0 ? counted(counts.posts, "post") : counted(counts.events, "event"), " from ",
                      text(manifest.first), " to ", text(manifest.last), ", made from ",
                      sources.size() == 1 ? sources[0] : counted(sources.size(), "input"), ".");
}

bool has_same_inputs(const Study& earlier, const Study& fresh) {
  const auto made = fs::last_write_time(earlier.folder() / study_file::kManifest);
  return std::ranges::all_of(earlier.manifest().intake.inputs, [&](const InputSummary& input) {
    std::error_code is_no_file;
    const bool is_unchanged = fs::last_write_time(input.name, is_no_file) <= made && !is_no_file;
    const auto is_same = [&](const InputSummary& other) {
      return other.rows == input.rows && (other.digest == input.digest || (is_unchanged && other.name == input.name));
    };
    return !input.left_out.empty() || std::ranges::any_of(fresh.manifest().intake.inputs, is_same);
  });
}

/// `visit` gets a key that is the same for all copies of a post.
void for_each_post(const Study& study, const std::function<void(PostKey)>& visit) {
  const ParquetFile file(study.folder() / study_file::kPosts);
  for (std::size_t first = 0, rows = file.rows(); first < rows; first += kLargeRowGroup) {
    const Frame posts = file.read(first, std::min(rows, first + kLargeRowGroup), {"time", "text"});
    const auto& texts = posts.get<Strings>("text");
    for (std::size_t row = 0; row < texts.size(); ++row) visit(post_key(time_at(posts, row), texts[row], ""));
  }
}

bool has_all_posts_of(const Study& earlier, const Study& fresh) {
  if (earlier.manifest().intake.counts.posts == 0) return false;
  absl::flat_hash_set<PostKey> missing;
  for_each_post(earlier, [&](PostKey key) { missing.insert(key); });
  for_each_post(fresh, [&](PostKey key) { missing.erase(key); });
  return missing.empty();
}

bool starts_with_file(const fs::path& file, const fs::path& start) {
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) && !fs::equivalent(file, start, ignored) &&
         read_stored_bytes(file).view.starts_with(read_stored_bytes(start).view);
}

/// The study's copy may be the only one left, or the user may have written it there.
void keep_settings(const Study& earlier, const fs::path& draft, std::vector<std::string>& kept) {
  const Options& settings = earlier.options();
  for (const auto& [name, original] :
       {std::pair(study_file::kCorrections, settings.corrections), std::pair(study_file::kKnowledge, settings.kb),
        std::pair(study_file::kModel, settings.model)}) {
    const fs::path file = earlier.folder() / name;
    if (!fs::exists(file) || starts_with_file(draft / name, file) || starts_with_file(original, file)) continue;
    const fs::path aside = free_name(earlier.folder() / file.stem(), file.extension()).filename();
    fs::copy_file(file, draft / aside);
    kept.push_back(
        absl::StrCat("This run did not use the study's ", name, ", which is kept in it as ", aside.string(), "."));
  }
}

}  // namespace

Options with_corrections_of(const fs::path& folder, Options settings) {
  const fs::path own = folder / study_file::kCorrections;
  if (settings.corrections.empty() && is_study_file(own) && fs::exists(own)) settings.corrections = own;
  return settings;
}

Replacement replace_study(DraftFolder& draft, const Study& fresh) {
  const fs::path& folder = draft.target();
  Replacement replacement;
  bool can_be_remade = true;
  if (fs::exists(folder / study_file::kManifest)) {
    try {
      const Study earlier(folder);
      replacement.summary = summary_of(earlier.manifest());
      can_be_remade = has_same_inputs(earlier, fresh) || has_all_posts_of(earlier, fresh);
      if (can_be_remade) keep_settings(earlier, draft.path(), replacement.kept);
    } catch (const Error&) {
      replacement.summary = "Replaced a study that is damaged, or from a newer Portent.";
      can_be_remade = false;
    }
  }
  if (std::error_code ignored; fs::equivalent(fresh.options().corrections, folder / study_file::kCorrections, ignored))
    replacement.kept.emplace_back("The study's corrections.csv was applied. To run without it, move it away.");
  const fs::path keep_as = can_be_remade ? fs::path() : free_name(folder, "");
  if (!can_be_remade) {
    replacement.kept.push_back(
        absl::StrCat("The earlier study cannot be made again from these inputs, so it is kept beside this one as ",
                     keep_as.filename().string(), ". Delete it when you no longer need it."));
  }
  draft.commit(keep_as);
  return replacement;
}

}  // namespace portent
