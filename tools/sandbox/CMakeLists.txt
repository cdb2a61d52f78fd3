find_package(SDL2 2.0.22 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

# The demos are compiled in, so that the command needs no files beside it.
set(examples ${PROJECT_SOURCE_DIR}/examples)
file(GLOB demos CONFIGURE_DEPENDS RELATIVE ${examples} ${examples}/demos/*.json)
set(built_in_files "")
foreach(path IN LISTS demos ITEMS walkmap.png)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${examples}/${path})
  file(READ ${examples}/${path} digits HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1',\n" bytes ${digits})
  string(APPEND built_in_files
    "  if (static const char bytes[] = {${bytes}}; path == \"${path}\") return std::string(bytes, sizeof bytes);\n")
endforeach()
configure_file(built_in.cpp.in built_in.cpp @ONLY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(sidle_sandbox STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp)
target_compile_definitions(sidle_sandbox PUBLIC SIDLE_HAS_SANDBOX PRIVATE SDL_MAIN_HANDLED)
target_link_libraries(sidle_sandbox PUBLIC sidle_scene PRIVATE SDL2::SDL2 PkgConfig::imgui)
