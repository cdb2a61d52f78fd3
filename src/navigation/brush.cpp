#include "navigation/brush.h"

#include "geometry/minkowski.h"

namespace sidle::detail {
namespace {

/// Of the body's own size. It is just under the 2% promised, and makes a quarter circle four sides.
constexpr double body_bulge = 0.0197;
/// Of an arc's radius: what is allowed however small the body is.
constexpr double arc_bulge = 1.0 / 2048;
constexpr double least_angle = 1e-12;

/// The corners that lie furthest along a normal: the two ends of a face, or one corner twice.
struct Support {
  std::size_t back;
  std::size_t front;
};

Support support_of(std::span<const Corner> corners, Vec2 normal) {
  const std::size_t count = corners.size();
  std::size_t found = 0;
  for (std::size_t i = 0; i < count && count > 1; ++i) {
    const double sine = cross(normal, corners[i].normal);
    if (std::abs(sine) <= least_angle && dot(normal, corners[i].normal) > 0) return {i, (i + 1) % count};
    if (sine > 0 && cross(corners[(i + count - 1) % count].normal, normal) > 0) found = i;
  }
  return {found, found};
}

bool is_outer_turn(Vec2 in, Vec2 out) {
  return cross(in, out) > 0 || (cross(in, out) == 0 && dot(in, out) < 0);
}

}  // namespace

/// Draws one edge's line of segments.
class Brush::Pen {
 public:
  Pen(const Tip& tip, const Edge& edge, Vec2 at, Squeezes squeezes, std::vector<Segment>& out)
      : tip_(tip),
        edge_(edge),
        at_(at),
        squeezes_(squeezes),
        out_(out),
        radius_(tip.radius + edge.radius - tip.shrink),
        bulge_(std::max(tip.bulge, radius_ * arc_bulge)) {}

  void draw() {
    if (edge_.from == edge_.to) {
      draw_all_round();
      return;
    }
    const Vec2 along = edge_.to - edge_.from;
    const Vec2 normal = unit(right_of(along));
    const Support face = support_of(tip_.corners, normal);
    const bool starts_outer = is_outer_turn(edge_.before, along);
    const bool ends_outer = is_outer_turn(along, edge_.after);
    // At an inner corner the face stops short, where the next edge's begins, if the edge is long enough.
    const std::size_t last = cross(along, edge_.after) < 0 ? face.back : face.front;
    const Vec2 face_length = tip_.corners[face.front].point - tip_.corners[last].point;
    const std::size_t first =
        starts_outer || length_squared(face_length) > length_squared(along) ? face.back : face.front;

    anchor_ = to_lattice(edge_.from + at_);
    position_ = anchor_ + (starts_outer ? to_lattice(offset(first, normal)) : tip_.middle);
    line_to(offset(first, normal));
    anchor_ = to_lattice(edge_.to + at_);
    line_to(offset(last, normal));
    if (ends_outer) {
      const Vec2 next_normal = unit(right_of(edge_.after));
      draw_fan(last, normal, support_of(tip_.corners, next_normal).back, next_normal);
    } else {
      line_to(tip_.middle);
    }
  }

 private:
  [[nodiscard]] Vec2 offset(std::size_t corner, Vec2 normal) const {
    return tip_.corners[corner].point + normal * radius_;
  }

  void line_to(Vec2 offset) {
    const Vec2 point = anchor_ + to_lattice(offset);
    if (point != position_) out_.push_back({position_, point});
    position_ = point;
  }

  void draw_all_round() {
    const Vec2 normal{1, 0};
    const Support right = support_of(tip_.corners, normal);
    const Support left = support_of(tip_.corners, -normal);
    anchor_ = to_lattice(edge_.from + at_);
    position_ = anchor_ + to_lattice(offset(right.back, normal));
    line_to(offset(right.front, normal));
    draw_fan(right.front, normal, left.back, -normal);
    line_to(offset(left.front, -normal));
    draw_fan(left.front, -normal, right.back, normal);
  }

  void draw_fan(std::size_t corner, Vec2 normal, std::size_t last, Vec2 last_normal) {
    while (corner != last) {
      draw_arc(corner, normal, tip_.corners[corner].normal);
      normal = tip_.corners[corner].normal;
      corner = (corner + 1) % tip_.corners.size();
      line_to(offset(corner, normal));
    }
    draw_arc(corner, normal, last_normal);
  }

  void draw_arc(std::size_t corner, Vec2 from, Vec2 to) {
    if (radius_ > 0 && (cross(from, to) > least_angle || dot(from, to) < 0)) {
      constexpr double least_gap = 1e-7;
      directions_.clear();
      squeezes_(anchor_ + tip_.corners[corner].point, {radius_ - overlap_depth, radius_ + 2.5 * bulge_},
                directions_);
      std::erase_if(directions_,
                    [&](Vec2 d) { return cross(from, d) <= least_gap || cross(d, to) <= least_gap; });
      std::sort(directions_.begin(), directions_.end(), [&](Vec2 a, Vec2 b) {
        return dot(from, a) != dot(from, b) ? dot(from, a) > dot(from, b) : comes_before(a, b);
      });
      for (const Vec2 direction : directions_) {
        if (cross(from, direction) <= least_gap) continue;
        draw_tangents(corner, from, direction);
        from = direction;
      }
      draw_tangents(corner, from, to);
    }
    line_to(offset(corner, to));
  }

  /// Goes round the outside of the arc, so that the true body never cuts a corner.
  void draw_tangents(std::size_t corner, Vec2 from, Vec2 to) {
    const double cosine = dot(from, to);
    const Vec2 meeting = cosine < 0 ? Vec2{} : (from + to) / (1 + cosine);
    if (cosine >= 0 && (length(meeting) - 1) * radius_ <= bulge_) {
      line_to(offset(corner, meeting));
      return;
    }
    const Vec2 middle = unit(cosine < 0 ? right_of(to - from) : from + to);
    draw_tangents(corner, from, middle);
    draw_tangents(corner, middle, to);
  }

  const Tip& tip_;
  const Edge& edge_;
  Vec2 at_;
  Squeezes squeezes_;
  std::vector<Segment>& out_;
  double radius_;
  double bulge_;
  Vec2 anchor_;  ///< The obstacle's vertex.
  Vec2 position_;
  std::vector<Vec2> directions_;
};

Brush::Tip Brush::tip_of(const Piece& piece, bool fatten) {
  const Difference mirrored(piece, fatten ? Piece::box(padded({}, planning_growth)) : Piece::disc({}), {},
                            false);
  Tip tip{.corners = {mirrored.corners().begin(), mirrored.corners().end()},
          .middle = to_lattice(-middle_of(piece)),
          .radius = piece.radius};
  if (!fatten && piece.radius > 0) tip.shrink = planning_shrink;
  double inner_radius = piece.radius > 0 ? 0 : infinity;
  for (std::size_t i = 0; i < tip.corners.size(); ++i) {
    const Corner& corner = mirrored.corners()[i];
    const Vec2 outwards =
        mirrored.corners()[(i + tip.corners.size() - 1) % tip.corners.size()].normal + corner.normal;
    Vec2 correction;
    if (fatten) {
      correction = Vec2{outwards.x > 0 ? -1 : 1, outwards.y > 0 ? -1 : 1} * planning_growth;
    } else if (piece.radius == 0) {
      // A sharp tip is not drawn in by its whole mitre, which could be deeper than a move allows.
      const double mitre = std::min(2 / length_squared(outwards), 3 / length(outwards));
      correction = to_lattice(outwards * (mitre * planning_shrink));
      tip.corners[i].point -= correction;
    }
    tip.corrections.push_back(correction);
    inner_radius = std::min(inner_radius, dot(corner.normal, corner.point - tip.middle));
  }
  tip.bulge = body_bulge * (piece.radius > 0 ? piece.radius : inner_radius / 2);
  return tip;
}

Brush::Brush(const Shape& shape) {
  for_each_piece(shape, [&](const Piece& piece) {
    tips_.push_back(tip_of(piece, piece.thin));
    if (has_seams(shape)) fat_tips_.push_back(tip_of(piece, true));
    is_round_ = is_round_ || piece.radius > 0;
  });
}

void Brush::grow(std::size_t piece, const Edge& edge, Vec2 at, Squeezes squeezes,
                 std::vector<Segment>& out) const {
  Pen(edge.thin && !fat_tips_.empty() ? fat_tips_[piece] : tips_[piece], edge, at, squeezes, out).draw();
}

void Brush::grow(const Edge& edge, Vec2 at, Squeezes squeezes, std::vector<Segment>& out) const {
  for (std::size_t piece = 0; piece < tips_.size(); ++piece) grow(piece, edge, at, squeezes, out);
}

Vec2 Brush::correction(Vec2 direction) const {
  if (tips_.size() > 1)
    return {};  // Which piece made the corner is not known, and the error is within the skin.
  const Tip& tip = tips_.front();
  return tip.corrections[support_of(tip.corners, direction).back] + direction * tip.shrink;
}

}  // namespace sidle::detail
