// Chooses a walker's velocity among others. Each of a fan of velocities is scored by the progress that
// it gives up and by how soon it would run into someone, as people do (Moussaid, Helbing and Theraulaz,
// "How simple rules determine pedestrian behavior and crowd disasters", 2011).
//
// Walkers choose in turn, each seeing the choices before its own, so two never dodge the same way.
#pragma once

#include <array>
#include <optional>

#include "walking/order.h"

namespace sidle::detail {

class Steering {
 public:
  /// Notes the bodies near the walker that its path takes no account of.
  void look_round(const Space& space, const Orders& orders, Order& order, double dt);

  [[nodiscard]] bool is_alone() const { return count_ == 0; }
  [[nodiscard]] bool sees_walkers() const { return sees_walkers_; }
  /// How far ahead it looks.
  [[nodiscard]] double range() const { return range_; }

  /// Nothing if the way straight on is clear.
  [[nodiscard]] std::optional<Vec2> choose(const Order& order) const;

 private:
  static constexpr std::size_t most_neighbours = 7;

  struct Neighbour {
    Index body;
    Vec2 offset;  ///< Between the centres.
    Vec2 velocity{};
    Vec2 half_size{};   ///< Of both together, unless they are circles.
    double radius = 0;  ///< Of both together, if they are.
    Vec2 normal{};      ///< If their bounds overlap, the true one, and the true gap.
    double gap = 0;
    bool is_standing = true;
  };

  void describe(const Space& space, const Orders& orders, const Order& order, Neighbour& neighbour);
  [[nodiscard]] static double time_to_hit(const Neighbour& neighbour, Vec2 velocity);
  [[nodiscard]] double danger(Vec2 velocity, double enough) const;

  std::array<Neighbour, most_neighbours> neighbours_{};
  std::size_t count_ = 0;
  bool sees_walkers_ = false;
  bool is_queueing_ = false;  ///< All those ahead are going its way.
  Vec2 heading_;
  double range_ = 0;
  double horizon_ = 0;        ///< In seconds.
  double time_to_point_ = 0;  ///< After which it turns, or stops.
  bool stops_there_ = false;
};

}  // namespace sidle::detail
