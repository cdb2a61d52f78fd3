#pragma once

#include <chipmunk/chipmunk.h>

#include <vector>

namespace bench {

/// A Chipmunk space that owns what is added to it.
class ChipmunkSpace {
 public:
  ChipmunkSpace() = default;
  ChipmunkSpace(const ChipmunkSpace&) = delete;
  ChipmunkSpace& operator=(const ChipmunkSpace&) = delete;
  ~ChipmunkSpace() {
    cpSpaceFree(space_);
    for (cpShape* shape : shapes_) cpShapeFree(shape);
    for (cpBody* body : bodies_) cpBodyFree(body);
  }

  [[nodiscard]] cpSpace* get() const { return space_; }
  [[nodiscard]] const std::vector<cpBody*>& bodies() const { return bodies_; }

  cpBody* add(cpBody* body, cpVect position) {
    cpBodySetPosition(body, position);
    return bodies_.emplace_back(cpSpaceAddBody(space_, body));
  }
  cpShape* add(cpShape* shape) { return shapes_.emplace_back(cpSpaceAddShape(space_, shape)); }

 private:
  cpSpace* space_ = cpSpaceNew();
  std::vector<cpBody*> bodies_;
  std::vector<cpShape*> shapes_;
};

}  // namespace bench
