// Answers one path query on a mesh that it does not change. Each thread has its own.
#pragma once

#include "navigation/route.h"
#include "navigation/search.h"
#include "navigation/shore.h"

namespace sidle::detail {

class alignas(128) Planner {  // So that two never share a cache line.
 public:
  /// What the mesh must be given before the query is tried again.
  enum class Need : std::uint8_t { nothing, islands, guests };

  Need plan(const Space& space, const Mesh& mesh, const Trip& trip, Path& out);

  /// Plans trips of one shape to one position with one search. A trip that it cannot answer that way, as a
  /// movable obstacle or no way at all has a bearing on it, gets the status `none`.
  void plan_together(const Space& space, const Mesh& mesh, std::span<const Trip> trips, std::span<Path> out);

  /// The movable obstacles that the last try ran into.
  [[nodiscard]] std::span<const Index> movers() const { return overlay_.bodies(); }
  /// The first of them on a way that the mesh alone left complete.
  [[nodiscard]] Index blocker() const { return blocker_; }

 private:
  enum class Result : std::uint8_t { found, no_way, crowded };

  [[nodiscard]] Obstacles obstacles() const {
    return {*space_, trip_->body, goal_is_movable_ ? trip_->goal : no_body};
  }
  [[nodiscard]] Aim aim() const;
  void begin(const Space& space, const Mesh& mesh, const Trip& trip);
  [[nodiscard]] std::optional<Hit> first_wall_on(const Cast& leg) const;
  bool find_starts();
  bool find_free_spots(Vec2 point, double most, std::vector<Spot>& out);
  [[nodiscard]] bool is_on_start_island(Id edge) const;
  void find_ends(const Aim& aim);
  void restart_search();
  Result search_to_ends();
  Result search_into(const Aim& aim);
  std::optional<Result> check_against_movers(bool is_complete);
  [[nodiscard]] bool is_covered(std::span<const Spot> spots) const;
  [[nodiscard]] bool ends_at_goal() const;
  void write_path(const Aim& aim, bool is_in_aim, Path& out) const;

  const Space* space_ = nullptr;
  const Mesh* mesh_ = nullptr;
  const Trip* trip_ = nullptr;
  bool goal_is_movable_ = false;
  Vec2 outside_;  ///< The start, once it is out of every solid.
  Index blocker_ = no_body;
  std::vector<Spot> starts_;
  std::vector<Spot> ends_;
  std::vector<Search::Turn> turns_;
  std::vector<Vec2> points_;
  Search search_;
  Overlay overlay_;
  Shore shore_;
  Escape escape_;
};

}  // namespace sidle::detail
