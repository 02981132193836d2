# libcarom, the core. It needs only the C library and libm, and uses threads where there are any.

file(GLOB sources CONFIGURE_DEPENDS */*.c)
list(FILTER sources EXCLUDE REGEX "/scene/[^/]*$")
set(avx2_sources ${sources})
list(FILTER avx2_sources INCLUDE REGEX "_avx2\\.c$")
list(FILTER sources EXCLUDE REGEX "_avx(2|512)\\.c$")

find_package(Threads)
if(CMAKE_USE_PTHREADS_INIT AND NOT CMAKE_SYSTEM_NAME STREQUAL "WASI")
    carom_add_library(carom SOURCES ${sources} LINK ${CMAKE_THREAD_LIBS_INIT})
    target_compile_definitions(carom_objects PRIVATE CAROM_HAVE_THREADS)
else()
    carom_add_library(carom SOURCES ${sources})
endif()

# A debug build checks the invariants of the world after each advance.
target_compile_definitions(carom_objects PRIVATE $<$<CONFIG:Debug>:CAROM_VALIDATE>)

# In these folders GCC would pack pairs of doubles by way of memory, where each load waits for its two stores.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set(scalar_sources ${sources})
    list(FILTER scalar_sources INCLUDE REGEX "/(body|detect|handover|impact|index|math|motion|parts)/[^/]*$")
    list(FILTER scalar_sources EXCLUDE REGEX "/(curve|rig|swing)\\.c$") # these gain by it
    set_source_files_properties(${scalar_sources} PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
endif()

# Only these files may hold AVX2 or AVX-512 instructions. The engine calls them once it has seen that the processor has them.
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" CAROM_TARGET_IS_X86_64)
if(CAROM_TARGET_IS_X86_64)
    target_sources(carom_objects PRIVATE ${avx2_sources})
    carom_spell_options(avx2_options -mavx2 -mbmi -mbmi2 -mpopcnt -mno-fma)
    set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS "${avx2_options}")
    target_compile_definitions(carom_objects PRIVATE CAROM_HAVE_AVX2)
    if(NOT WIN32) # which does not tell the parts of AVX-512 apart, and where GCC misaligns what it spills
        target_sources(carom_objects PRIVATE fast/volley_avx512.c)
        set_source_files_properties(fast/volley_avx512.c PROPERTIES
            COMPILE_OPTIONS "-mavx512f;-mavx512bw;-mavx512dq;-mavx512vl;-mbmi;-mbmi2;-mpopcnt")
        target_compile_definitions(carom_objects PRIVATE CAROM_HAVE_AVX512)
    endif()
endif()
