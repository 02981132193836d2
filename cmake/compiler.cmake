# Stops at a compiler that cannot build carom, and says which can. The engine is C17, and its SIMD code is written in
# the vector extensions of GCC and Clang.

function(carom_check_compiler)
    # The first release of each that has C17. IntelLLVM and the other names that end in Clang are built on Clang.
    set(first_GNU 8)
    set(first_Clang 6)
    set(first_AppleClang 10)

    set(id "${CMAKE_C_COMPILER_ID}")
    string(REPLACE "GNU" "GCC" name "${id}")
    string(STRIP "${name} ${CMAKE_C_COMPILER_VERSION} (${CMAKE_C_COMPILER})" name)
    set(advice "Use GCC ${first_GNU} or later, or Clang ${first_Clang} or later: name it in CC, in a new build folder.")
    if(id STREQUAL "MSVC")
        set(advice "Use Clang, whose libraries link with MSVC's: install Visual Studio's Clang tools, and configure a \
new build folder with -T ClangCL or -DCMAKE_C_COMPILER=clang-cl.")
    endif()

    if(NOT id MATCHES "^GNU$|^IntelLLVM$|Clang$")
        message(FATAL_ERROR "carom cannot be built with ${name}, which lacks GCC's vector extensions. ${advice}")
    elseif(DEFINED first_${id} AND CMAKE_C_COMPILER_VERSION VERSION_LESS first_${id})
        message(FATAL_ERROR "carom cannot be built with ${name}, which is too old for C17. ${advice}")
    endif()
endfunction()

carom_check_compiler()
