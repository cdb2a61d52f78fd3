// What a person does to the world by hand. Each is a step of the script.
#pragma once

#include <string>

#include "sandbox/sandbox.h"

namespace sidle::sandbox {

enum class NewBody { box, circle, wall };

/// Adds one at the cursor, about as large as the hero.
void add_body(Sandbox& sandbox, NewBody kind);
void remove_hovered(Sandbox& sandbox);
void make_hovered_the_hero(Sandbox& sandbox);
/// Makes the hero a platformer, or no longer one.
void switch_gravity(Sandbox& sandbox);
/// Sends the hero to the body under the cursor, or else to the cursor.
void walk_to_cursor(Sandbox& sandbox);
/// Moves a body towards a position. A fixed or `lifted` one is placed there, whatever is in the way.
void drag_body(Sandbox& sandbox, const std::string& name, Vec2 to, bool lifted);
/// Separates what a drag has left overlapping.
void drop_body(Sandbox& sandbox);

/// Whether the hero is one that follows paths.
bool hero_walks(const Sandbox& sandbox);
/// The body that a click would send the hero to, or a default handle for the cursor's position.
Body clicked_goal(const Sandbox& sandbox);
/// The position that puts the middle of the hero at the cursor.
Vec2 cursor_goal(const Sandbox& sandbox);

}  // namespace sidle::sandbox
