#include "sandbox/timeline.h"

#include <algorithm>

namespace sidle::sandbox {
namespace {

constexpr std::size_t frames_between_checkpoints = 16;
constexpr std::size_t most_checkpoints = 256;

}  // namespace

Timeline::Timeline(Scene scene, Stage stage) : scene_(std::move(scene)), stage_(std::move(stage)) {
  for (Json step : scene_.script()) {
    const auto times = get_or<std::uint32_t>(step, "times", 1);
    for (const char* key : {"times", "expect", "within"}) step.erase(key);
    if (times > 0) append(std::move(step), {}, times);
  }
  for (const char* key : {"script", "expect"}) scene_.json.erase(key);
  stage_.trail.emplace();
  lay_checkpoint();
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
  lay_checkpoint();
}

void Timeline::seek(std::size_t frame) {
  end_frame(memory());
  // From the frame before, so that its contacts show.
  if (frame < now_) go_back(frame == 0 ? 0 : frame - 1);
  while (now_ < std::min(frame, length())) {
    stage_.trail.emplace();
    try {
      within("frame " + std::to_string(now_), [&] { perform(runs_[run_of(now_)].step, stage_); });
    } catch (const Error&) {
      drop_future();
      go_back(now_);  // A group of steps may be half done.
      seek(length());
      throw;
    }
    ++now_;
    lay_checkpoint();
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
  Json last{{"hash", hash_of(stage_.world)}};
  if (!scene.lists_only_changes) last["expect"] = {{"at", positions(stage_)}};
  script.push_back(std::move(last));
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
  checkpoints_.erase(checkpoints_.upper_bound(now_), checkpoints_.end());
}

void Timeline::lay_checkpoint() {
  if (now_ % frames_between_checkpoints != 0 || checkpoints_.contains(now_)) return;
  checkpoints_.emplace(now_, Checkpoint{stage_.save(), stage_.slots});
  if (checkpoints_.size() <= most_checkpoints) return;
  // Every second one goes, but for the first and those near now.
  constexpr std::size_t near = most_checkpoints / 8 * frames_between_checkpoints;
  std::size_t index = 0;
  std::erase_if(checkpoints_, [&](const auto& checkpoint) {
    return index++ % 2 == 1 && (checkpoint.first + near < now_ || now_ + near < checkpoint.first);
  });
}

void Timeline::go_back(std::size_t frame) {
  const auto& [when, checkpoint] = *std::prev(checkpoints_.upper_bound(frame));
  stage_.restore(checkpoint.moment);
  stage_.slots = checkpoint.slots;
  stage_.trail.emplace();
  now_ = when;
}

}  // namespace sidle::sandbox
