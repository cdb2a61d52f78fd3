file(GLOB core_sources CONFIGURE_DEPENDS
  geometry/*.cpp space/*.cpp motion/*.cpp navigation/*.cpp walking/*.cpp world/*.cpp)

add_library(sidle ${core_sources})
add_library(sidle::sidle ALIAS sidle)
set_target_properties(sidle PROPERTIES UNITY_BUILD OFF)  # Its sources reuse private names.
target_compile_features(sidle PUBLIC cxx_std_20)
target_include_directories(sidle
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

# The same calls give the same bits only if no compiler fuses or reorders arithmetic. GCC's
# vectoriser fuses multiplies and adds even when contraction is off.
if(MSVC)
  set(float_flags /fp:precise)
else()
  set(float_flags -fno-fast-math -ffp-contract=off -fno-math-errno
    $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
endif()
set(SIDLE_FLOAT_FLAGS ${float_flags} PARENT_SCOPE)
target_compile_options(sidle PRIVATE ${float_flags})

if(SIDLE_BUILD_LEVELS)
  add_subdirectory(levels)
endif()
