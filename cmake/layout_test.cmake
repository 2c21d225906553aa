# For projects that use find_package(Mote):
#
#   mote_add_layout_test(<name> HEADER <file>
#     [TYPES <type>...] [KERNELS <kernel>...]
#     [TARGET <target>]      take its include folders and definitions
#     [OPTIONS <option>...]) passed on to `mote layout`
#
# It adds the test <name>.<type> for each type and kernel. With neither, the one test <name> checks every
# struct that the header defines. Only a match passes.

function(mote_add_layout_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER;TARGET" "TYPES;KERNELS;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "mote_add_layout_test(${name}): unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT DEFINED arg_HEADER)
    message(FATAL_ERROR "mote_add_layout_test(${name}) needs a HEADER")
  endif()
  get_filename_component(header "${arg_HEADER}" ABSOLUTE)

  # The list starts with a word, since an empty one would become an empty argument.
  set(flags layout)
  # A library's usage requirements count too, since a header-only one has nothing else.
  if(DEFINED arg_TARGET)
    foreach(scope "" INTERFACE_)
      foreach(kind "I;INCLUDE_DIRECTORIES" "D;COMPILE_DEFINITIONS")
        list(GET kind 0 letter)
        list(GET kind 1 property)
        set(values "$<FILTER:$<TARGET_PROPERTY:${arg_TARGET},${scope}${property}>,EXCLUDE,^$>")
        list(APPEND flags "$<$<BOOL:${values}>:-${letter}$<JOIN:${values},$<SEMICOLON>-${letter}>>")
      endforeach()
    endforeach()
  endif()
  string(REPLACE ";" "$<SEMICOLON>" flags "${flags}")
  set(command Mote::mote "$<FILTER:${flags},EXCLUDE,^$>" "${header}" ${arg_OPTIONS})

  foreach(type IN LISTS arg_TYPES)
    add_test(NAME "${name}.${type}" COMMAND ${command} --type "${type}" COMMAND_EXPAND_LISTS)
  endforeach()
  foreach(kernel IN LISTS arg_KERNELS)
    add_test(NAME "${name}.${kernel}" COMMAND ${command} --kernel "${kernel}" COMMAND_EXPAND_LISTS)
  endforeach()
  if(NOT DEFINED arg_TYPES AND NOT DEFINED arg_KERNELS)
    add_test(NAME "${name}" COMMAND ${command} COMMAND_EXPAND_LISTS)
  endif()
endfunction()
