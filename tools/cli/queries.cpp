#include "cli/queries.h"

#include "levels/files.h"
#include "levels/map/messages.h"
#include "levels/map/words.h"

namespace sidle::cli {
namespace {

using namespace levels;

Query read_query(std::string_view line, bool is_scenario) {
  std::vector<std::string_view> words;
  for (std::string_view word = take_word(line); !word.empty(); word = take_word(line)) words.push_back(word);
  if (is_scenario && words.size() < 9)
    fail("a line of a scenario has 9 fields, not " + std::to_string(words.size()));
  if (words.size() < 4) fail("it must begin with four numbers, sx sy gx gy, with spaces between them");
  // A scenario's line ends "sx sy gx gy length". The map's name before that may have spaces in it.
  const std::size_t first = is_scenario ? words.size() - 5 : 0;
  const auto number = [&](std::size_t index) {
    const auto value = to_number<double>(words[first + index]);
    if (!value) fail(quote(words[first + index]) + " is not a finite number");
    return *value;
  };
  return {{number(0), number(1)}, {number(2), number(3)}};
}

}  // namespace

std::vector<Query> read_queries(const std::string& path) {
  return within(path, [&] {
    const std::string bytes = read_file(path);
    std::string_view rest = utf8_text(bytes);
    std::vector<Query> queries;
    bool is_scenario = false;
    for (std::size_t number = 1; !rest.empty(); ++number) {
      const std::string_view line = trim(take_line(rest));
      if (line.empty() || line.starts_with('#')) continue;
      if (queries.empty() && line.starts_with("version")) {
        is_scenario = true;
        continue;
      }
      queries.push_back(
          within("line " + std::to_string(number), [&] { return read_query(line, is_scenario); }));
      queries.back().line = number;
    }
    return queries;
  });
}

}  // namespace sidle::cli
