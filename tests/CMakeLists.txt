find_package(GTest REQUIRED)
find_package(Threads REQUIRED)
include(GoogleTest)

# Makes the program `<folder>_tests` from a folder's sources, linked with the libraries that follow.
function(add_test_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  target_include_directories(${folder}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${folder}_tests PRIVATE ${ARGN} GTest::gmock GTest::gtest_main Threads::Threads)
  target_compile_definitions(${folder}_tests PRIVATE SIDLE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Tests include the core's inline arithmetic, which must compile as it does in the core.
  target_compile_options(${folder}_tests PRIVATE ${SIDLE_FLOAT_FLAGS})
  # RapidCheck draws a new seed for each run unless it is given one.
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST
    PROPERTIES LABELS ${folder} TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

add_test_folder(unit sidle::sidle)

find_package(GEOS REQUIRED)
find_package(rapidcheck REQUIRED)
add_test_folder(properties sidle::sidle GEOS::geos_c rapidcheck)
