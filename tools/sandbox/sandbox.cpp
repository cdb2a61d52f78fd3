#include "sandbox/sandbox.h"

#include <cmath>
#include <iostream>
#include <utility>

#include "scene/picture.h"

namespace sidle::sandbox {

using Clock = std::chrono::steady_clock;

void measure(double& cost, const std::function<void()>& work) {
  const Clock::time_point start = Clock::now();
  work();
  cost += (std::chrono::duration<double, std::milli>(Clock::now() - start).count() - cost) / 10;
}

Sandbox::Sandbox(Source first) : source(std::move(first)), session(open_session(source)) { begin(); }

Body Sandbox::hero() const {
  return stage().named().contains(session.pilot.hero) ? stage().body(session.pilot.hero) : Body{};
}

std::optional<Vec2> Sandbox::cursor_in_world() const {
  if (!cursor) return std::nullopt;
  // A power of two near the size of a pixel keeps saved scenes free of long decimals.
  const double grain = std::exp2(std::floor(-std::log2(camera.zoom())));
  const Vec2 grains = camera.to_world(*cursor) / grain;
  return clamped(Vec2{std::round(grains.x), std::round(grains.y)} * grain);
}

Body Sandbox::hovered() const {
  return cursor ? stage().world.pick(*cursor_in_world()).value_or(Body{}) : Body{};
}

void Sandbox::say(const std::string& words) {
  message = words;
  message_is_error = false;
  std::cout << words << '\n' << std::flush;
}

void Sandbox::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    if (message != error.what()) std::cerr << "sidle: " << error.what() << '\n';
    message = error.what();
    message_is_error = true;
    paused = true;
  }
}

void Sandbox::open_demo(const std::string& name) {
  source = Source::demo(name);
  restart();
  fit_view();
}

void Sandbox::restart() {
  attempt([&] {
    session = open_session(source);
    begin();
    say("Opened " + source.name());
  });
}

void Sandbox::reload_if_changed() {
  if (Clock::now() < next_check_) return;
  next_check_ = Clock::now() + std::chrono::milliseconds(250);
  if (source.has_changed()) restart();
}

void Sandbox::save() {
  attempt([&] { say("Saved " + save_session(session, source)); });
}

void Sandbox::advance(const Input& input) {
  Timeline& timeline = session.timeline;
  const bool steers = hero() && (input.direction != Vec2{} || input.jumps);
  const auto play_frame = [&] {
    if (timeline.now() < timeline.length() && !steers) return timeline.seek(timeline.now() + 1);
    Pilot::Memory memory = timeline.memory();
    session.pilot.fly(stage(), input, memory, [&](Json step) { timeline.record(std::move(step)); });
    timeline.end_frame(memory);
  };
  attempt([&] { measure(costs.frame, play_frame); });
  if (steers && hero()) camera.follow(stage().world.bounds(hero()));
}

void Sandbox::seek(std::size_t frame) {
  paused = true;
  attempt([&] { session.timeline.seek(frame); });
}

void Sandbox::order(const Json& step) {
  attempt([&] { session.timeline.record(step); });
  if (paused) session.timeline.end_frame(session.timeline.memory());
}

void Sandbox::set_screen(const Rect& screen) {
  if (std::exchange(camera.screen, screen) != screen) fit_view();
}

void Sandbox::fit_view() { camera.fit(view_of(stage())); }

/// A script waits to be stepped through.
void Sandbox::begin() { paused = session.timeline.length() > 0; }

}  // namespace sidle::sandbox
