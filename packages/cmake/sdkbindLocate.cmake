# Finds an SDK while configuring, and asks again at the start of each build, which configures anew if
# the answer has changed. So a target's bindings and its libraries come from one installation.
#
# Each target has a folder here with two files: the `question` that sdkbind was asked, and its
# `answer`, the link directives. The build runs this file as a script.

cmake_policy(VERSION 3.21...3.31)

# Sets `printed` to what `sdkbind link` prints, or ends the run with its message. Reads a question's
# `launcher`.
function(_sdkbind_link printed format)
  execute_process(COMMAND ${launcher} "${SDKBIND_EXECUTABLE}" link ${ARGN} --format=${format}
    WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
    OUTPUT_VARIABLE output ERROR_VARIABLE messages RESULT_VARIABLE failed)
  if(failed)
    string(REPLACE "\n" "\n  " messages "  ${messages}")
    message(FATAL_ERROR "sdkbind failed (${failed}):\n${messages}")
  elseif(messages AND format STREQUAL "json")
    message(WARNING "${messages}")
  endif()
  set(${printed} "${output}" PARENT_SCOPE)
endfunction()

# A root that was found is kept until a variable names another, so that `CUDA_PATH=x cmake` followed
# by a plain build stays with x. Reads a question's variables.
function(_sdkbind_kept_root option)
  set(${option} "" PARENT_SCOPE)
  foreach(variable IN LISTS root_variables)
    if(NOT "$ENV{${variable}}" STREQUAL "")
      return()
    endif()
  endforeach()
  if(IS_DIRECTORY "${root}")
    set(${option} "--root=${root}" PARENT_SCOPE)
  endif()
endfunction()

# pkg-config's variables are kept as a root is, so that `PKG_CONFIG_PATH=x cmake` followed by a plain
# build stays with x. `launcher` becomes the command that sets them, unless none is set.
function(_sdkbind_keep_pkg_config_variables)
  set(settings)
  foreach(name PKG_CONFIG PKG_CONFIG_PATH PKG_CONFIG_LIBDIR PKG_CONFIG_SYSROOT_DIR)
    # A semicolon would split the setting, so such a value is left to the build's own environment.
    if("$ENV{${name}}" MATCHES "^[^;]+$")
      list(APPEND settings "${name}=$ENV{${name}}")
    endif()
  endforeach()
  if(settings)
    set(launcher "${CMAKE_COMMAND}" -E env ${settings} PARENT_SCOPE)
  endif()
endfunction()

function(_sdkbind_read_root_variables result json)
  set(names)
  string(JSON count LENGTH "${json}" root_variables)
  while(count GREATER 0)
    math(EXPR count "${count} - 1")
    string(JSON name GET "${json}" root_variables ${count})
    list(APPEND names "${name}")
  endwhile()
  set(${result} "${names}" PARENT_SCOPE)
endfunction()

# Leaves the file's time alone unless its text changes.
function(_sdkbind_write path text)
  file(WRITE "${path}.new" "${text}")
  file(COPY_FILE "${path}.new" "${path}" ONLY_IF_DIFFERENT)
  file(REMOVE "${path}.new")
endfunction()

# Fills `folder`, and sets `root_option` and `launcher` to what makes sdkbind take the same installation
# again.
function(_sdkbind_locate root_option folder)
  foreach(name asked root root_variables launcher)
    set(${name} "")
  endforeach()
  include("${folder}/question" OPTIONAL)
  if(NOT "${asked}" STREQUAL "${ARGN}")
    set(root "")
  endif()
  _sdkbind_keep_pkg_config_variables()
  _sdkbind_kept_root(kept)
  _sdkbind_link(json json ${ARGN} ${kept})
  _sdkbind_link(answer cmake ${ARGN} ${kept})
  _sdkbind_read_root_variables(root_variables "${json}")
  string(JSON root GET "${json}" root)
  string(JSON source GET "${json}" source)
  if(source MATCHES "^--" AND NOT kept)
    set(root "") # an option chose it, and will again
  endif()

  set(asked "${ARGN}")
  set(question "")
  foreach(name asked root root_variables launcher)
    string(APPEND question "set(${name} [======[${${name}}]======])\n")
  endforeach()
  _sdkbind_write("${folder}/question" "${question}")
  _sdkbind_write("${folder}/answer" "${answer}")
  list(TRANSFORM root PREPEND --root=)
  set(${root_option} "${root}" PARENT_SCOPE)
  set(launcher "${launcher}" PARENT_SCOPE)
endfunction()

# Makes `target` wait until the build has asked again what `folder` was asked.
function(_sdkbind_watch target folder)
  cmake_path(GET folder PARENT_PATH home)
  if(NOT TARGET sdkbind_locate)
    file(WRITE "${home}/watched.txt" "")
    file(TOUCH "${home}/changed.stamp")
    add_custom_target(sdkbind_locate
      COMMAND "${CMAKE_COMMAND}" "-DSDKBIND_EXECUTABLE=${SDKBIND_EXECUTABLE}" "-Dhome=${home}"
        "-Dbuild=${CMAKE_BINARY_DIR}" "-Dgenerator=${CMAKE_GENERATOR}"
        -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      BYPRODUCTS "${home}/changed.stamp"
      WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
      COMMENT "Checking the SDKs"
      VERBATIM)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${home}/changed.stamp")
  endif()
  cmake_path(GET folder FILENAME name)
  file(APPEND "${home}/watched.txt" "${name}\n")
  add_dependencies(${target} sdkbind_locate)
endfunction()

function(_sdkbind_check)
  file(STRINGS "${home}/watched.txt" names)
  foreach(name IN LISTS names)
    include("${home}/${name}/question")
    _sdkbind_kept_root(kept)
    _sdkbind_link(answer cmake ${asked} ${kept})
    file(READ "${home}/${name}/answer" old_answer)
    if(answer STREQUAL old_answer)
      continue()
    endif()
    # Ninja makes this file before it reads its own, and then configures again by itself.
    file(TOUCH "${home}/changed.stamp")
    if(generator MATCHES "Makefiles")
      execute_process(COMMAND "${CMAKE_COMMAND}" "${build}" COMMAND_ERROR_IS_FATAL ANY)
    elseif(NOT generator MATCHES "Ninja")
      message(FATAL_ERROR "The SDK of ${name} has changed. Build again to use it.")
    endif()
    return()
  endforeach()
endfunction()

if(CMAKE_SCRIPT_MODE_FILE STREQUAL CMAKE_CURRENT_LIST_FILE)
  _sdkbind_check()
endif()
