#pragma once

#include "files/bytes.hpp"
#include "tables/table.hpp"

namespace portent {

bool declares_encoding(std::string_view xml);

/// RSS or Atom, as the columns id, published, title, link and source. For content that is not UTF-8 and has no
/// byte-order mark, `encoding` overrules what the document declares.
Table read_feed(const Bytes& bytes, const std::string& encoding);

}  // namespace portent
