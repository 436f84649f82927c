# The Python package. In the build folder it is complete as python/portent, ready for PYTHONPATH.
find_package(Python 3.12 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS python/module.cpp)
target_link_libraries(_core PRIVATE portent_library)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/python/portent)

file(GLOB python_files CONFIGURE_DEPENDS python/portent/*.py python/portent/*.pyi python/portent/py.typed)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/python/portent)
foreach(path IN LISTS python_files)
  get_filename_component(name ${path} NAME)
  file(CREATE_LINK ${path} ${PROJECT_BINARY_DIR}/python/portent/${name} SYMBOLIC)
endforeach()
