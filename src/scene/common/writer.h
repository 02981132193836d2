/* Text on its way to a file or to memory. After a failure the rest is ignored, so only the end needs checking. */
#ifndef CAROM_SCENE_WRITER_H
#define CAROM_SCENE_WRITER_H

#include "scene/common/buffer.h"

#include <stdio.h>

/* Start with `file` alone set. */
typedef struct writer {
    FILE *file; /* NULL: all of the text stays in `pending` */
    buffer pending;
    carom_status status;
    bool needs_comma; /* before the next key of the open JSON object */
} writer;

/* Records `status` as the writer's, unless it has failed already. True while nothing has failed. */
bool crs_note(writer *out, carom_status status);

/* Hands the rest to the file, and frees the writer's memory. */
carom_status crs_finish_writing(writer *out);

void crs_put(writer *out, const char *text);
void crs_put_number(writer *out, double number);
void crs_put_integer(writer *out, int64_t number);

/* Each number with `separator` before it. */
void crs_put_numbers(writer *out, const char *separator, const double *numbers, size_t count);

/* A user's text as a CSV field that no spreadsheet takes for a formula. NULL is an empty field. */
void crs_put_csv_text(writer *out, const char *text);

void crs_put_json_text(writer *out, const char *text);
void crs_put_json_numbers(writer *out, const double *numbers, size_t count); /* a list of one or more */
void crs_put_json_vector(writer *out, carom_vec2 vector);

/* A JSON object on one line. */
void crs_begin_object(writer *out);
void crs_put_key(writer *out, const char *key);
void crs_end_object(writer *out);

void crs_put_number_member(writer *out, const char *key, double number);
void crs_put_vector_member(writer *out, const char *key, carom_vec2 vector);
void crs_put_null_member(writer *out, const char *key);

/* The key "points", with one or more. */
void crs_put_points_member(writer *out, const carom_vec2 *points, size_t count);

/* Nothing if `text` is NULL. */
void crs_put_text_member(writer *out, const char *key, const char *text);

#endif
