#include "chance/beta.hpp"

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/tools/roots.hpp>

namespace portent {

double incomplete_beta(double a, double b, double x) {
  // Boost would otherwise work in long double, which is several times slower.
  using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  return boost::math::ibeta(a, b, std::clamp(x, 0.0, 1.0), InDouble());
}

double inverse_beta(double a, double b, double chance) {
  const auto [low, high] = boost::math::tools::bisect([&](double x) { return incomplete_beta(a, b, x) - chance; }, 0.0,
                                                      1.0, boost::math::tools::eps_tolerance<double>(40));
  return (low + high) / 2;
}

}  // namespace portent
