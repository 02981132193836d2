# Cross-compiles to WebAssembly with Clang and wasi-libc. Debian keeps that library under /usr; WASI_SYSROOT in the
# environment names another place, and WASM_CC another Clang.

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_SYSROOT /usr)
if(DEFINED ENV{WASM_CC})
    set(CMAKE_C_COMPILER $ENV{WASM_CC})
endif()
if(DEFINED ENV{WASI_SYSROOT})
    set(CMAKE_SYSROOT $ENV{WASI_SYSROOT})
endif()
