#include "lua/api/cells.h"

#include "levels/map/messages.h"
#include "levels/map/words.h"

namespace sidle::lua {

std::string counted_from_one(std::string message) {
  std::string_view rest = message;
  const std::string_view before = levels::take_until(rest, "(");
  const auto column = levels::to_number<std::int64_t>(levels::take_until(rest, ","));
  const auto row = levels::to_number<std::int64_t>(levels::take_until(rest, ")"));
  if (!column || !row) return message;
  return std::string(before) + levels::text({*column + 1, *row + 1}) + std::string(rest);
}

}  // namespace sidle::lua
