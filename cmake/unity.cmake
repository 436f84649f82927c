# Each folder is compiled as one unit, in a third of the time. So a folder's files cannot use one name for two things,
# even in anonymous namespaces. Turn it off to rebuild more quickly after a change to one file.
option(PORTENT_UNITY "Compile each folder as one unit" ON)

function(portent_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PORTENT_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes_itself REGEX "hwy/foreach_target.h")
    get_filename_component(folder ${source} DIRECTORY)
    get_filename_component(folder ${folder} NAME)
    if(includes_itself)
      # Vector code is too slow to test unless it is inlined.
      set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Sanitize>:-O2>")
    else()
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endif()
  endforeach()
endfunction()
