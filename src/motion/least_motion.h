// The least motions, in the sum of their squares, that satisfy a set of contacts.
//
// It is the dual active-set method of Goldfarb and Idnani (1983). Contacts are taken in the order given
// and the Cholesky factor keeps only its skyline, so a chain needs no dense matrix.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/vectors.h"

namespace sidle::detail {

class LeastMotion {
 public:
  /// Stands for a body whose motion is given, and so is part of `least`.
  static constexpr std::uint32_t given = 0xffffffff;
  /// A contact may be short by this much.
  static constexpr double slack = 1e-11;

  /// Asks that `dot(normal, motion[a] - motion[b]) >= least`.
  struct Demand {
    std::uint32_t a;
    std::uint32_t b;
    Vec2 normal;
    double least;
  };

  /// Returns false if no motions will do.
  bool solve(std::span<const Demand> demands, std::span<Vec2> motions);

  /// For each demand, how hard it presses. After a failure, the demands that contradict each other have
  /// forces that cancel on every body.
  [[nodiscard]] std::span<const double> forces() const { return forces_; }

 private:
  struct Row {
    std::size_t demand;
    std::size_t first;  ///< The first column that is not zero.
    std::size_t offset;
  };

  bool satisfy(std::size_t demand);
  [[nodiscard]] double shortfall(std::size_t demand) const;
  void apply(std::size_t demand, double force);
  double project(std::size_t demand);
  void back_substitute();
  void activate(std::size_t demand, double remainder);
  void deactivate(std::size_t row);
  [[nodiscard]] double factor(const Row& row, std::size_t column) const {
    return factor_[row.offset + column - row.first];
  }

  std::span<const Demand> demands_;
  std::span<Vec2> motions_;
  std::vector<double> forces_;
  std::vector<Row> rows_;
  std::vector<double> factor_;
  std::vector<double> column_;  ///< The new row of the factor.
  std::size_t column_first_ = 0;
  std::vector<double> response_;  ///< How the active forces fall as the new one rises.
  std::vector<std::size_t> later_;
  std::size_t steps_left_ = 0;
};

}  // namespace sidle::detail
