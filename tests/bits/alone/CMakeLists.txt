# The driver for another compiler or machine. It takes the core from the checkout, as a user's project would.

cmake_minimum_required(VERSION 3.21)
project(same_bits LANGUAGES C)

add_subdirectory(../../.. carom)
add_library(driver OBJECT ../driver.c ../worlds.c)
target_include_directories(driver PRIVATE ../.. ../../../include)
add_executable(same_bits)
target_link_libraries(same_bits PRIVATE driver carom::carom)

# Beside the shared library, where Windows looks for it.
add_executable(same_bits_shared)
target_link_libraries(same_bits_shared PRIVATE driver carom::carom_shared)
set_target_properties(same_bits_shared PROPERTIES RUNTIME_OUTPUT_DIRECTORY carom)
