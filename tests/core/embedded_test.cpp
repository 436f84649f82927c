#include "core/embedded.hpp"

#include <gtest/gtest.h>

TEST(Embedded, AnUnknownFileIsAProgrammingError) { EXPECT_THROW(portent::embedded("nothing"), std::logic_error); }
