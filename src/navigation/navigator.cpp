#include "navigation/navigator.h"

namespace sidle::detail {

void Navigator::find(const Trip& trip, Path& out, Hindrance* hindrance) {
  ++searches_;
  answer(trip, out, hindrance);
}

void Navigator::answer(const Trip& trip, Path& out, Hindrance* hindrance) {
  Mesh& mesh = *meshes_.mesh_for(trip.body);
  Planner& planner = planners_.front();
  if (hindrance != nullptr) *hindrance = {};
  for (double margin = 0;;) {
    const Planner::Need need = planner.plan(space_, mesh, trip, out);
    if (hindrance != nullptr && hindrance->blocker == no_body) hindrance->blocker = planner.blocker();
    if (need == Planner::Need::nothing) break;
    if (need == Planner::Need::islands) {
      mesh.find_islands();
      continue;
    }
    invite_guests(mesh, trip, margin, hindrance);
    margin = 2 * margin + max_norm(size(space_[planner.movers().front()].shape.bounds()));
  }
  if (hindrance != nullptr)
    hindrance->movers.insert(hindrance->movers.end(), planner.movers().begin(), planner.movers().end());
  mesh.drop_guests();
}

/// Those near them come too, and from further each time, so that a crowd takes few rounds.
void Navigator::invite_guests(Mesh& mesh, const Trip& trip, double margin, Hindrance* hindrance) {
  const Obstacles obstacles{space_, trip.body, trip.goal};
  const double width = max_norm(size(obstacles.shape().bounds())) * 1.05 + overlap_depth;
  for (const Index mover : planners_.front().movers()) {
    space_.for_each_body(padded(space_[mover].bounds(), width + margin), [&](Index body) {
      if (mesh.holds(body) || !obstacles(body)) return;
      mesh.add_guest(body);
      if (hindrance != nullptr) hindrance->movers.push_back(body);
    });
  }
  mesh.update();
}

void Navigator::find_all(std::span<const Trip> trips, std::span<Path> out, const Threads& threads) {
  std::vector<std::uint8_t> answered(trips.size());
  if (threads.count > 1 && trips.size() > 1) {
    // Threads only read the meshes. The few queries that must change one are answered afterwards.
    constexpr std::size_t enough_for_islands = 16;
    std::vector<std::shared_ptr<Mesh>> meshes;
    for (const Trip& trip : trips) {
      meshes.push_back(meshes_.mesh_for(trip.body));
      if (trips.size() >= enough_for_islands) meshes.back()->find_islands();
    }
    if (planners_.size() < threads.count) planners_.resize(threads.count);
    std::atomic<std::size_t> next = 0;
    threads.run([&](std::size_t thread) {
      for (std::size_t i = 0; thread < threads.count && (i = next++) < trips.size();) {
        answered[i] = static_cast<std::uint8_t>(
            planners_[thread].plan(space_, *meshes[i], trips[i], out[i]) == Planner::Need::nothing);
      }
    });
  }
  for (std::size_t i = 0; i < trips.size(); ++i) {
    if (answered[i] == 0) answer(trips[i], out[i], nullptr);
  }
  searches_ += trips.size();
}

void Navigator::find_together(std::span<const Trip> trips, std::span<Path> out) {
  ++searches_;
  Mesh& mesh = *meshes_.mesh_for(trips.front().body);
  mesh.find_islands();
  planners_.front().plan_together(space_, mesh, trips, out);
}

}  // namespace sidle::detail
