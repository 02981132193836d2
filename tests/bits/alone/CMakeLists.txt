# The driver for another compiler or machine. It takes the core from the checkout, as a user's project would.

cmake_minimum_required(VERSION 3.21)
project(same_bits LANGUAGES C)

add_subdirectory(../../.. carom)
add_executable(same_bits ../driver.c ../worlds.c)
target_include_directories(same_bits PRIVATE ../..)
target_link_libraries(same_bits PRIVATE carom::carom)
