# A user's project, which takes carom from an installed package. tests/bits/alone takes it from a checkout.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

# As the manual of 0.1.0 shows it, which must find every later release.
find_package(carom 0.1 REQUIRED COMPONENTS scene)
add_executable(hello ../../../examples/hello.c)
target_link_libraries(hello carom::carom)
add_executable(hello_shared ../../../examples/hello.c)
target_link_libraries(hello_shared carom::carom_shared)
add_executable(load load.c)
target_link_libraries(load carom::scene)
