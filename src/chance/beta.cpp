#include "chance/beta.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>

namespace portent {

double incomplete_beta(double a, double b, double x) {
  // Boost would otherwise work in long double, which is several times slower.
  using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  return boost::math::ibeta(a, b, std::clamp(x, 0.0, 1.0), InDouble());
}

}  // namespace portent
