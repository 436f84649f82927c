#include "rank/granger.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "chance/beta.hpp"

namespace portent {
namespace {

/// Sums of squares below this are rounding. Those of 0/1 series are seldom under 1.
constexpr double kNothing = 1e-7;

/// The products of the regression's columns, over its rows `lags` … `length` − 1. The columns are the constant, the
/// effect's lags, the cause's lags and the effect; only the upper triangle is kept.
class Products {
 public:
  Products(std::span<const Tick> cause, std::span<const Tick> effect, std::int64_t length, std::int64_t lags)
      : length_(length), lags_(lags), size_(2 * lags + 2), cells_(size_ * size_) {
    at(0, 0) = static_cast<double>(length - lags);
    const Series x{cause, 1, lags};
    const Series y{effect, 0, 0};
    for (const Series& series : {x, y}) {
      for (std::int64_t lag = series.least_lag; lag <= lags; ++lag) {
        at(0, column(series, lag)) = static_cast<double>(std::ranges::lower_bound(series.ticks, length - lag) -
                                                         std::ranges::lower_bound(series.ticks, lags - lag));
      }
    }
    add(x, x);
    add(y, y);
    add(x, y);
  }

  /// Regresses the columns after `pivot` on it. False if it adds nothing to those before.
  bool sweep(std::int64_t pivot) {
    const double* source = &at(pivot, 0);
    if (source[pivot] < kNothing) return false;
    const double inverse = 1 / source[pivot];
    for (std::int64_t row = pivot + 1; row < size_; ++row) {
      const double factor = source[row] * inverse;
      double* target = &at(row, 0);
      for (std::int64_t column = row; column < size_; ++column) target[column] -= factor * source[column];
    }
    return true;
  }

  double unexplained() const { return cells_.back(); }

 private:
  struct Series {
    std::span<const Tick> ticks;
    std::int64_t least_lag;
    std::int64_t offset;
  };

  double& at(std::int64_t row, std::int64_t column) { return cells_[row * size_ + column]; }
  std::int64_t column(const Series& series, std::int64_t lag) const {
    return lag == 0 ? size_ - 1 : series.offset + lag;
  }

  /// Occurrences s of u and t of v meet in the row r where r − s and r − t are both lags. Away from the series' ends
  /// that depends on t − s alone, so such pairs are counted first and spread over the cells once.
  void add(const Series& u, const Series& v) {
    const bool same = &u == &v;
    const auto meet = [&](Tick s, Tick t, Tick first_row, Tick last_row, double count) {
      for (Tick row = std::max({first_row, s + u.least_lag, t + v.least_lag});
           row <= std::min(last_row, std::min(s, t) + lags_); ++row) {
        const std::int64_t i = column(u, row - s);
        const std::int64_t j = column(v, row - t);
        at(std::min(i, j), std::max(i, j)) += count;
      }
    };
    std::array<std::uint32_t, 2 * kMostLags + 1> inner{};
    auto near = v.ticks.begin();
    for (const Tick s : u.ticks) {
      while (near != v.ticks.end() && *near < (same ? s : s - lags_)) ++near;
      const bool is_inner = s >= lags_ && s + lags_ < length_;
      for (auto t = near; t != v.ticks.end() && *t <= s + lags_; ++t) {
        if (is_inner) {
          ++inner[*t - s + lags_];
        } else {
          meet(s, *t, lags_, length_ - 1, 1);
        }
      }
    }
    for (std::int64_t gap = -lags_; gap <= lags_; ++gap) {
      if (inner[gap + lags_] > 0) meet(0, gap, 0, lags_, inner[gap + lags_]);
    }
  }

  std::int64_t length_;
  std::int64_t lags_;
  std::int64_t size_;
  std::vector<double> cells_;
};

std::vector<Tick> pooled(std::span<const Tick> ticks, Tick first, std::int64_t pool) {
  std::vector<Tick> result;
  result.reserve(ticks.size());
  for (const Tick tick : ticks) {
    const Tick place = pool == 1 ? tick - first : (tick - first) / pool;
    if (result.empty() || result.back() != place) result.push_back(place);
  }
  return result;
}

}  // namespace

double granger(std::span<const Tick> cause, std::span<const Tick> effect, Tick first, Tick last, std::int64_t lags) {
  const std::int64_t pool = (lags + kMostLags - 1) / kMostLags;
  const std::int64_t length = (last - first) / pool + 1;
  lags = (lags + pool - 1) / pool;
  if (length <= lags) return 0;
  Products products(pooled(cause, first, pool), pooled(effect, first, pool), length, lags);
  std::int64_t freedom = length - lags;
  for (std::int64_t column = 0; column <= lags; ++column) freedom -= products.sweep(column) ? 1 : 0;
  const double restricted = products.unexplained();
  std::int64_t tested = 0;
  for (std::int64_t column = lags + 1; column <= 2 * lags; ++column) tested += products.sweep(column) ? 1 : 0;
  freedom -= tested;
  if (tested == 0 || freedom < 1 || restricted < kNothing) return 0;
  return incomplete_beta(static_cast<double>(tested) / 2, static_cast<double>(freedom) / 2,
                         1 - products.unexplained() / restricted);
}

}  // namespace portent
