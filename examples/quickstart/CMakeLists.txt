cmake_minimum_required(VERSION 3.21)
project(quickstart LANGUAGES CXX)

set(SIDLE_GIT_URL "" CACHE STRING "Fetch sidle from this repository, rather than find it installed")
set(SIDLE_GIT_TAG HEAD CACHE STRING "The tag, branch or commit to fetch")

if(SIDLE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(sidle GIT_REPOSITORY ${SIDLE_GIT_URL} GIT_TAG ${SIDLE_GIT_TAG})
  FetchContent_MakeAvailable(sidle)
else()
  find_package(sidle 0.1 REQUIRED)
endif()
find_package(SDL2 REQUIRED)  # For the game's window. sidle itself needs nothing.

add_executable(quickstart main.cpp)
target_link_libraries(quickstart PRIVATE sidle::sidle $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
