# The settings of `make fuzz`, for cmake -C.
set(CAROM_SANITIZE "address,undefined,float-cast-overflow,fuzzer-no-link" CACHE STRING "")
include(${CMAKE_CURRENT_LIST_DIR}/sanitize.cmake)
