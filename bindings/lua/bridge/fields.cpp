#include "lua/bridge/fields.h"

#include "levels/map/messages.h"

namespace sidle::lua {

void fail_key(const Value& table, const Value& key, std::initializer_list<std::string_view> known) {
  table.fail("has an unknown key, " + key.description() + ". The keys are " + levels::listed(known));
}

}  // namespace sidle::lua
