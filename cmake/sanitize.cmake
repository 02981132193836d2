# The settings of `make sanitize`, for cmake -C. Clang adds its checks after it has optimised, so its programs run
# faster than GCC's, and lld is quick to link its large runtime into each test.
set(CMAKE_C_COMPILER clang CACHE STRING "")
set(CAROM_SANITIZE "address,undefined,float-cast-overflow" CACHE STRING "")
set(CMAKE_EXE_LINKER_FLAGS -fuse-ld=lld CACHE STRING "")
set(CMAKE_BUILD_TYPE Debug CACHE STRING "")
set(CMAKE_C_FLAGS_DEBUG "-O1 -g1" CACHE STRING "")
