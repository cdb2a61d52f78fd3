// The strip of buttons, figures and keys at the window's left.
#pragma once

#include "sandbox/sandbox.h"

namespace sidle::sandbox {

inline constexpr float panel_width = 290;

void show_panel(Sandbox& sandbox);

}  // namespace sidle::sandbox
