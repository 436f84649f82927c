#pragma once

#include <string>
#include <string_view>

#include "tables/xml.hpp"

namespace portent {

/// Whether a text that is not declared as HTML is plainly that. "Apple <AAPL.O> rises" is not.
bool looks_like_html(std::string_view text);

/// What a browser would show, with a line for each paragraph.
std::string shown_text(XmlNode markup);
std::string html_to_text(std::string_view html);

}  // namespace portent
