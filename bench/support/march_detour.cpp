// DetourCrowd with avoidance and path optimisation on, sampling fewer velocities than it does by default.
// Its queue of path requests would take minutes of game time to serve a thousand, so each walker's
// corridor is found at once and handed to it.
#include <DetourCrowd.h>

#include <algorithm>
#include <cmath>

#include "support/detour.h"
#include "support/march.h"

namespace bench {
namespace {

/// DetourCrowd holds no more of a corridor, and plans again when a walker nears the end of it.
constexpr int longest_corridor = 255;

dtCrowdAgentParams walker_params() {
  dtCrowdAgentParams params{};
  params.radius = static_cast<float>(walker_radius);
  params.height = 2;
  params.maxSpeed = static_cast<float>(walker_speed);
  params.maxAcceleration = 4 * params.maxSpeed;
  params.collisionQueryRange = 12 * params.radius;
  params.pathOptimizationRange = 30 * params.radius;
  params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                       DT_CROWD_OPTIMIZE_TOPO;
  return params;
}

class DetourMarchers final : public Marchers {
 public:
  explicit DetourMarchers(const March& march) : march_(march), map_(march.map, walker_radius, 2) {
    const dtCrowdAgentParams params = walker_params();
    require(
        map_.is_built() && crowd_.init(static_cast<int>(march.map.trips.size()), params.radius, &map_.mesh()),
        "Detour cannot take " + march.map.name);
    dtObstacleAvoidanceParams avoidance = *crowd_.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 2;
    crowd_.setObstacleAvoidanceParams(0, &avoidance);
    for (const Trip& trip : march.map.trips)
      agents_.push_back(crowd_.getEditableAgent(crowd_.addAgent(to_detour(trip.from).data(), &params)));
  }

  void give_orders() override {
    for (std::size_t i = 0; i < agents_.size(); ++i) {
      const DetourMap::Corridor corridor =
          map_.find_corridor(march_.map.trips[i].from, march_.map.trips[i].to);
      if (corridor.polygons.empty()) continue;
      dtCrowdAgent& agent = *agents_[i];
      const int count = std::min(static_cast<int>(corridor.polygons.size()), longest_corridor);
      agent.corridor.setCorridor(corridor.to.data(), corridor.polygons.data(), count);
      agent.targetRef = corridor.polygons.back();
      std::copy(corridor.to.begin(), corridor.to.end(), agent.targetPos);
      agent.targetState = DT_CROWDAGENT_TARGET_VALID;
    }
  }

  void step() override { crowd_.update(static_cast<float>(step_seconds), nullptr); }

  [[nodiscard]] std::vector<Vec2> positions() const override {
    std::vector<Vec2> result;
    result.reserve(agents_.size());
    for (const dtCrowdAgent* agent : agents_) result.push_back(from_detour(agent->npos));
    return result;
  }

  /// DetourCrowd has no such state. A walker counts within two of its widths of its goal, and a member of
  /// a group within the radius of a quarter circle that the group would half fill.
  [[nodiscard]] double arrived() const override {
    const auto walkers = static_cast<double>(agents_.size());
    const double near = walker_radius * (march_.is_group ? std::sqrt(8 * walkers) : 4);
    double count = 0;
    for (std::size_t i = 0; i < agents_.size(); ++i) {
      const Vec2 left = march_.map.trips[i].to - from_detour(agents_[i]->npos);
      count += std::hypot(left.x, left.y) <= near ? 1 : 0;
    }
    return count / walkers;
  }

 private:
  const March& march_;
  DetourMap map_;
  dtCrowd crowd_;
  std::vector<dtCrowdAgent*> agents_;
};

}  // namespace

std::unique_ptr<Marchers> march_in_detour(const March& march) {
  return std::make_unique<DetourMarchers>(march);
}

}  // namespace bench
