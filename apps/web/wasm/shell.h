/* The viewer's shell on a page. ../src/viewer.ts calls what is marked FOR_PAGE, and describes it. */
#ifndef CAROM_WEB_SHELL_H
#define CAROM_WEB_SHELL_H

#include "viewer/viewer.h"

#define FOR_PAGE(name, result, parameters)                      \
    __attribute__((export_name(#name))) result name parameters; \
    result name parameters

/* The one that the page shows. */
extern viewer on_page;

#endif
