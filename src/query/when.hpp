#pragma once

#include "store/study.hpp"

namespace portent {

/// `portent when`: a row for each happening, with `time`, its leading `text`, its number of `posts` and the `link`.
/// With `near`, also those that almost counted, and a last column, `standing`, that tells them apart.
Frame when_table(const Study& study, std::string_view event, bool near);

}  // namespace portent
