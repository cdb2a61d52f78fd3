// Follows the edges between opaque and clear pixels, with the opaque ones on the right.
#include <cstdlib>
#include <string>
#include <utility>

#include "geometry/fail.h"
#include "geometry/sprite_rings.h"

namespace sidle::detail {
namespace {

constexpr std::size_t most_corners = 100'000;

class Tracer {
 public:
  explicit Tracer(const SpriteMask& mask)
      : mask_(mask), ring_left_of_(static_cast<std::size_t>((mask.width() + 1) * mask.height()), no_ring) {}

  std::vector<SpriteRing> trace_all() && {
    for (int y = 0; y < mask_.height(); ++y) {
      std::uint32_t last_crossed = no_ring;
      for (int x = 0; x <= mask_.width(); ++x) {
        if (mask_.opaque(x - 1, y) == mask_.opaque(x, y)) continue;
        if (ring_left_of(x, y) == no_ring) add_ring(x, y, last_crossed);
        last_crossed = ring_left_of(x, y);
      }
    }
    return std::move(rings_);
  }

 private:
  static constexpr std::uint32_t no_ring = 0xffffffff;

  std::uint32_t& ring_left_of(int x, int y) {
    return ring_left_of_[static_cast<std::size_t>(y) * static_cast<std::size_t>(mask_.width() + 1) + x];
  }

  /// The scan meets a ring first at its top left, and the ring crossed before it says what it lies in.
  void add_ring(int x, int y, std::uint32_t last_crossed) {
    SpriteRing ring{.is_hole = !mask_.opaque(x, y)};
    if (ring.is_hole) {
      ring.island = rings_[last_crossed].island;
      follow({x, y}, {0, 1}, ring);
    } else {
      ring.island = islands_++;
      ring.in_hole =
          last_crossed != no_ring && (rings_[last_crossed].is_hole || rings_[last_crossed].in_hole);
      follow({x, y + 1}, {0, -1}, ring);
    }
    corners_ += ring.corners.size();
    if (corners_ > most_corners) {
      fail("a sprite's outline has more than " + std::to_string(most_corners) + " corners");
    }
    rings_.push_back(std::move(ring));
  }

  /// Whether the pixel is opaque that lies ahead of a corner, and to one side.
  [[nodiscard]] bool opaque_ahead(Cell at, Cell ahead, Cell side) const {
    return mask_.opaque(ahead.x + side.x > 0 ? at.x : at.x - 1, ahead.y + side.y > 0 ? at.y : at.y - 1);
  }

  void follow(Cell start, Cell first_heading, SpriteRing& ring) {
    Cell at = start;
    Cell heading = first_heading;
    const auto add_corner = [&](int shift_x, int shift_y) {
      ring.corners.push_back(
          {at.x * sprite_units_per_pixel + shift_x, at.y * sprite_units_per_pixel + shift_y});
    };
    do {
      if (heading.y != 0) {
        ring_left_of(at.x, heading.y > 0 ? at.y : at.y - 1) = static_cast<std::uint32_t>(rings_.size());
      }
      ring.area += at.x * heading.y;
      at = {at.x + heading.x, at.y + heading.y};

      const Cell left{heading.y, -heading.x};
      const Cell right{-heading.y, heading.x};
      const bool on_left = opaque_ahead(at, heading, left);
      const bool on_right = opaque_ahead(at, heading, right);
      if (on_left && !on_right) {
        // Two pixels meet at a corner. Cutting it off the clear pixel on each side leaves a neck.
        add_corner(-heading.x, -heading.y);
        add_corner(left.x, left.y);
        heading = left;
      } else if (on_left || !on_right) {
        add_corner(0, 0);
        heading = on_left ? left : right;
      }
    } while (at != start || heading != first_heading);
    ring.area = std::abs(ring.area);
  }

  const SpriteMask& mask_;
  std::vector<std::uint32_t> ring_left_of_;  ///< For each pixel, the ring that runs along its left edge.
  std::vector<SpriteRing> rings_;
  std::size_t islands_ = 0;
  std::size_t corners_ = 0;
};

}  // namespace

std::vector<SpriteRing> trace_rings(const SpriteMask& mask) { return Tracer(mask).trace_all(); }

}  // namespace sidle::detail
