#pragma once

#include <stdexcept>

namespace portent {

/// Bad input or a failure. The message is for the user: it names the file, the line and the remedy.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A wrong call: an option that is missing, out of range or at odds with another.
struct UsageError : Error {
  using Error::Error;
};

/// The user asked to stop.
struct Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error("interrupted") {}
};

}  // namespace portent
