#include "motion/least_motion.h"

namespace sidle::detail {
namespace {

/// A contact with less than this that is new, squared, is a combination of the active ones.
constexpr double dependent = 1e-10;

double coupling(const LeastMotion::Demand& p, const LeastMotion::Demand& q) {
  const auto same = [](std::uint32_t a, std::uint32_t b) {
    return static_cast<int>(a == b && a != LeastMotion::given);
  };
  const int shared = same(p.a, q.a) + same(p.b, q.b) - same(p.a, q.b) - same(p.b, q.a);
  return shared == 0 ? 0 : shared * dot(p.normal, q.normal);
}

}  // namespace

bool LeastMotion::solve(std::span<const Demand> demands, std::span<Vec2> motions) {
  demands_ = demands;
  motions_ = motions;
  std::fill(motions.begin(), motions.end(), Vec2{});
  forces_.assign(demands.size(), 0);
  rows_.clear();
  factor_.clear();
  steps_left_ = 16 * demands.size() + 16;
  for (std::size_t demand = 0, met = 0; met < demands.size(); demand = (demand + 1) % demands.size()) {
    ++met;
    if (shortfall(demand) <= slack) continue;
    if (!satisfy(demand)) return false;
    met = 1;
  }
  return true;
}

double LeastMotion::shortfall(std::size_t demand) const {
  const auto& [a, b, normal, least] = demands_[demand];
  return least - dot(normal, (a == given ? Vec2{} : motions_[a]) - (b == given ? Vec2{} : motions_[b]));
}

void LeastMotion::apply(std::size_t demand, double force) {
  const Demand& d = demands_[demand];
  forces_[demand] += force;
  if (d.a != given) motions_[d.a] += d.normal * force;
  if (d.b != given) motions_[d.b] -= d.normal * force;
}

/// Raises the demand's force until it is met, letting go of each contact whose own force falls to zero.
bool LeastMotion::satisfy(std::size_t demand) {
  for (; steps_left_ > 0; --steps_left_) {
    const double remainder = project(demand);
    back_substitute();
    double step = remainder > dependent ? shortfall(demand) / remainder : infinity;
    std::size_t slackening = rows_.size();
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      if (response_[i] <= dependent || forces_[rows_[i].demand] / response_[i] >= step) continue;
      step = forces_[rows_[i].demand] / response_[i];
      slackening = i;
    }
    if (step == infinity) {
      forces_.assign(forces_.size(), 0);
      forces_[demand] = 1;
      for (std::size_t i = 0; i < rows_.size(); ++i) forces_[rows_[i].demand] = std::max(0.0, -response_[i]);
      return false;
    }
    apply(demand, step);
    for (std::size_t i = 0; i < rows_.size(); ++i) apply(rows_[i].demand, -step * response_[i]);
    if (slackening == rows_.size()) {
      activate(demand, remainder);
      --steps_left_;
      return true;
    }
    deactivate(slackening);
  }
  return false;
}

/// Fills `column_` by forward substitution, and returns the square of what the active contacts leave over.
double LeastMotion::project(std::size_t demand) {
  const Demand& mine = demands_[demand];
  double remainder = coupling(mine, mine);
  column_.resize(rows_.size());
  column_first_ = rows_.size();
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const Row& row = rows_[i];
    double value = coupling(mine, demands_[row.demand]);
    for (std::size_t j = std::max(row.first, column_first_); j < i; ++j) value -= factor(row, j) * column_[j];
    column_[i] = value == 0 ? 0 : value / factor(row, i);
    if (value != 0) column_first_ = std::min(column_first_, i);
    remainder -= column_[i] * column_[i];
  }
  return remainder;
}

void LeastMotion::back_substitute() {
  response_ = column_;
  for (std::size_t i = rows_.size(); i-- > 0;) {
    const Row& row = rows_[i];
    response_[i] /= factor(row, i);
    for (std::size_t j = row.first; j < i; ++j) response_[j] -= factor(row, j) * response_[i];
  }
}

void LeastMotion::activate(std::size_t demand, double remainder) {
  rows_.push_back({demand, column_first_, factor_.size()});
  factor_.insert(factor_.end(), column_.begin() + static_cast<std::ptrdiff_t>(column_first_), column_.end());
  factor_.push_back(square_root(std::max(remainder, dependent)));
}

void LeastMotion::deactivate(std::size_t row) {
  forces_[rows_[row].demand] = 0;
  later_.clear();
  for (std::size_t i = row + 1; i < rows_.size(); ++i) later_.push_back(rows_[i].demand);
  factor_.resize(rows_[row].offset);
  rows_.resize(row);
  for (const std::size_t demand : later_) activate(demand, project(demand));
}

}  // namespace sidle::detail
