// A world, with the oracle's copy of what is in it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "properties/samples.h"

namespace sidle::properties {

struct Item {
  Body body{};
  BodyDef def{};  ///< As it was added.
  Sample sample{};
  double reach = infinity;  ///< No part of it is further than this from its origin along x or y.
};

enum class Ground { bounds, tiles, exact_walkmap, smooth_walkmap };

class Scene {
 public:
  /// An open plane.
  Scene() = default;
  /// An enclosed room of 192 by 128, with random walls if its ground is terrain.
  Scene(Ground ground, Vec2 corner, Random& random);

  Item add(const Sample& sample, BodyDef def);
  /// Adds the body at a free place, if one is found.
  std::optional<Item> add_somewhere(const Sample& sample, BodyDef def, Numbers numbers, Random& random);
  /// A place in the room. On the lattice it may touch what is there; else it is clear of it.
  [[nodiscard]] std::optional<Vec2> free_place(const Figure& figure, Numbers numbers, Random& random,
                                               Body except = {}) const;

  [[nodiscard]] Figure figure(const Item& item) const {
    return placed(item.sample.figure, world.position(item.body));
  }
  /// All that is solid from every side, where it now stands, but for one body.
  [[nodiscard]] Figure solids(Body except = {}) const;
  /// The gap between a body and all else that is solid, or 4 if it is more.
  [[nodiscard]] double clearance(const Item& item) const;
  /// Whether a body, going straight between two positions, keeps this gap to all that blocks it. The others
  /// stand at `at`.
  [[nodiscard]] bool keeps_gap(const Item& item, Vec2 from, Vec2 to, const std::vector<Vec2>& at,
                               double least) const;
  /// The same for one position, which must also be clear of wherever the library's walls may be.
  [[nodiscard]] bool has_room(const Item& item, Vec2 place, const std::vector<Vec2>& at, double least) const;
  [[nodiscard]] std::vector<Vec2> positions() const;
  void read_positions(std::vector<Vec2>& out) const;

  /// For a failure message, much as in a scene file: the bodies at these positions, or where they stand.
  [[nodiscard]] std::string json(const std::vector<Vec2>& at) const;
  [[nodiscard]] std::string json() const { return json(positions()); }

  World world;
  std::vector<Item> items;  ///< In the order added. The ground comes first.
  Rect room{};
  /// How far the library's walls may stand out from the oracle's, which are a walkmap's bare pixels.
  double slack = 0;

 private:
  void add_terrain(Ground ground, Random& random);
};

struct Furnishing {
  Forms forms = all_forms;
  Numbers numbers = Numbers::any;
  int count = 16;
  double smallest = 10;
  double largest = 26;
  double fixed_share = 0.2;
  bool may_overlap = false;
};

/// Adds fixed bodies, and movers of strengths from 0 to 5.
void furnish(Scene& scene, const Furnishing& furnishing, Random& random);

/// Mostly the origin, and sometimes nearly as far from it as coordinates go.
inline Vec2 any_corner(Random& random) { return random.chance(0.2) ? Vec2{1'000'000, -1'000'000} : Vec2{}; }

}  // namespace sidle::properties
