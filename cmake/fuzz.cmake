# The settings of `make fuzz`, for cmake -C.
set(CMAKE_C_COMPILER clang CACHE STRING "")
set(CAROM_SANITIZE "address,undefined,float-cast-overflow,fuzzer-no-link" CACHE STRING "")
set(CMAKE_C_FLAGS "-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION" CACHE STRING "")
include(${CMAKE_CURRENT_LIST_DIR}/sanitize.cmake)
