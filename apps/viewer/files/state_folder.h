/* What outlasts the window: $XDG_STATE_HOME/carom, which holds the best scores and work that was not saved. */
#ifndef CAROM_VIEWER_FILES_STATE_FOLDER_H
#define CAROM_VIEWER_FILES_STATE_FOLDER_H

#include <stdbool.h>
#include <stddef.h>

/* Makes the folder if need be, and returns its path, for g_free(). NULL on failure, with the reason left for
 * carom_error_message(). */
char *make_state_folder(void);

/* NAN if the scene with this title has none. */
double read_best_score(const char *title);

/* A failure leaves its message for carom_error_message(). */
bool write_best_score(const char *title, double best);

/* The same for a list. Reading gives 0 for each that is missing. */
void read_high_scores(const char *title, double *list, size_t count);
bool write_high_scores(const char *title, const double *list, size_t count);

#endif
