# Links files into a target's read-only data, where the loader maps them: nothing to find or parse at start-up.
# portent::embedded(NAME) returns one; ARGN holds NAME=PATH pairs.
function(portent_embed target)
  set(declarations "")
  set(entries "")
  foreach(pair IN LISTS ARGN)
    string(REGEX MATCH "^([^=]+)=(.*)$" _ "${pair}")
    set(name "${CMAKE_MATCH_1}")
    set(path "${CMAKE_MATCH_2}")
    string(MAKE_C_IDENTIFIER "portent_file_${name}" symbol)
    set(source "${CMAKE_BINARY_DIR}/embedded/${symbol}.s")
    file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT [[
.section .rodata
.balign 64
.globl @symbol@, @symbol@_end
.hidden @symbol@, @symbol@_end
@symbol@:
.incbin "@path@"
@symbol@_end:
.section .note.GNU-stack,"",%progbits
]])
    set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${path}")
    target_sources(${target} PRIVATE "${source}")
    string(APPEND declarations "extern \"C\" const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND entries "  if (name == \"${name}\") return {${symbol}, ${symbol}_end};\n")
  endforeach()
  file(CONFIGURE OUTPUT "${CMAKE_BINARY_DIR}/embedded/index.cpp" @ONLY CONTENT [[
#include <stdexcept>
#include <string>
#include "core/embedded.hpp"
@declarations@
std::string_view portent::embedded(std::string_view name) {
@entries@
  throw std::logic_error("no embedded file " + std::string(name));
}
]])
  target_sources(${target} PRIVATE "${CMAKE_BINARY_DIR}/embedded/index.cpp")
endfunction()
