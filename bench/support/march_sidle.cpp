#include <algorithm>

#include "support/march.h"

namespace bench {
namespace {

class SidleMarchers final : public Marchers {
 public:
  explicit SidleMarchers(const March& march) : march_(march) {
    march.map.add_to(world_);
    for (const Trip& trip : march.map.trips) {
      walkers_.push_back(world_.add({.shape = sidle::Circle{walker_radius}, .position = trip.from}));
    }
    world_.prepare(walkers_.front());
  }

  void give_orders() override {
    const std::vector<Trip>& trips = march_.map.trips;
    if (march_.is_group) {
      world_.walk_to(walkers_, trips.front().to, {.speed = walker_speed});
      return;
    }
    for (std::size_t i = 0; i < walkers_.size(); ++i)
      world_.walk_to(walkers_[i], trips[i].to, {.speed = walker_speed});
  }

  void step() override { world_.step(step_seconds); }

  [[nodiscard]] std::vector<Vec2> positions() const override {
    std::vector<Vec2> result;
    result.reserve(walkers_.size());
    for (const sidle::Body walker : walkers_) result.push_back(world_.position(walker));
    return result;
  }

  [[nodiscard]] double arrived() const override {
    const auto count = std::count_if(walkers_.begin(), walkers_.end(), [&](sidle::Body walker) {
      return world_.walk_status(walker).state == sidle::WalkState::arrived;
    });
    return static_cast<double>(count) / static_cast<double>(walkers_.size());
  }

 private:
  const March& march_;
  sidle::World world_;
  std::vector<sidle::Body> walkers_;
};

}  // namespace

std::unique_ptr<Marchers> march_in_sidle(const March& march) {
  return std::make_unique<SidleMarchers>(march);
}

}  // namespace bench
