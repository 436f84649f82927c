cmake_minimum_required(VERSION 3.29)
project(portent VERSION 0.3.0 LANGUAGES CXX ASM)

option(PORTENT_DEVELOP "Build the tests, benchmarks and training tools" ${PROJECT_IS_TOP_LEVEL})
option(PORTENT_PYTHON "Build the Python module" OFF)
option(PORTENT_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
set(PORTENT_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wno-missing-field-initializers;-Wno-subobject-linkage;-fno-semantic-interposition>")
add_link_options(LINKER:--as-needed)
if(PORTENT_SANITIZE)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fsanitize=${PORTENT_SANITIZE};-fno-sanitize-recover=all>")
  add_link_options(-fsanitize=${PORTENT_SANITIZE})
  # Abseil's hash tables change their layout under a sanitizer, and would no longer match its prebuilt library.
  add_compile_definitions(NDEBUG_SANITIZER)
  # With these checks on, GCC cannot compile them: it no longer takes the address of a function to be non-null.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fno-sanitize=null,nonnull-attribute,returns-nonnull-attribute>")
endif()

find_path(BOOST_HEADERS boost/math/special_functions/beta.hpp REQUIRED)
foreach(package Arrow Parquet TBB hwy roaring absl simdjson nlohmann_json CLI11)
  find_package(${package} CONFIG REQUIRED)
endforeach()
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(SQLite3 REQUIRED)
find_package(CURL REQUIRED)
find_package(LibArchive REQUIRED)
find_package(LibXml2 REQUIRED)
find_package(ZLIB REQUIRED)
find_library(LIGHTGBM _lightgbm REQUIRED)

include(cmake/unity.cmake)

# The library: every stage, from core to explorer.
add_library(portent_library SHARED)
set_target_properties(portent_library PROPERTIES OUTPUT_NAME portent)
foreach(stage core files tables ingest collect extract ontology kb_import meaning happenings mine chance rank store query
              learn pipeline explorer)
  file(GLOB sources CONFIGURE_DEPENDS src/${stage}/*.cpp)
  target_sources(portent_library PRIVATE ${sources})
endforeach()
portent_unite_folders(portent_library)
target_include_directories(portent_library PUBLIC src)
target_include_directories(portent_library SYSTEM PRIVATE ${BOOST_HEADERS})
target_compile_definitions(portent_library PUBLIC PORTENT_VERSION="${PROJECT_VERSION}")
# Fewer Highway targets: those left out add build time and little speed.
target_compile_definitions(portent_library PUBLIC "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_AVX3_SPR|HWY_AVX10_2)")
target_link_options(portent_library PRIVATE LINKER:-Bsymbolic-functions)
target_link_libraries(portent_library
  PUBLIC Arrow::arrow_shared TBB::tbb absl::flat_hash_map absl::flat_hash_set absl::strings absl::str_format hwy::hwy
         nlohmann_json::nlohmann_json ICU::uc roaring::roaring
  PRIVATE Parquet::parquet_shared simdjson::simdjson ICU::i18n SQLite3::SQLite3 CURL::libcurl
          LibArchive::LibArchive LibXml2::LibXml2 ZLIB::ZLIB absl::time absl::crc32c ${LIGHTGBM})

# Parsing these again for every file would take a third of the build.
set(common_headers <algorithm> <chrono> <filesystem> <functional> <map> <memory> <mutex> <optional> <ranges> <span>
  <string> <variant> <vector> <absl/container/flat_hash_map.h> <absl/strings/str_cat.h> <absl/strings/str_format.h>
  <absl/strings/str_split.h> <nlohmann/json.hpp>)
list(TRANSFORM common_headers REPLACE "^<(.*)>$" "$<$<COMPILE_LANGUAGE:CXX>:<\\1$<ANGLE-R>>")
target_precompile_headers(portent_library PRIVATE ${common_headers})

include(cmake/embed.cmake)
file(GLOB_RECURSE data_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/data data/*)
list(TRANSFORM data_files REPLACE "^(.+)$" "\\1=${PROJECT_SOURCE_DIR}/data/\\1")
include(cmake/web.cmake)
portent_embed(portent_library ${data_files} ${web_files})

file(GLOB shell_sources CONFIGURE_DEPENDS src/cli/*.cpp src/server/*.cpp)
add_executable(portent ${shell_sources})
portent_unite_folders(portent)
# The shells only parse and print, and their libraries are slow to compile.
target_compile_options(portent PRIVATE -Og)
target_precompile_headers(portent PRIVATE ${common_headers})
target_link_libraries(portent PRIVATE portent_library CLI11::CLI11)

if(PORTENT_PYTHON)
  include(cmake/python.cmake)
endif()
include(cmake/install.cmake)
if(PORTENT_DEVELOP)
  include(cmake/develop.cmake)
endif()
