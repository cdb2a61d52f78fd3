// Clocks, memory and statistics.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace bench {

double thread_seconds();
double wall_seconds();

/// The seconds of this thread's CPU time that `work` takes, which leaves out what other programs do.
/// Reading that clock can cost a microsecond, so it suits batches.
template <class Work>
double cpu_time(const Work& work) {
  const double start = thread_seconds();
  work();
  return thread_seconds() - start;
}

/// For work too short for `cpu_time`, or spread over threads.
template <class Work>
double wall_time(const Work& work) {
  const double start = wall_seconds();
  work();
  return wall_seconds() - start;
}

/// The bytes in use on the heap, whichever library took them. NaN where the C library does not say.
double heap_bytes();

/// The most that resident memory grows while `work` runs. NaN where the system does not say.
double peak_bytes(const std::function<void()>& work);

/// Statistics of no values are NaN.
double mean(const std::vector<double>& values);
double geometric_mean(const std::vector<double>& values);
double percentile(std::vector<double> values, double percent);
inline double median(const std::vector<double>& values) { return percentile(values, 50); }
inline double maximum(const std::vector<double>& values) { return percentile(values, 100); }

/// The times of the same list of jobs in several rounds, each of which starts afresh. A job's median
/// over the rounds is free of the interruptions that a wall clock counts.
class Rounds {
 public:
  void record(std::size_t job, double seconds);
  [[nodiscard]] std::vector<double> medians() const;

 private:
  std::vector<std::vector<double>> times_;
};

}  // namespace bench
