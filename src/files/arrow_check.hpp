#pragma once

#include <arrow/result.h>

#include <string>

#include "core/error.hpp"

namespace portent {

/// Turns Arrow's failures into errors about the file `name`.
inline void check(const arrow::Status& status, const std::string& name) {
  if (!status.ok()) throw Error(name + ": " + status.message());
}

template <class T>
T check(arrow::Result<T> result, const std::string& name) {
  check(result.status(), name);
  return std::move(result).ValueUnsafe();
}

}  // namespace portent
