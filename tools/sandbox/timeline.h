// Everything that has happened on a stage, frame by frame, as the steps of a script. The same steps give
// the same world, so any frame can be reached from a snapshot of an earlier one.
#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "sandbox/pilot.h"
#include "scene/scene.h"

namespace sidle::sandbox {

class Timeline {
 public:
  /// The stage is as the scene builds it. Each repeat of a step of its script is a frame to come.
  Timeline(Scene scene, Stage stage);

  [[nodiscard]] const Stage& stage() const { return stage_; }
  [[nodiscard]] std::size_t now() const { return now_; }
  [[nodiscard]] std::size_t length() const { return runs_.empty() ? 0 : runs_.back().end; }
  /// As it was after the last frame.
  [[nodiscard]] Pilot::Memory memory() const;

  /// Carries out a step as part of a new frame, which replaces those to come.
  void record(Json step);
  /// Ends the new frame, if there is one.
  void end_frame(const Pilot::Memory& memory);
  /// Goes to any frame up to `length`. If a step fails on the way, the timeline ends before it.
  void seek(std::size_t frame);

  /// The scene whose script leads to now.
  [[nodiscard]] Scene recording() const;

 private:
  /// Frames that are alike.
  struct Run {
    Json step;
    Pilot::Memory memory;
    std::size_t end = 0;
  };

  struct Checkpoint {
    Stage::Moment moment;
    Stage::Slots slots;
  };

  [[nodiscard]] std::size_t run_of(std::size_t frame) const;
  void append(Json step, const Pilot::Memory& memory, std::size_t times);
  void drop_future();
  /// Keeps the stage as it is now, if that is due.
  void lay_checkpoint();
  /// To the last checkpoint that is not after the frame.
  void go_back(std::size_t frame);

  Scene scene_;
  Stage stage_;
  std::vector<Run> runs_;
  std::map<std::size_t, Checkpoint> checkpoints_;  ///< By frame.
  std::size_t now_ = 0;
  Json new_frame_ = Json::array();
};

}  // namespace sidle::sandbox
