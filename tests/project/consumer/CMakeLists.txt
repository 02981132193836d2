# A user's project, which takes carom from a checkout if CAROM_SOURCE is given and else from an installed package.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(CAROM_SOURCE)
    add_subdirectory(${CAROM_SOURCE} carom EXCLUDE_FROM_ALL)
else()
    find_package(carom 0.1 REQUIRED COMPONENTS scene)
    add_executable(hello_shared ../../../examples/hello.c)
    target_link_libraries(hello_shared carom::carom_shared)
    add_executable(load load.c)
    target_link_libraries(load carom::scene)
endif()

add_executable(hello ../../../examples/hello.c)
target_link_libraries(hello carom::carom)
