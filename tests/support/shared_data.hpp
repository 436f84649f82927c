#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

/// Declares `data`, the folder of real data that PORTENT_DATA names, or skips the test.
#define REQUIRE_DATA(data)                                                               \
  if (std::getenv("PORTENT_DATA") == nullptr) GTEST_SKIP() << "PORTENT_DATA is not set"; \
  const std::filesystem::path data = std::getenv("PORTENT_DATA")
