#include "navigation/landmarks.h"

#include "navigation/heap.h"

namespace sidle::detail {

/// Each island gets landmarks of its own, each as far as can be from those before.
class Landmarks::Survey {
 public:
  Survey(const Ground& ground, const Sightlines& sightlines, std::span<const Id> islands)
      : ground_(ground), sightlines_(sightlines) {
    std::vector<Id> numbers(islands.size(), no_id);
    for (Id vertex = 0; vertex < ground.triangles().vertex_count(); ++vertex) {
      if (!ground.bend(vertex).exists()) continue;
      Id& island = numbers[islands[Triangulation::triangle_of(ground.free_edge_at(ground.spot_of(vertex)))]];
      if (island == no_id) island = island_count_++;
      sightlines.find_anew(ground, vertex, scratch_, [&](std::span<const Id> others) {
        for (const Id other : others) others_.push_back({way(vertex, other), other});
      });
      corners_.push_back({vertex, island, point(vertex).x + point(vertex).y, others_.size()});
    }
  }

  void fill(Landmarks& made) {
    made.rows_.resize(ground_.triangles().vertex_count());
    made.is_landmark_.resize(made.rows_.size());
    std::vector<std::array<float, 4>> latest(corners_.size());
    for (std::size_t landmark = 0; landmark < count; ++landmark) {
      const std::vector<Id> sources = most_remote();
      for (const Id vertex : sources) made.is_landmark_[vertex] = true;
      measure_from(sources);
      for (std::size_t i = 0; i < corners_.size(); ++i) {
        Corner& corner = corners_[i];
        const double distance =
            labels_[corner.vertex].distance < infinity ? labels_[corner.vertex].distance : 0;
        corner.remoteness = landmark == 0 ? distance : std::min(corner.remoteness, distance);
        made.slack_ = std::max(made.slack_, distance * rounding);
        std::array<float, 4>& four = latest[i];
        four[landmark % 4] = static_cast<float>(distance);
        if (landmark % 4 == 3)
          made.rows_[corner.vertex].to[landmark / 4] = {four[0], four[1], four[2], four[3]};
      }
    }
  }

 private:
  struct Corner {
    Id vertex;
    Id island;
    double remoteness;
    std::size_t others_end;
  };
  struct Other {
    float way;
    Id vertex;
  };
  struct Label {
    double distance = infinity;
    Id from = no_id;
    Hand hand = Hand::left;
    bool closed = false;
  };

  [[nodiscard]] Vec2 point(Id vertex) const { return ground_.triangles().point(vertex); }
  [[nodiscard]] float way(Id from, Id to) const {
    return static_cast<float>(length(point(to) - point(from)));
  }

  [[nodiscard]] std::vector<Id> most_remote() const {
    std::vector<Id> vertices(island_count_);
    std::vector<double> most(island_count_, -infinity);
    for (const Corner& corner : corners_) {
      if (corner.remoteness <= most[corner.island]) continue;
      most[corner.island] = corner.remoteness;
      vertices[corner.island] = corner.vertex;
    }
    return vertices;
  }

  void measure_from(std::span<const Id> sources) {
    labels_.assign(ground_.triangles().vertex_count(), {});
    std::vector<Other> in_sight;
    for (const Id source : sources) {
      labels_[source].distance = 0;
      scratch_.gaze.look_round(ground_, ground_.spot_of(source));
      for (const Link link : scratch_.gaze.links())
        reach(source, link, length(point(link.corner()) - point(source)));
      for (const Id other : scratch_.gaze.others()) in_sight.push_back({way(source, other), other});
    }
    while (!heap_.empty()) settle(heap_.pop());

    // A shortest way turns only where its lines touch, but its last line need not.
    const auto go_on = [&](double before, const Other& other) {
      double& distance = labels_[other.vertex].distance;
      distance = std::min(before + other.way, distance);
    };
    for (const Other& other : in_sight) go_on(0, other);
    std::size_t next = 0;
    for (const Corner& corner : corners_) {
      const Label label = labels_[corner.vertex];
      for (; label.closed && next < corner.others_end; ++next) go_on(label.distance, others_[next]);
      next = corner.others_end;
    }
  }

  void reach(Id from, Link to, double distance) {
    Label& label = labels_[to.corner()];
    if (distance >= label.distance) return;
    label = {distance, from, to.hand()};
    heap_.push(distance, to.corner());
  }

  SIDLE_FLATTEN void settle(Id corner) {
    if (std::exchange(labels_[corner].closed, true)) return;
    const auto [distance, from, hand, closed] = labels_[corner];
    const Vec2 here = point(corner);
    const Vec2 heading = here - point(from);
    for (const Link link : sightlines_.from(ground_, {corner, hand}, scratch_)) {
      const Vec2 onward = point(link.corner()) - here;
      if (!is_taut(heading, onward, hand)) break;
      reach(corner, link, distance + length(onward));
    }
  }

  const Ground& ground_;
  const Sightlines& sightlines_;
  Sightlines::Scratch scratch_;
  Id island_count_ = 0;
  std::vector<Corner> corners_;
  std::vector<Other> others_;  ///< That each corner sees on its ways, and that a path could not turn at.
  std::vector<Label> labels_;
  Heap heap_;
};

Landmarks::Landmarks(const Ground& ground, const Sightlines& sightlines, std::span<const Id> islands) {
  Survey(ground, sightlines, islands).fill(*this);
}

Landmarks::Distances Landmarks::of(const Ground& ground, Vec2 point, const Gaze& gaze) const {
  Distances distances;
  distances.to.fill(Floats(std::numeric_limits<float>::max()));
  const auto go_by = [&](Id corner) {
    const Floats way(static_cast<float>(length(ground.triangles().point(corner) - point)));
    for (std::size_t i = 0; i < distances.to.size(); ++i)
      distances.to[i] = lowest(distances.to[i], rows_[corner].to[i] + way);
  };
  for (const Link link : gaze.links()) go_by(link.corner());
  for (const Id corner : gaze.others()) {
    if (is_landmark_[corner]) go_by(corner);
  }
  return distances;
}

}  // namespace sidle::detail
