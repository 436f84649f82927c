#pragma once

namespace portent {

/// The regularised incomplete beta function, for positive `a` and `b`. It is 0 below x = 0, and 1 above x = 1.
double incomplete_beta(double a, double b, double x);

/// The x at which that is `chance`.
double inverse_beta(double a, double b, double chance);

}  // namespace portent
