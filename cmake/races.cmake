# The settings of `make races`, for cmake -C.
set(CAROM_SANITIZE "thread" CACHE STRING "")
set(CMAKE_BUILD_TYPE Debug CACHE STRING "")
set(CMAKE_C_FLAGS_DEBUG "-O1 -g1" CACHE STRING "")
