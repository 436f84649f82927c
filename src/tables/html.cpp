#include "tables/html.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include <algorithm>

#include "core/word_table.hpp"

namespace portent {
namespace {

void append_shown(XmlNode node, std::string& text) {
  static const WordTable elements("io/html.tsv");
  if (node.is_text()) text += node.text();
  if (std::ranges::count(elements["unseen"], node.name()) > 0) return;
  const auto break_line = [&] {
    if (std::ranges::count(elements["block"], node.name()) > 0 && !text.ends_with('\n')) text += '\n';
  };
  break_line();
  for (const XmlNode child : node.children()) append_shown(child, text);
  break_line();
}

}  // namespace

bool looks_like_html(std::string_view text) {
  if (!absl::StrContains(text, '<') || !absl::StrContains(text, '>')) return false;
  return text.starts_with("<p>") || absl::StrContains(text, "</") || absl::StrContains(text, "<br") ||
         absl::StrContains(text, "<img ");
}

std::string shown_text(XmlNode markup) {
  std::string text;
  append_shown(markup, text);
  absl::StripAsciiWhitespace(&text);
  return text;
}

std::string html_to_text(std::string_view html) {
  std::string text;
  visit_html(html, [&](XmlNode root) { text = shown_text(root); });
  return text;
}

}  // namespace portent
