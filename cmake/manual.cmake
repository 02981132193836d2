# cmake -DPROGRAM=carom -DOUTPUT=carom.1 -P manual.cmake
# Writes the manual page from the command's own help, so that the two cannot differ.

function(carom_help_as_roff result)
    execute_process(COMMAND ${ARGN} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\\" "\\e" text "${text}")
    string(REPLACE "-" "\\-" text "${text}")
    string(REPLACE "'" "\\(aq" text "${text}")
    string(REPLACE "\n." "\n\\&." text "${text}")
    string(REGEX REPLACE "^Usage: ([^\n]*)" ".B \\1" text "${text}")
    string(REGEX REPLACE "\nExamples:\n(.*)$" "\n.B Examples\n.nf\n\\1.fi\n" text "${text}")
    string(REGEX REPLACE "\n(Options|Commands):\n" "\n" text "${text}")
    # An entry of a list is its name, a gap, and a description that may go on in deeply indented lines.
    string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)(  +|\n    +)" "\n.TP\n.B \\1\n" text "${text}")
    string(REGEX REPLACE "\n    +" "\n" text "${text}")
    string(REGEX REPLACE "\n\n+" "\n.PP\n" text "${text}")
    string(REPLACE "\n.PP\n.TP\n" "\n.TP\n" text "${text}")
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

execute_process(COMMAND ${PROGRAM} --version OUTPUT_VARIABLE version COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "carom [0-9.]+" version "${version}")
string(TIMESTAMP today "%Y-%m-%d" UTC)
carom_help_as_roff(overview ${PROGRAM})
set(page ".TH CAROM 1 ${today} \"${version}\"\n.nh\n.ad l\n.SH NAME\ncarom \\- exact ball physics\n")
string(APPEND page ".SH SYNOPSIS\n${overview}")
string(REGEX MATCHALL "\\.TP\n\\.B [a-z]+" commands "${overview}")
list(TRANSFORM commands REPLACE ".* " "")
foreach(command IN LISTS commands)
    carom_help_as_roff(section ${PROGRAM} ${command})
    string(TOUPPER ${command} heading)
    string(APPEND page ".SH CAROM ${heading}\n${section}")
endforeach()
file(WRITE ${OUTPUT} "${page}.SH EXIT STATUS\n0 on success, 1 for bad input or a failed write, 2 for a wrong call, "
     "and 130 after Ctrl\\-C.\n.SH SEE ALSO\nThe scene format and the library are described in the project's manual, "
     "which the Debian package puts in\n.IR /usr/share/doc/carom .\n")
