# These see only the public headers.
find_package(Threads REQUIRED)
carom_add_c_tests(LINK Threads::Threads)
