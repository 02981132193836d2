# The settings of `make races`, for cmake -C.
set(CAROM_SANITIZE "thread" CACHE STRING "")
include(${CMAKE_CURRENT_LIST_DIR}/sanitize.cmake)
