#include "geometry/box_tree.h"

#include <utility>

namespace sidle::detail {

BoxTree::BoxTree(std::span<const Rect> boxes) {
  if (boxes.empty()) return;
  std::vector<Node> leaves;
  leaves.reserve(boxes.size());
  for (const Rect& box : boxes) leaves.push_back({box, 1, static_cast<std::uint32_t>(leaves.size())});
  nodes_.reserve(2 * boxes.size() - 1);
  build(leaves);
}

void BoxTree::build(std::span<Node> leaves) {
  if (leaves.size() == 1) {
    nodes_.push_back(leaves.front());
    return;
  }
  Rect bounds = no_rect;
  Rect centers = no_rect;
  for (const Node& leaf : leaves) {
    bounds = joined(bounds, leaf.bounds);
    centers = joined(centers, center(leaf.bounds));
  }
  nodes_.push_back({bounds, static_cast<std::uint32_t>(2 * leaves.size() - 1), 0});

  const bool wide = size(centers).x > size(centers).y;
  const auto key = [wide](const Node& leaf) {
    return std::pair(wide ? center(leaf.bounds).x : center(leaf.bounds).y, leaf.item);
  };
  const std::size_t half = leaves.size() / 2;
  std::nth_element(leaves.begin(), leaves.begin() + static_cast<std::ptrdiff_t>(half), leaves.end(),
                   [&](const Node& a, const Node& b) { return key(a) < key(b); });
  build(leaves.first(half));
  build(leaves.subspan(half));
}

}  // namespace sidle::detail
