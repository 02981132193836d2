# Optimises all of a module's code as one program, which makes it smaller than the linker's own optimisation does.
#
# Each file has its own copy of the inline functions of the headers. Here they are merged before anything is inlined,
# so that a module holds each once. And a function that another file calls is not absorbed by its only caller: a host
# compiles a function as a whole, and a huge one would keep a short run waiting.

file(REAL_PATH ${CMAKE_C_COMPILER} compiler)
get_filename_component(compiler_folder ${compiler} DIRECTORY)
find_program(LLVM_LINK llvm-link PATHS ${compiler_folder} NO_DEFAULT_PATH)
find_program(LLVM_OPT opt PATHS ${compiler_folder} NO_DEFAULT_PATH)
find_program(LLVM_LLC llc PATHS ${compiler_folder} NO_DEFAULT_PATH)

set(passes
    # Merge equal functions, and again once they are tidied. Pass small structs as their members.
    mergefunc globaldce "function(sroa,instcombine,simplifycfg)" mergefunc "cgscc(argpromotion)"
    # The usual optimisation, in which each function keeps the level that its file was given.
    "lto-pre-link<Os>" mergefunc
    # Make use of knowing every caller.
    internalize globaldce ipsccp globalopt function-attrs rpo-function-attrs "cgscc(argpromotion)" deadargelim constmerge
    "function(sroa,instcombine,simplifycfg,gvn,memcpyopt,dse,instcombine,simplifycfg)" mergefunc globaldce)
list(JOIN passes , passes)

# What these turn off makes WebAssembly larger, and the host does its own optimising.
set(smaller_code -enable-pre=false -enable-load-pre=false -jump-threading-threshold=0 -disable-licm-promotion
    -vectorize-loops=false -unroll-threshold=0 -replexitval=never)
# A call takes fewer bytes than LLVM supposes, and so does a choice without a branch.
list(APPEND smaller_code -inline-call-penalty=10 -phi-node-folding-threshold=8 -two-entry-phi-node-folding-threshold=12)

# What a module may define in place of the C library, whose own code calls them too.
set(library_functions malloc calloc realloc free fwrite snprintf vsnprintf strerror strtod)

# carom_link_whole(TARGET EXPORTS function... LIBRARIES object_library...): adds the libraries' code to a module.
function(carom_link_whole target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "EXPORTS;LIBRARIES")
    if(NOT (LLVM_LINK AND LLVM_OPT AND LLVM_LLC))
        message(WARNING "There is no llvm-link, opt or llc in ${compiler_folder}, so ${target}.wasm will be larger.")
        target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})
        return()
    endif()
    set(objects)
    foreach(library ${arg_LIBRARIES})
        # Merged functions may be about different types, so no type may be taken as a promise.
        target_compile_options(${library} PRIVATE "SHELL:-Xclang -disable-llvm-passes" -fno-strict-aliasing)
        list(APPEND objects $<TARGET_OBJECTS:${library}>)
    endforeach()
    string(JOIN , kept ${arg_EXPORTS} ${library_functions})
    set(whole ${CMAKE_CURRENT_BINARY_DIR}/${target}_whole)
    add_custom_command(OUTPUT ${whole}.o
        COMMAND ${LLVM_LINK} ${objects} -o ${whole}_linked.bc
        COMMAND ${LLVM_OPT} -passes=${passes} -internalize-public-api-list=${kept} ${smaller_code}
            ${whole}_linked.bc -o ${whole}.bc
        COMMAND ${LLVM_LLC} -disable-lsr -function-sections -data-sections -filetype=obj ${whole}.bc -o ${whole}.o
        DEPENDS ${arg_LIBRARIES} ${objects}
        COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE ${whole}.o)
endfunction()
