#pragma once

#include <vector>

#include "core/lists.hpp"

namespace portent {

/// The q-values of tests that come in families of variants, parallel to `p_values.values`. A family is one discovery
/// however many of its members stand out: Benjamini and Hochberg's step-up within each, and then across their best.
std::vector<double> family_q_values(const Lists<double>& p_values);

}  // namespace portent
