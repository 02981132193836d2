/* Text in a draw list. It may hold any bytes: those that are not printable UTF-8 are replaced. What takes knowledge of
 * fonts or of Unicode is left to the back end: see draw_list. */
#ifndef CAROM_DRAW_TEXT_H
#define CAROM_DRAW_TEXT_H

#include "draw/list.h"

#define FONT_TITLE ((font){17, true})
#define FONT_BODY ((font){13, false})
#define FONT_STRONG ((font){13, true})
#define FONT_SMALL ((font){11, false})

/* Short text by value. */
typedef struct phrase {
    char text[128];
} phrase;

__attribute__((format(printf, 1, 2))) phrase phrase_of(const char *format, ...);

/* A number to three digits or so, as "12.5", "10,000" or "1.5e-9". */
phrase number_text(double value);

/* A whole number with commas. */
phrase count_text(uint64_t count);

/* A round number (1, 2 or 5 times a power of ten) that is at least `least`, which must be positive. */
double round_step(double least);

/* Copies as much as fits `capacity`, with what is not printable replaced. Returns the length of the copy. */
size_t copy_printable(const draw_list *list, char *copy, size_t capacity, const char *text);

double text_width(const draw_list *list, const char *text, font face);

/* `place` is halfway up the capitals. */
void draw_text(draw_list *list, point place, text_anchor anchor, font face, color paint, const char *text);

/* Wraps text to `width`, from the left end of its first line, and cuts it with an ellipsis after `most_lines`.
 * Returns the number of lines. With a `paint` of 0 it only counts them. */
int draw_paragraph(draw_list *list, point place, double width, int most_lines, font face, color paint,
                   const char *text);

static inline double line_height(font face)
{
    return round(face.size * 1.4);
}

#endif
