// Recording the calls that change a world.
#include <algorithm>
#include <map>

#include "world/recorder.h"
#include "world/scene_text.h"

namespace sidle::detail {

using namespace scene_text;

namespace {

/// What a move's filter has said of each pair, in the order said.
class Responses {
 public:
  void note(Body moving, Body other, Response response) {
    said_[{json(moving), json(other)}].push_back(response);
  }

  /// Whether it changed its mind about any pair.
  [[nodiscard]] bool varies() const {
    return std::any_of(said_.begin(), said_.end(), [](auto& pair) { return essential(pair.second) > 1; });
  }

  [[nodiscard]] std::string text() const {
    return list(said_, [](const auto& pair) {
      std::string item = "[" + pair.first.first + ", " + pair.first.second;
      for (std::size_t i = 0; i < essential(pair.second); ++i) item.append(", ").append(json(pair.second[i]));
      return item + "]";
    });
  }

 private:
  /// A replay repeats the last.
  static std::size_t essential(const std::vector<Response>& responses) {
    std::size_t count = responses.size();
    while (count > 1 && responses[count - 2] == responses.back()) --count;
    return count;
  }

  std::map<std::pair<std::string, std::string>, std::vector<Response>> said_;
};

std::string joined_members(const std::string& first, const std::string& second) {
  return first.empty() || second.empty() ? first + second : first + ", " + second;
}

std::string walk_members(const Goal& goal, const WalkOptions& options) {
  return members({{"to", json(goal)}, {"speed", json(options.speed)}, {"reach", unless(options.reach, 0)}});
}

}  // namespace

Body Recorder::add(World& world, const BodyDef& def) {
  const Call call(*this, world);
  const Body body = world.add(def);
  const std::string keys = joined_members(shape_member(def.shape), changed_members(def, {}));
  script_.append(object({{"add", object({{"name", json(body)}}, keys)}}));
  return body;
}

void Recorder::remove(World& world, Body body) {
  const Call call(*this, world);
  world.remove(body);
  script_.append(object({{"remove", json(body)}}));
}

void Recorder::set_position(World& world, Body body, Vec2 position) {
  const Call call(*this, world);
  world.set_position(body, position);
  script_.append(object({{"set", json(body)}, {"at", json(position)}}));
}

void Recorder::teleport(World& world, Body body, Vec2 position) {
  const Call call(*this, world);
  world.teleport(body, position);
  script_.append(object({{"set", json(body)}, {"at", json(position)}, {"teleport", "true"}}));
}

void Recorder::set_shape(World& world, Body body, const Shape& shape) {
  const Call call(*this, world);
  world.set_shape(body, shape);
  script_.append(object({{"set", json(body)}}, shape_member(shape)));
}

void Recorder::redefine(World& world, Body body, const BodyDef& def) {
  const Call call(*this, world);
  BodyDef old = world.definition(body);
  world.redefine(body, def);
  old.layers =
      ~def.layers;  // Always write one key besides the position, or it would replay as `set_position`.
  const std::string shape = shape_member(def.shape);
  const std::string keys =
      joined_members(shape == shape_member(old.shape) ? "" : shape, changed_members(def, old));
  script_.append(object({{"set", json(body)}}, keys));
}

Body Recorder::write_terrain(const World& world, Body terrain) {
  const std::string keys = joined_members(changed_members(world.definition(terrain), {.kind = Kind::fixed}),
                                          terrain_members(*space_.terrain(terrain.index).cells().source()));
  script_.append(object({{"add_terrain", object({{"name", json(terrain)}}, keys)}}));
  return terrain;
}

Body Recorder::add_tile_grid(World& world, TileGridDef def) {
  const Call call(*this, world);
  return write_terrain(world, world.add_tile_grid(std::move(def)));
}

Body Recorder::add_walkmap(World& world, const WalkmapDef& def) {
  const Call call(*this, world);
  return write_terrain(world, world.add_walkmap(def));
}

void Recorder::set_cells(World& world, Body terrain, std::span<const Cell> cells, std::uint16_t value) {
  const Call call(*this, world);
  world.set_cells(terrain, cells, value);
  script_.append(object({{"cells", list(cells)}, {"terrain", json(terrain)}, {"value", json(value)}}));
}

Vec2 Recorder::move(World& world, Body body, Vec2 by, MoveReport* report, const MoveOptions& options) {
  const Call call(*this, world);
  Responses responses;
  MoveOptions watched{
      .response = options.response, .dry_run = options.dry_run, .drop_through = options.drop_through};
  if (options.filter) {
    watched.filter = [&](Body moving, Body other) {
      const Response response = options.filter(moving, other);
      responses.note(moving, other, response);
      return response;
    };
  }
  const Vec2 end = report != nullptr ? world.move(body, by, *report, watched) : world.move(body, by, watched);
  script_.append(object({{"move", json(body)},
                         {"by", json(by)},
                         {"response", unless(options.response, Response::slide)},
                         {"drop_through", unless(options.drop_through, false)},
                         {"filter", options.filter ? responses.text() : ""},
                         // A report has the filter asked more often, which only such a filter can tell.
                         {"report", report == nullptr && responses.varies() ? "false" : ""},
                         {"dry_run", unless(options.dry_run, false)},
                         {"expect", options.dry_run ? object({{"end", json(end)}}) : ""}}));
  return end;
}

bool Recorder::resolve(World& world, std::vector<Body>& stuck) {
  const Call call(*this, world);
  const bool all_free = world.resolve(stuck);
  script_.append(object({{"resolve", "true"}}));
  return all_free;
}

void Recorder::walk_to(World& world, Body body, const Goal& goal, const WalkOptions& options) {
  const Call call(*this, world);
  world.walk_to(body, goal, options);
  script_.append(object({{"walk", json(body)}}, walk_members(goal, options)));
}

void Recorder::walk_to(World& world, std::span<const Body> group, const Goal& goal,
                       const WalkOptions& options) {
  const Call call(*this, world);
  world.walk_to(group, goal, options);
  // A group of none takes a number like any other, but its goal has not been checked.
  script_.append(
      object({{"walk", list(group)}}, group.empty() ? walk_members({}, {}) : walk_members(goal, options)));
}

void Recorder::cancel_walk(World& world, Body body) {
  const Call call(*this, world);
  world.cancel_walk(body);
  script_.append(object({{"cancel", json(body)}}));
}

void Recorder::set_search_budget(World& world, std::uint64_t work) {
  const Call call(*this, world);
  world.set_search_budget(work);
  script_.append(object({{"search_budget", json(work)}}));
}

void Recorder::step(World& world, double dt, std::vector<SensorEvent>& events) {
  const Call call(*this, world);
  world.step(dt, events);
  script_.append(
      object({{"step", json(dt)}, {"expect", events.empty() ? "" : object({{"events", list(events)}})}}));
}

void Recorder::write_save(const Snapshot& snapshot) {
  script_.append(object({{"save", json(script_.new_slot(snapshot.image_))}}));
}

Snapshot Recorder::save(const World& world) {
  const Call call(*this, world);
  const Snapshot snapshot = world.save();
  write_save(snapshot);
  return snapshot;
}

void Recorder::restore(World& world, const Snapshot& snapshot) {
  const Call call(*this, world);
  world.restore(snapshot);
  if (const std::optional<std::size_t> slot = script_.slot_of(snapshot.image_)) {
    script_.append(object({{"restore", json(*slot)}}));
  } else {
    script_.append(object({{"snapshot", json(snapshot)}}));
    write_save(snapshot);
  }
}

std::uint64_t Recorder::hash(const World& world) {
  const Call call(*this, world);
  const std::uint64_t hash = world.hash();
  script_.append(object({{"hash", scene_text::quoted(hash_text(hash))}}));
  return hash;
}

}  // namespace sidle::detail
