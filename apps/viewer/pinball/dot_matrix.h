/* A display of glowing dots, with capitals, digits and a few signs. */
#ifndef CAROM_VIEWER_PINBALL_DOT_MATRIX_H
#define CAROM_VIEWER_PINBALL_DOT_MATRIX_H

#include "draw/list.h"

#define MATRIX_COLUMNS 100
#define COLOR_DOT 0xffff9a2eU

typedef struct dot_matrix {
    point corner; /* the top left one, on the screen */
    double pitch; /* from dot to dot */
    int rows;
} dot_matrix;

/* The dots that some text takes from side to side, at size 1. */
int dot_width(const char *text);

/* Writes text, whose dots are `size` dots wide, from this dot on. */
void write_dots(draw_list *list, const dot_matrix *matrix, point first_dot, int size, color paint, const char *text);

/* Before and after the writing. */
void draw_matrix_ground(draw_list *list, const dot_matrix *matrix);
void draw_matrix_mask(draw_list *list, const dot_matrix *matrix);

#endif
