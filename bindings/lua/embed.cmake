# Writes OUTPUT, a C++ source that holds each Lua file under sidle/ as bytes.
file(GLOB_RECURSE files RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/sidle/*.lua)
foreach(file IN LISTS files)
  string(REGEX REPLACE "\\.lua$" "" name ${file})
  string(REPLACE "/" "." name ${name})
  string(MAKE_C_IDENTIFIER ${name} array)
  file(READ ${CMAKE_CURRENT_LIST_DIR}/${file} bytes HEX)
  string(REGEX REPLACE ".." "'\\\\x\\0'," bytes ${bytes})
  string(APPEND arrays "  static constexpr char ${array}[] = {${bytes}};\n")
  string(APPEND entries "    {\"${name}\", {${array}, sizeof ${array}}},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"lua/scripts.h\"

std::span<const sidle::lua::Script> sidle::lua::scripts() {
${arrays}  static constexpr Script all[] = {
${entries}  };
  return all;
}
")
