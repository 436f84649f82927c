# Tests, fuzzers, and the one-file programs in bench/, examples/ and training/. None is built by default.
find_package(GTest CONFIG REQUIRED)
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/*_test.cpp tests/support/*.cpp)
add_executable(portent_tests EXCLUDE_FROM_ALL ${test_sources})
portent_unite_folders(portent_tests)
target_include_directories(portent_tests PRIVATE tests)
# Tests are many and spend their time in the library, so compile them quickly.
target_compile_options(portent_tests PRIVATE -O0)
target_precompile_headers(portent_tests PRIVATE ${common_headers} <gtest/gtest.h>)
target_compile_definitions(portent_tests PRIVATE
  PORTENT_BUILD_DIR="${PROJECT_BINARY_DIR}" PORTENT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(portent_tests portent make_demo)
target_link_libraries(portent_tests PRIVATE portent_library GTest::gmock_main LibArchive::LibArchive)

file(GLOB_RECURSE programs CONFIGURE_DEPENDS bench/*.cpp examples/*.cpp training/*.cpp)
foreach(source IN LISTS programs)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE portent_library)
endforeach()

file(GLOB fuzzers CONFIGURE_DEPENDS tests/fuzz/*.cpp)
add_custom_target(fuzzers)
foreach(source IN LISTS fuzzers)
  get_filename_component(name ${source} NAME_WE)
  if(PORTENT_FUZZ)
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source})  # Only so that clang-tidy sees it.
  endif()
  target_link_libraries(${name} PRIVATE portent_library)
  add_dependencies(fuzzers ${name})
endforeach()
