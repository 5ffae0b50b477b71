# What sdkbind_generate() does for SHIM. These functions read and change its arg_ variables.

# The shim links each library, and the parse checks its calls against what the library exports.
function(_sdkbind_link_shim name)
  string(REGEX REPLACE "(^|;)--library;" "\\1--library=" named "${arg_OPTIONS}")
  list(FILTER named INCLUDE REGEX "^--library=")
  list(TRANSFORM named REPLACE "^--library=" "")
  target_link_libraries(${name} PUBLIC ${named} ${arg_LIBRARIES})
  foreach(library IN LISTS arg_LIBRARIES)
    if(NOT TARGET "${library}")
      list(APPEND arg_OPTIONS "--library=${library}")
      continue()
    endif()
    list(APPEND arg_INCLUDE_DIRECTORIES
      "$<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>")
    list(APPEND arg_DEFINITIONS "$<TARGET_PROPERTY:${library},INTERFACE_COMPILE_DEFINITIONS>")
    get_target_property(type "${library}" TYPE)
    if(type MATCHES "^(SHARED|STATIC|UNKNOWN)_LIBRARY$")
      list(APPEND arg_OPTIONS "--library=$<TARGET_FILE:${library}>")
      list(APPEND arg_DEPENDS "${library}")
    endif()
  endforeach()
  foreach(list IN ITEMS OPTIONS INCLUDE_DIRECTORIES DEFINITIONS DEPENDS)
    set(arg_${list} "${arg_${list}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Makes the target `name` the shim's library. Rust and C link it. Any other language loads it, so
# then it is a shared library, beside the first such output.
macro(_sdkbind_add_shim name)
  if(NOT CMAKE_CXX_COMPILER_LOADED)
    message(FATAL_ERROR "sdkbind_generate needs C++ for a SHIM: add CXX to project()")
  endif()
  _sdkbind_make_absolute(arg_SHIM "${CMAKE_CURRENT_BINARY_DIR}")
  set(loaders ${arg_OUTPUTS})
  if(NOT arg_DYNAMIC)
    list(FILTER loaders EXCLUDE REGEX "\\.(rs|h)$")
  endif()
  if(loaders)
    list(GET loaders 0 loader)
    cmake_path(GET loader PARENT_PATH folder)
    add_library(${name} SHARED "${arg_SHIM}")
    # The generator expression keeps a build type's own folder from being added.
    set_target_properties(${name} PROPERTIES
      LIBRARY_OUTPUT_DIRECTORY "$<1:${folder}>" RUNTIME_OUTPUT_DIRECTORY "$<1:${folder}>")
  else()
    add_library(${name} STATIC "${arg_SHIM}")
  endif()
  cmake_path(GET arg_SHIM STEM LAST_ONLY stem)
  set_target_properties(${name} PROPERTIES
    OUTPUT_NAME "${stem}" DEBUG_POSTFIX "" POSITION_INDEPENDENT_CODE ON)
  # The shim must see the declarations that were bound.
  set_source_files_properties("${arg_SHIM}" PROPERTIES COMPILE_OPTIONS "${arg_CLANG_ARGS}")
  if(CMAKE_CXX_STANDARD)
    string(REPLACE 23 2b standard "${CMAKE_CXX_STANDARD}") # clang before 17 knows only this name
    list(PREPEND arg_CLANG_ARGS "-std=gnu++${standard}")
  endif()
  list(PREPEND arg_CLANG_ARGS -xc++)
  _sdkbind_link_shim(${name})
  list(APPEND arg_OPTIONS "--shim=${arg_SHIM}")
endmacro()
