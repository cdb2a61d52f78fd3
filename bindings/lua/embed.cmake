# Writes a C++ source that holds each Lua file under sidle/ as bytes, and names it in `embedded_scripts`.
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_LIST_DIR} sidle/*.lua)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
set(arrays "")
set(entries "")
foreach(file IN LISTS files)
  string(REGEX REPLACE "\\.lua$" "" name ${file})
  string(REPLACE "/" "." name ${name})
  string(MAKE_C_IDENTIFIER ${name} array)
  file(READ ${CMAKE_CURRENT_LIST_DIR}/${file} bytes HEX)
  string(REGEX REPLACE ".." "'\\\\x\\0'," bytes ${bytes})
  string(APPEND arrays "  static constexpr char ${array}[] = {${bytes}};\n")
  string(APPEND entries "    {\"${name}\", {${array}, sizeof ${array}}},\n")
endforeach()

set(embedded_scripts ${CMAKE_CURRENT_BINARY_DIR}/scripts.cpp)
file(CONFIGURE OUTPUT ${embedded_scripts} @ONLY CONTENT "#include \"lua/scripts.h\"

std::span<const sidle::lua::Script> sidle::lua::scripts() {
${arrays}  static constexpr Script all[] = {
${entries}  };
  return all;
}
")
set_source_files_properties(${embedded_scripts} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
