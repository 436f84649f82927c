#pragma once

#include <algorithm>
#include <vector>

#include "core/ids.hpp"
#include "extract/reading.hpp"
#include "ontology/nouns.hpp"

namespace portent {

/// A name in a post: tokens [first, last], without titles.
struct NameSpan {
  std::size_t first;
  std::size_t last;
  std::size_t end;  ///< One past the last token, with any "Inc" or "Ltd".
  NameKind kind;
  bool quoted = false;
  const Noun* role = nullptr;  ///< What the post calls it: the "novelist" of "Novelist X" or "X, a novelist,".
  ClassId role_class = 0;
};

/// A post as read, with what the phrases of its clauses share.
struct ScannedPost {
  Reading reading;
  std::string lower;  ///< The text in lower case, byte for byte.
  std::vector<NameSpan> names;

  std::size_t size() const { return reading.tokens.size(); }
  Tag tag(std::size_t index) const { return index < size() ? reading.tokens[index].tag : Tag::Punctuation; }
  /// In lower case. Empty outside the post, so that neighbours can be asked for without a check.
  std::string_view words(std::size_t first, std::size_t last) const {
    if (first > last || last >= size()) return {};
    const std::size_t begin = reading.tokens[first].begin;
    return std::string_view(lower).substr(begin, reading.tokens[last].end - begin);
  }
  std::string_view word(std::size_t index) const { return words(index, index); }
  const NameSpan* name_at(std::size_t index) const {
    const auto found = std::ranges::upper_bound(names, index, {}, &NameSpan::end);
    return found != names.end() && found->first <= index ? &*found : nullptr;
  }
};

}  // namespace portent
