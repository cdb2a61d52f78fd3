# Part of the tests, and for scripts/cross a project of its own that takes in sidle as a game would.
if(NOT TARGET sidle)
  cmake_minimum_required(VERSION 3.21)
  project(cross LANGUAGES CXX)
  enable_testing()
  add_subdirectory(../.. sidle)
endif()

add_executable(golden_hashes main.cpp scenarios.cpp)
target_include_directories(golden_hashes PRIVATE .. ../../src)
target_link_libraries(golden_hashes PRIVATE sidle::sidle)
# The scenarios' own arithmetic must be the same everywhere too. Optimising it would only take time.
target_compile_options(golden_hashes PRIVATE $<TARGET_PROPERTY:sidle,COMPILE_OPTIONS> $<$<NOT:$<BOOL:${MSVC}>>:-O0>)

add_test(NAME Cross.GoldenHashes COMMAND golden_hashes)
set_tests_properties(Cross.GoldenHashes PROPERTIES LABELS cross TIMEOUT 300)
