// The sandbox's state, and what the keys, the mouse and the panel can do to it.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "sandbox/camera.h"
#include "sandbox/session.h"

namespace sidle::sandbox {

/// What is drawn besides the bodies.
struct Overlays {
  bool names = true;
  bool contacts = true;
  bool paths = true;
  bool preview = true;  ///< The hero's path to the cursor.
  bool obstacles = false;
  bool mesh = false;
};

/// In milliseconds, smoothed over a few frames.
struct Costs {
  double frame = 0;
  double preview = 0;
  double drawing = 0;
};

/// Does `work`, and blends the time that it took into `cost`.
void measure(double& cost, const std::function<void()>& work);

/// No action throws `Error`: one that fails pauses, and leaves its message.
class Sandbox {
 public:
  Source source;
  Session session;
  Camera camera;
  Overlays overlays;
  Costs costs;
  std::optional<Vec2> cursor;  ///< In the window, while it is over the world.
  std::string message;
  bool message_is_error = false;
  bool paused = false;
  bool quits = false;

  explicit Sandbox(Source first);

  [[nodiscard]] const Stage& stage() const { return session.timeline.stage(); }
  /// A default handle if there is none.
  [[nodiscard]] Body hero() const;
  [[nodiscard]] std::optional<Vec2> cursor_in_world() const;
  /// The body under the cursor, or a default handle.
  [[nodiscard]] Body hovered() const;

  void say(const std::string& words);
  void attempt(const std::function<void()>& action);

  void open_demo(const std::string& name);
  void restart();
  void reload_if_changed();
  void save();

  /// Plays the next frame of the timeline or, at its end or on any input, a new one.
  void advance(const Input& input);
  void seek(std::size_t frame);
  void rewind(std::size_t frames) { seek(session.timeline.now() - std::min(frames, session.timeline.now())); }
  /// Carries out a step now. While paused, it is a frame of its own.
  void order(const Json& step);

  void set_screen(const Rect& screen);
  void fit_view();

 private:
  void begin();

  std::chrono::steady_clock::time_point next_check_{};
};

}  // namespace sidle::sandbox
