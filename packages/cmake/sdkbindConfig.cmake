# find_package(sdkbind) defines sdkbind_generate(), which docs/build-systems.md describes.

if(CMAKE_VERSION VERSION_LESS 3.21)
  set(sdkbind_FOUND FALSE)
  set(sdkbind_NOT_FOUND_MESSAGE "sdkbind needs CMake 3.21 or later")
  return()
endif()

# The hints are for an installation and for a checkout.
find_program(SDKBIND_EXECUTABLE sdkbind
  HINTS "${CMAKE_CURRENT_LIST_DIR}/../../../bin" "${CMAKE_CURRENT_LIST_DIR}/../../build"
  NO_PACKAGE_ROOT_PATH NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(NOT SDKBIND_EXECUTABLE)
  set(sdkbind_FOUND FALSE)
  set(sdkbind_NOT_FOUND_MESSAGE "cannot find the sdkbind program: set SDKBIND_EXECUTABLE")
  return()
endif()

cmake_policy(VERSION 3.21...3.31)
include("${CMAKE_CURRENT_LIST_DIR}/sdkbindLocate.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/sdkbindShim.cmake")

# Bindings for the host would be silently wrong in a cross build.
function(_sdkbind_cross_triple result)
  set(triple "${CMAKE_${language}_COMPILER_TARGET}")
  if(NOT triple AND CMAKE_CROSSCOMPILING)
    execute_process(COMMAND "${CMAKE_${language}_COMPILER}" -dumpmachine
      OUTPUT_VARIABLE triple OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET RESULT_VARIABLE failed)
    if(failed OR NOT triple)
      message(FATAL_ERROR "sdkbind_generate cannot tell this cross build's target: pass TRIPLE")
    endif()
  endif()
  set(${result} "${triple}" PARENT_SCOPE)
endfunction()

# Splits a command line, and joins each -D or -U to its word.
function(_sdkbind_split_flags result line)
  separate_arguments(flags NATIVE_COMMAND "${line}")
  string(REGEX REPLACE "(^|;)(-[DU]);" "\\1\\2" flags "${flags}")
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# A custom command has no language, so this answers the generator expressions that ask for one.
function(_sdkbind_directory_property result property)
  get_directory_property(items ${property})
  string(REGEX REPLACE "\\$<COMPILE_LANGUAGE:([^<>]*,)?${language}(,[^<>]*)?>" 1 items "${items}")
  string(REPLACE "$<COMPILE_LANG_AND_ID:${language}," "$<${language}_COMPILER_ID:" items "${items}")
  string(REGEX REPLACE "\\$<COMPILE_LANG(UAGE|_AND_ID):[^<>]*>" 0 items "${items}")
  string(REPLACE "$<COMPILE_LANGUAGE>" "${language}" items "${items}")
  set(${result} "${items}" PARENT_SCOPE)
endfunction()

# The project's own flags that change what a header declares, or how it is laid out, in the order
# in which its compiler gets them.
function(_sdkbind_abi_flags result name)
  # CMake's regexes have at most nine groups.
  set(machine "32|64|x32|abi=.+|float-abi=.+|long-double-.+|rtd|regparm=.+|ms-bitfields|align-double")
  # A header may choose its alignments by a macro such as __AVX__.
  string(APPEND machine "|arch=.+|avx.*|sse.*")
  set(feature "short-enums|short-wchar|(un)?signed-(char|bitfields)|ms-extensions|pack-struct.*")
  set(wanted "^-([DU].+|m(no-)?(${machine})|f(no-)?(${feature}))$")
  if(NOT CMAKE_${language}_COMPILER_LOADED AND CMAKE_CXX_COMPILER_LOADED)
    set(language CXX)
  endif()

  # These may ask about the compiler, which only a target can answer.
  _sdkbind_directory_property(definitions COMPILE_DEFINITIONS)
  _sdkbind_directory_property(options COMPILE_OPTIONS)
  set_target_properties(${name} PROPERTIES
    SDKBIND_DEFINITIONS "${definitions}" SDKBIND_OPTIONS "${options}")
  set(definitions "$<TARGET_GENEX_EVAL:${name},$<TARGET_PROPERTY:${name},SDKBIND_DEFINITIONS>>")
  set(options "$<TARGET_GENEX_EVAL:${name},$<TARGET_PROPERTY:${name},SDKBIND_OPTIONS>>")
  _sdkbind_flag_for_each(flags -D "$<FILTER:${definitions},INCLUDE,.>")

  _sdkbind_split_flags(common "${CMAKE_${language}_FLAGS}")
  list(FILTER common INCLUDE REGEX "${wanted}")
  list(APPEND flags ${common})
  foreach(type IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER "${type}" suffix)
    _sdkbind_split_flags(own "${CMAKE_${language}_FLAGS_${suffix}}")
    list(FILTER own INCLUDE REGEX "${wanted}")
    list(TRANSFORM own REPLACE ">" "$<ANGLE-R>")
    list(TRANSFORM own REPLACE ".+" "$<$<CONFIG:${type}>:\\0>")
    list(APPEND flags ${own})
  endforeach()
  set(${result} ${flags} "$<FILTER:${options},INCLUDE,${wanted}>" PARENT_SCOPE)
endfunction()

# As in CMake's own commands, a generator expression must give absolute paths.
function(_sdkbind_make_absolute list base)
  set(paths)
  foreach(path IN LISTS ${list})
    if(NOT path MATCHES "^\\$<")
      cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${base}" NORMALIZE)
    endif()
    list(APPEND paths "${path}")
  endforeach()
  set(${list} "${paths}" PARENT_SCOPE)
endfunction()

# A header that the source folder neither has nor generates is left for the include path to find.
function(_sdkbind_place_headers all files)
  set(placed)
  set(known)
  foreach(header IN LISTS arg_HEADERS)
    set(path "${header}")
    _sdkbind_make_absolute(path "${CMAKE_CURRENT_SOURCE_DIR}")
    get_property(is_generated SOURCE "${path}" PROPERTY GENERATED)
    if(path STREQUAL header OR EXISTS "${path}" OR is_generated)
      set(header "${path}")
      list(APPEND known "${path}")
    endif()
    list(APPEND placed "${header}")
  endforeach()
  set(${all} "${placed}" PARENT_SCOPE)
  set(${files} "${known}" PARENT_SCOPE)
endfunction()

# Puts `flag` before each item, once generator expressions have become lists, or nothing.
function(_sdkbind_flag_for_each result flag items)
  set(flags)
  foreach(item IN LISTS items)
    if(item MATCHES "\\$<")
      list(APPEND flags "$<$<NOT:$<STREQUAL:${item},>>:${flag}$<JOIN:${item},$<SEMICOLON>${flag}>>")
    else()
      list(APPEND flags "${flag}${item}")
    endif()
  endforeach()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# Turns the caller's keywords into the options that choose an SDK and a target.
function(_sdkbind_sdk_options result)
  if(arg_SDK MATCHES "\\.json$")
    _sdkbind_make_absolute(arg_SDK "${CMAKE_CURRENT_SOURCE_DIR}")
  endif()
  _sdkbind_make_absolute(arg_ROOT "${CMAKE_CURRENT_SOURCE_DIR}")
  if(NOT arg_TRIPLE)
    _sdkbind_cross_triple(arg_TRIPLE)
  endif()
  list(TRANSFORM arg_SDK PREPEND --sdk=)
  list(TRANSFORM arg_LIBS PREPEND --libs=)
  list(TRANSFORM arg_PKG_CONFIG PREPEND --pkg-config=)
  list(TRANSFORM arg_ROOT PREPEND --root=)
  list(TRANSFORM arg_TRIPLE PREPEND --target=)
  set(${result} ${arg_SDK} ${arg_LIBS} ${arg_PKG_CONFIG} ${arg_ROOT} ${arg_TRIPLE}
    ${arg_SDK_OPTIONS} PARENT_SCOPE)
endfunction()

# The directives define a target named after the SDK, but two calls may want different libraries.
function(_sdkbind_use_answer name scope answer)
  file(READ "${answer}" directives)
  string(REGEX REPLACE "sdkbind::[A-Za-z0-9_]+" "sdkbind::${name}_sdk" directives "${directives}")
  cmake_language(EVAL CODE "${directives}")
  target_link_libraries(${name} ${scope} sdkbind::${name}_sdk)
endfunction()

# Builds a Python module's compiled engine beside it, for the Python that FindPython chooses.
function(_sdkbind_add_engine name source)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
  cmake_path(GET source STEM LAST_ONLY stem)
  cmake_path(GET source PARENT_PATH folder)
  string(MAKE_C_IDENTIFIER "${name}_${stem}" engine)
  Python_add_library(${engine} MODULE "${source}")
  add_dependencies(${engine} ${name}_bindings)
  set(extension .so)
  set(tag .abi3)
  if(WIN32)
    set(extension .pyd)
    set(tag "")
    target_link_directories(${engine} PRIVATE ${Python_LIBRARY_DIRS})
  endif()
  # Free-threaded Python has no limited API.
  if(Python_SOABI MATCHES "[0-9]td?-")
    set(tag ".${Python_SOABI}")
  endif()
  # The generator expression keeps a build type's own folder from being added.
  set_target_properties(${engine} PROPERTIES OUTPUT_NAME "${stem}" SUFFIX "${tag}${extension}"
    DEBUG_POSTFIX "" LIBRARY_OUTPUT_DIRECTORY "$<1:${folder}>")
endfunction()

function(sdkbind_generate name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "COMPILED;DYNAMIC;WRAP_STATIC_FNS" "SDK;ROOT;TRIPLE;SHIM"
    "OUTPUTS;HEADERS;LIBS;LIBRARIES;PKG_CONFIG;SDK_OPTIONS;INCLUDE_DIRECTORIES;DEFINITIONS;OPTIONS;CLANG_ARGS;DEPENDS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "sdkbind_generate does not know: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT arg_OUTPUTS OR NOT (arg_SDK OR arg_HEADERS))
    message(FATAL_ERROR "sdkbind_generate needs OUTPUTS, and HEADERS or an SDK")
  elseif(arg_LIBRARIES AND NOT arg_SHIM)
    message(FATAL_ERROR "sdkbind_generate takes LIBRARIES only for a SHIM")
  endif()
  set(language C)
  if(arg_SHIM)
    set(language CXX)
  endif()
  _sdkbind_make_absolute(arg_OUTPUTS "${CMAKE_CURRENT_BINARY_DIR}")
  _sdkbind_place_headers(headers header_files)
  _sdkbind_make_absolute(arg_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}")
  # An argument's own semicolon, as in a raw line of Rust, must outlast every expansion of the list.
  string(REPLACE "\\;" "\\$<SEMICOLON>" arg_OPTIONS "${arg_OPTIONS}")
  list(TRANSFORM arg_DEFINITIONS REPLACE "^-D" "")
  _sdkbind_sdk_options(options)

  set(stubs ${arg_OUTPUTS})
  list(FILTER stubs INCLUDE REGEX "\\.py$")
  set(engines)
  if(arg_COMPILED)
    list(APPEND arg_OPTIONS --compiled)
    list(TRANSFORM stubs REPLACE "\\.py$" _native.c OUTPUT_VARIABLE engines)
  endif()
  list(TRANSFORM stubs APPEND i)
  set(wrappers)
  if(arg_SHIM)
    _sdkbind_add_shim(${name})
    set(wrappers "${arg_SHIM}")
    set(scope PUBLIC)
  elseif(arg_WRAP_STATIC_FNS)
    set(wrappers "${CMAKE_CURRENT_BINARY_DIR}/${name}_extern.c")
    list(APPEND arg_OPTIONS --wrap-static-fns "--wrap-static-fns-path=${wrappers}")
    add_library(${name} STATIC "${wrappers}")
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    # The wrappers must see the functions that were bound.
    set_source_files_properties("${wrappers}" PROPERTIES COMPILE_OPTIONS "${arg_CLANG_ARGS}")
    set(scope PUBLIC)
  else()
    add_library(${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  if(arg_DYNAMIC)
    list(APPEND options --dynamic)
    target_link_libraries(${name} ${scope} ${CMAKE_DL_LIBS})
  endif()
  set(launcher "")
  set(sdk_folder "${CMAKE_BINARY_DIR}/CMakeFiles/sdkbind/${name}")
  if(arg_SDK OR arg_PKG_CONFIG)
    _sdkbind_locate(root_option "${sdk_folder}" ${options})
    _sdkbind_use_answer(${name} ${scope} "${sdk_folder}/answer")
    list(APPEND options ${root_option})
    list(APPEND arg_DEPENDS "${sdk_folder}/answer")
  endif()

  list(TRANSFORM arg_OUTPUTS PREPEND --output= OUTPUT_VARIABLE output_options)
  _sdkbind_abi_flags(abi_flags ${name})
  _sdkbind_flag_for_each(include_flags -I "${arg_INCLUDE_DIRECTORIES}")
  _sdkbind_flag_for_each(define_flags -D "${arg_DEFINITIONS}")
  list(TRANSFORM CMAKE_SYSROOT PREPEND --sysroot= OUTPUT_VARIABLE sysroot_flag)
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${name}.d")
  # The Makefile generators add each depfile to a list that they never prune, so a header that was
  # deleted would make every later build generate again.
  set(forget_headers)
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    set(forget_headers COMMAND "${CMAKE_COMMAND}" -E rm -f
      "CMakeFiles/${name}_bindings.dir/compiler_depend.internal")
  endif()
  add_custom_command(
    OUTPUT ${arg_OUTPUTS} ${stubs} ${engines} ${wrappers}
    COMMAND ${launcher} "${SDKBIND_EXECUTABLE}" generate ${headers} ${options} ${output_options}
      "--depfile=${depfile}" ${arg_OPTIONS}
      -- ${sysroot_flag} ${abi_flags} ${include_flags} ${define_flags} ${arg_CLANG_ARGS}
    ${forget_headers}
    DEPENDS "${SDKBIND_EXECUTABLE}" ${header_files} ${arg_DEPENDS}
    DEPFILE "${depfile}"
    COMMENT "Generating the bindings of ${name}"
    VERBATIM COMMAND_EXPAND_LISTS)
  add_custom_target(${name}_bindings ALL DEPENDS ${arg_OUTPUTS} ${stubs} ${engines} ${wrappers})
  add_dependencies(${name} ${name}_bindings)
  foreach(source IN LISTS engines)
    _sdkbind_add_engine(${name} "${source}")
  endforeach()
  if(arg_SDK OR arg_PKG_CONFIG)
    _sdkbind_watch(${name}_bindings "${sdk_folder}")
  endif()

  list(TRANSFORM arg_OUTPUTS REPLACE "/[^/]*$" "" OUTPUT_VARIABLE output_folders)
  target_include_directories(${name} ${scope} ${output_folders} ${arg_INCLUDE_DIRECTORIES})
  target_compile_definitions(${name} ${scope} ${arg_DEFINITIONS})
  set(${name}_OUTPUTS "${arg_OUTPUTS}" PARENT_SCOPE)
endfunction()
