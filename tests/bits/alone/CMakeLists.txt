# The driver and the core, as a project of their own for another compiler or machine.

cmake_minimum_required(VERSION 3.21)
project(same_bits LANGUAGES C)

add_subdirectory(../../.. carom)
carom_add_program(same_bits NAME same_bits SOURCES ../driver.c ../worlds.c)
target_include_directories(same_bits PRIVATE ../..)
