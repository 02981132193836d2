# The settings of `make abi`, for cmake -C: the two libraries alone, with the debugging data that describes their types.
set(CAROM_BUILD_APPS OFF CACHE BOOL "")
set(CMAKE_BUILD_TYPE Debug CACHE STRING "")
