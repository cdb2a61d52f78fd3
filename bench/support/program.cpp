#include "support/program.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <iomanip>
#include <sstream>
#include <stdexcept>

namespace bench {
namespace {

void print_usage(const Usage& usage) {
  std::puts(usage.flags.empty() && usage.folder.empty() ? "It takes no arguments." : "Arguments:");
  if (!usage.folder.empty()) std::printf("  %-10s %s\n", "FOLDER", usage.folder.c_str());
  for (const auto& [flag, meaning] : usage.flags) std::printf("  %-10s %s\n", flag.c_str(), meaning.c_str());
}

Arguments parse(const std::vector<std::string>& words, const Usage& usage) {
  Arguments arguments;
  for (const std::string& word : words) {
    if (std::any_of(usage.flags.begin(), usage.flags.end(),
                    [&](const auto& flag) { return flag.first == word; })) {
      arguments.flags.insert(word);
      continue;
    }
    require(!word.starts_with('-') && !usage.folder.empty() && !arguments.folder,
            "unexpected argument " + word + "; try --help");
    require(std::filesystem::is_directory(word), word + " is not a folder");
    arguments.folder = word;
  }
  return arguments;
}

void print_json(const Figures& figures) {
  const char* separator = "";
  std::printf("{");
  for (const auto& [key, value] : figures) {
    std::printf("%s\"%s\": %s", separator, key.c_str(), std::isfinite(value) ? text(value).c_str() : "null");
    separator = ", ";
  }
  std::puts("}");
}

}  // namespace

int run(int argc, char** argv, const Usage& usage,
        const std::function<Figures(const Arguments&)>& benchmark) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  if (std::find(words.begin(), words.end(), "--help") != words.end()) {
    print_usage(usage);
    return 0;
  }
  try {
    print_json(benchmark(parse(words, usage)));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", std::filesystem::path(argv[0]).filename().c_str(), error.what());
    return 2;
  }
}

void require(bool condition, const std::string& complaint) {
  if (!condition) throw std::runtime_error(complaint);
}

std::string text(double value) {
  if (std::isnan(value)) return "-";
  std::ostringstream stream;
  const double size = std::abs(value);
  if (size >= 999.5) {
    stream << std::fixed << std::setprecision(0);
  } else {
    stream << std::setprecision(size >= 1 && size < 2 ? 4 : 3);
  }
  stream << value;
  return stream.str();
}

void Table::add(const std::string& name, const std::vector<double>& values) {
  rows_.push_back({name});
  for (const double value : values) rows_.back().push_back(text(value));
}

void Table::print() const {
  std::vector<int> widths(rows_.front().size());
  for (const auto& row : rows_) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths.at(i) = std::max(widths.at(i), static_cast<int>(row[i].size()));
  }
  std::puts(title_.c_str());
  for (const auto& row : rows_) {
    std::printf("  %-*s", widths[0], row[0].c_str());
    for (std::size_t i = 1; i < row.size(); ++i) std::printf("  %*s", widths[i], row[i].c_str());
    std::puts("");
  }
  std::puts("");
  std::fflush(stdout);
}

}  // namespace bench
