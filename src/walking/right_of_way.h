// Settles who backs off when steering is not enough.
//
// A walker that is held up asks whoever is in its way to yield, if that one has further to go. A yielding
// walker passes the request on to those behind it. One that turns out to have no room is not asked again,
// and so gets its own way; when neither has room, both stand.
#pragma once

#include "walking/order.h"

namespace sidle::detail {

/// `order` is held up by `other`, or while yielding has backed into it. Returns whether `other` will yield.
bool ask_to_yield(const Space& space, const Order& order, Vec2 ahead, Order& other);

/// Counts down a request. `progress` is the share of its step that the walker managed.
void note_yielding(Order& order, double progress, bool is_behind_others, double dt);

}  // namespace sidle::detail
