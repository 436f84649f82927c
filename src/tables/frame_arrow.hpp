#pragma once

#include <arrow/type_fwd.h>

#include "tables/frame.hpp"

namespace portent {

/// Takes over the frame's memory. Labels stay a dictionary only with `keep_labels`.
std::shared_ptr<arrow::RecordBatch> to_arrow(Frame frame, bool keep_labels);

/// The reverse, for tables that Portent wrote; a column of another type is an error about the file `name`.
Frame from_arrow(const arrow::Table& table, const std::string& name);

}  // namespace portent
