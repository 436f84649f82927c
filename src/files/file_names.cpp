#include "files/file_names.hpp"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "core/word_table.hpp"

namespace portent {
namespace {

const WordTable& names() {
  static const WordTable table("io/files.tsv");
  return table;
}

}  // namespace

FileKind file_kind(std::string_view path) {
  const std::filesystem::path lower = absl::AsciiStrToLower(path);
  for (const std::filesystem::path& step : lower) {
    const std::string& part = step.native();
    const bool is_hidden = part.starts_with('.') && part != "." && part != "..";
    if (is_hidden || part.starts_with("~$") || std::ranges::count(names()["litter"], part) > 0) return FileKind::Litter;
  }
  const std::string extension = format_extension(path);
  if (std::ranges::count(names()["table"], extension) > 0) return FileKind::Table;
  const std::string name = lower.filename();
  const auto starts_name = [&](std::string_view start) { return name.starts_with(start); };
  constexpr std::array kUnread{"document", "code", "media", "leftover"};
  const auto is_of_kind = [&](std::string_view kind) { return std::ranges::count(names()[kind], extension) > 0; };
  const bool is_document = name.ends_with('~') || std::ranges::any_of(kUnread, is_of_kind) ||
                           std::ranges::any_of(names()["document_name"], starts_name);
  return is_document ? FileKind::Document : FileKind::Unknown;
}

std::string format_extension(std::string_view path) {
  const std::filesystem::path name = absl::AsciiStrToLower(path);
  return (std::ranges::count(names()["packing"], name.extension().native()) > 0 ? name.stem() : name).extension();
}

}  // namespace portent
