// A whole game: the arrow keys move the hero and push the crate, and a click walks there.
// With --headless it plays itself for a few seconds, with no window, and prints where things end.
#include <SDL.h>

#include <cstdio>
#include <string_view>

#include "sidle/sidle.h"

constexpr double dt = 1.0 / 60;
constexpr double speed = 180;

struct Game {
  sidle::World world;
  sidle::Body edge = world.add_bounds({{0, 0}, {640, 480}});
  sidle::Body wall = world.add({.shape = sidle::Box{300, 0, 40, 360}, .kind = sidle::Kind::fixed});
  sidle::Body crate = world.add({.shape = sidle::Box::centered(40, 40), .position = {180, 100}});
  sidle::Body hero = world.add({.shape = sidle::Box::centered(28, 28), .position = {60, 100}, .strength = 1});

  void click(sidle::Vec2 cursor) { world.walk_to(hero, cursor, {.speed = speed}); }

  void update(sidle::Vec2 keys) {
    if (keys != sidle::Vec2{}) {
      world.cancel_walk(hero);
      world.move(hero, keys * speed * dt);  // It slides along walls, and pushes what is weaker.
    }
    world.step(dt);  // Walkers advance.
  }
};

int play_headless(Game& game) {
  for (int frame = 0; frame < 120; ++frame) game.update({1, 0});  // Push the crate up to the wall,
  game.click({560, 100});                                         // then walk round to its other side.
  while (game.world.walk_status(game.hero).state == sidle::WalkState::walking) game.update({});
  const sidle::Vec2 crate = game.world.position(game.crate);
  const sidle::Vec2 hero = game.world.position(game.hero);
  std::printf("crate at %g, %g\nhero at %g, %g\n", crate.x, crate.y, hero.x, hero.y);
  return 0;
}

void draw(SDL_Renderer* screen, const sidle::Rect& area, SDL_Color color) {
  const auto corner = area.min.as<SDL_FPoint>();
  const auto size = (area.max - area.min).as<SDL_FPoint>();
  const SDL_FRect rect{corner.x, corner.y, size.x, size.y};
  SDL_SetRenderDrawColor(screen, color.r, color.g, color.b, color.a);
  SDL_RenderFillRectF(screen, &rect);
}

int main(int argc, char** argv) {
  Game game;
  if (argc > 1 && std::string_view(argv[1]) == "--headless") return play_headless(game);

  SDL_Window* window = nullptr;
  SDL_Renderer* screen = nullptr;
  if (SDL_CreateWindowAndRenderer(640, 480, 0, &window, &screen) != 0) {
    std::fprintf(stderr, "no window (%s); try --headless\n", SDL_GetError());
    return 1;
  }
  for (SDL_Event event{}; event.type != SDL_QUIT; SDL_Delay(16)) {
    while (SDL_PollEvent(&event) != 0 && event.type != SDL_QUIT) {
      if (event.type == SDL_MOUSEBUTTONDOWN) game.click({event.button.x, event.button.y});
    }
    const Uint8* key = SDL_GetKeyboardState(nullptr);
    game.update(
        {key[SDL_SCANCODE_RIGHT] - key[SDL_SCANCODE_LEFT], key[SDL_SCANCODE_DOWN] - key[SDL_SCANCODE_UP]});
    draw(screen, game.world.bounds(game.edge), {24, 27, 33, 255});
    draw(screen, game.world.bounds(game.wall), {100, 110, 130, 255});
    draw(screen, game.world.bounds(game.crate), {70, 140, 210, 255});
    draw(screen, game.world.bounds(game.hero), {240, 160, 40, 255});
    SDL_RenderPresent(screen);
  }
  SDL_Quit();
  return 0;
}
