/* Declares a function that the JavaScript side serves. */
#ifndef CAROM_WASM_HOST_H
#define CAROM_WASM_HOST_H

#define FROM_HOST(module, name) __attribute__((import_module(#module), import_name(#name)))

#endif
