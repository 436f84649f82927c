# The models and the knowledge base are inside the library, so there is nothing else to install or find.
if(SKBUILD)
  # A wheel keeps everything in its package; a console script starts the program.
  set(program_dir portent/bin)
  set(library_dir portent)
  set(package_dir portent)
else()
  set(program_dir bin)
  set(library_dir lib)
  set(package_dir lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages/portent)
endif()

# A target finds Portent's library beside it, whether built or installed, and the dependencies where they were at build
# time. One search path serves both: CMake would pad a separate one with empty entries, which mean the working folder.
function(portent_install target destination built_to_library)
  file(RELATIVE_PATH to_library /${destination} /${library_dir})
  get_filename_component(dependencies ${LIGHTGBM} DIRECTORY)
  set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON
    INSTALL_RPATH "$ORIGIN/${built_to_library};$ORIGIN/${to_library};${dependencies}")
  install(TARGETS ${target} DESTINATION ${destination})
endfunction()

portent_install(portent_library ${library_dir} "")
portent_install(portent ${program_dir} "")
if(PORTENT_PYTHON)
  portent_install(_core ${package_dir} ../..)
  install(FILES ${python_files} DESTINATION ${package_dir})
endif()
