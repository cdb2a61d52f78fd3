#include "sandbox/timeline.h"

#include <algorithm>

namespace sidle::sandbox {

Timeline::Timeline(Scene scene, Stage stage) : scene_(std::move(scene)), stage_(std::move(stage)) {
  for (Json step : scene_.script()) {
    const auto times = get_or<std::uint32_t>(step, "times", 1);
    for (const char* key : {"times", "expect", "within"}) step.erase(key);
    if (times > 0) append(std::move(step), {}, times);
  }
  for (const char* key : {"script", "expect"}) scene_.json.erase(key);
  stage_.trail.emplace();
}

Pilot::Memory Timeline::memory() const {
  return now_ == 0 ? Pilot::Memory{} : runs_[run_of(now_ - 1)].memory;
}

void Timeline::record(Json step) {
  if (new_frame_.empty()) stage_.trail.emplace();
  perform(step, stage_);
  drop_future();
  new_frame_.push_back(std::move(step));
}

void Timeline::end_frame(const Pilot::Memory& memory) {
  if (new_frame_.empty()) return;
  append(new_frame_.size() == 1 ? new_frame_[0] : Json{{"do", new_frame_}}, memory, 1);
  new_frame_.clear();
  ++now_;
}

void Timeline::seek(std::size_t frame) {
  end_frame(memory());
  if (frame < now_) go_back(frame);
  for (; now_ < std::min(frame, length()); ++now_) {
    stage_.trail.emplace();
    try {
      within("frame " + std::to_string(now_), [&] { perform(runs_[run_of(now_)].step, stage_); });
    } catch (const Error&) {
      drop_future();
      go_back(now_);  // A group of steps may be half done.
      seek(length());
      throw;
    }
  }
}

Scene Timeline::recording() const {
  Scene scene = scene_;
  Json& script = scene.json["script"] = Json::array();
  std::size_t start = 0;
  for (const Run& run : runs_) {
    if (start >= now_) break;
    Json& step = script.emplace_back(run.step);
    if (const std::size_t times = std::min(run.end, now_) - start; times > 1) step["times"] = times;
    start = run.end;
  }
  if (!new_frame_.empty()) script.push_back({{"do", new_frame_}});
  if (!script.empty()) script.back()["expect"] = {{"at", positions(stage_)}};
  return scene;
}

std::size_t Timeline::run_of(std::size_t frame) const {
  return std::ranges::upper_bound(runs_, frame, {}, &Run::end) - runs_.begin();
}

void Timeline::append(Json step, const Pilot::Memory& memory, std::size_t times) {
  if (runs_.empty() || runs_.back().step != step || runs_.back().memory != memory)
    runs_.push_back({std::move(step), memory, length()});
  runs_.back().end += times;
}

void Timeline::drop_future() {
  runs_.resize(now_ == 0 ? 0 : run_of(now_ - 1) + 1);
  if (!runs_.empty()) runs_.back().end = now_;
}

void Timeline::go_back(std::size_t /*frame*/) {
  Stage stage;
  stage.reader = stage_.reader;
  build(scene_, stage);
  stage_ = std::move(stage);
  stage_.trail.emplace();
  now_ = 0;
}

}  // namespace sidle::sandbox
