#include "support/measure.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <fstream>
#include <numeric>
#include <string>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bench {

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

double wall_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double heap_bytes() {
#ifdef __GLIBC__
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
#else
  return NAN;
#endif
}

double peak_bytes(const std::function<void()>& work) {
  const auto high_water = []() -> double {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
      if (line.starts_with("VmHWM:")) return std::stod(line.substr(line.find(':') + 1)) * 1024;
    }
    return NAN;
  };
#ifdef __GLIBC__
  malloc_trim(0);  // Or what was freed earlier would be used again unseen.
#endif
  const bool was_reset = static_cast<bool>(std::ofstream("/proc/self/clear_refs") << 5 << std::flush);
  const double before = high_water();
  work();
  return was_reset ? high_water() - before : NAN;
}

double mean(const std::vector<double>& values) {
  if (values.empty()) return NAN;
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double geometric_mean(const std::vector<double>& values) {
  std::vector<double> logarithms = values;
  for (double& value : logarithms) value = std::log(value);
  return std::exp(mean(logarithms));
}

double percentile(std::vector<double> values, double percent) {
  if (values.empty()) return NAN;
  std::sort(values.begin(), values.end());
  const double rank = std::ceil(percent / 100 * static_cast<double>(values.size()));
  return values[static_cast<std::size_t>(std::max(rank, 1.0)) - 1];
}

void Rounds::record(std::size_t job, double seconds) {
  if (job >= times_.size()) times_.resize(job + 1);
  times_[job].push_back(seconds);
}

std::vector<double> Rounds::medians() const {
  std::vector<double> result;
  result.reserve(times_.size());
  for (const std::vector<double>& times : times_) result.push_back(median(times));
  return result;
}

}  // namespace bench
