# The settings of `make sanitize`, for cmake -C.
set(CAROM_SANITIZE "address,undefined,float-cast-overflow" CACHE STRING "")
set(CMAKE_BUILD_TYPE Debug CACHE STRING "")
set(CMAKE_C_FLAGS_DEBUG "-O1 -g1" CACHE STRING "")
