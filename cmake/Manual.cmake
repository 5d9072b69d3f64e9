# cmake -DPROGRAM=... -DTEMPLATE=... -DOUTPUT=... -P Manual.cmake
# Writes a man page: the template, with what the program's --help says in place of @OPTIONS@.

function(read_help variable)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE help
                  COMMAND_ERROR_IS_FATAL ANY)
  set(${variable} "${help}" PARENT_SCOPE)
endfunction()

# An option is an indented line, with two spaces or more ahead of its meaning.
function(help_to_roff variable help)
  string(REGEX REPLACE "^Usage: [^\n]*" "" text "${help}")
  string(REPLACE "\\" "\\e" text "${text}")
  string(REGEX REPLACE "\n     +" " " text "${text}")
  string(REGEX REPLACE "\n  (-[^ \n]+( [^ \n]+)*) *" "\n.TP\n.B \"\\1\"\n" text "${text}")
  string(REGEX REPLACE "\n\n([A-Z][^\n]*:)\n" "\n.PP\n\\1\n" text "${text}")
  string(REGEX REPLACE "\n\n+" "\n" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(STRIP "${text}" text)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

read_help(help)
if(help MATCHES "\nCommands:((\n  [^\n]+)+)")
  string(REGEX MATCHALL "\n  [a-z]+" commands "${CMAKE_MATCH_1}")
  foreach(command IN LISTS commands)
    string(STRIP "${command}" command)
    read_help(help ${command})
    help_to_roff(section "${help}")
    string(APPEND OPTIONS ".SS ${command}\n${section}\n")
  endforeach()
  string(STRIP "${OPTIONS}" OPTIONS)
else()
  help_to_roff(OPTIONS "${help}")
endif()
configure_file(${TEMPLATE} ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
