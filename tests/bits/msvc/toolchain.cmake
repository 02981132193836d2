# clang-cl, which has the MSVC ABI, on Debian. Microsoft's headers and libraries are not packaged, so Wine's stand in for them.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER_TARGET x86_64-pc-windows-msvc)
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES /usr/include/wine/wine/msvcrt /usr/include/wine/wine/windows)
set(CMAKE_MSVC_RUNTIME_LIBRARY "")
add_compile_definitions(_UCRT)

set(thread_storage ${CMAKE_BINARY_DIR}/thread_storage.obj)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
    clang --target=${CMAKE_C_COMPILER_TARGET} -c ${CMAKE_CURRENT_LIST_DIR}/thread_storage.c -o ${thread_storage})
set(libraries ucrtbase winecrt0 kernel32 ntdll)
list(TRANSFORM libraries REPLACE ".+" "/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/lib\\0.a")
list(PREPEND libraries ${thread_storage})
list(JOIN libraries " " libraries)
set(CMAKE_C_STANDARD_LIBRARIES "${libraries}" CACHE STRING "")

add_link_options(LINKER:-nodefaultlib LINKER:-manifest:no)
add_link_options("$<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,SHARED_LIBRARY>:LINKER:-entry:DllMainCRTStartup>")
