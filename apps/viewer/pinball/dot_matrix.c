#include "viewer/pinball/dot_matrix.h"

#include <string.h>

#define COLOR_DARK_DOT 0xff2a1508U
#define COLOR_MASK 0xff080403U

/* The rows of each sign's dots, from the top, with spaces between. The blank comes last, and stands for any sign that
 * is missing. */
static const struct letter {
    char sign;
    const char *dots;
} LETTERS[] = {
    {'A', ".###. #...# #...# ##### #...# #...# #...#"},
    {'B', "####. #...# #...# ####. #...# #...# ####."},
    {'C', ".#### #.... #.... #.... #.... #.... .####"},
    {'D', "####. #...# #...# #...# #...# #...# ####."},
    {'E', "##### #.... #.... ####. #.... #.... #####"},
    {'F', "##### #.... #.... ####. #.... #.... #...."},
    {'G', ".#### #.... #.... #..## #...# #...# .####"},
    {'H', "#...# #...# #...# ##### #...# #...# #...#"},
    {'I', "### .#. .#. .#. .#. .#. ###"},
    {'J', "....# ....# ....# ....# ....# #...# .###."},
    {'K', "#...# #..#. #.#.. ##... #.#.. #..#. #...#"},
    {'L', "#.... #.... #.... #.... #.... #.... #####"},
    {'M', "#...# ##.## #.#.# #...# #...# #...# #...#"},
    {'N', "#...# ##..# #.#.# #..## #...# #...# #...#"},
    {'O', ".###. #...# #...# #...# #...# #...# .###."},
    {'P', "####. #...# #...# ####. #.... #.... #...."},
    {'Q', ".###. #...# #...# #...# #.#.# #..#. .##.#"},
    {'R', "####. #...# #...# ####. #..#. #...# #...#"},
    {'S', ".#### #.... #.... .###. ....# ....# ####."},
    {'T', "##### ..#.. ..#.. ..#.. ..#.. ..#.. ..#.."},
    {'U', "#...# #...# #...# #...# #...# #...# .###."},
    {'V', "#...# #...# #...# #...# .#.#. .#.#. ..#.."},
    {'W', "#...# #...# #...# #...# #.#.# ##.## #...#"},
    {'X', "#...# #...# .#.#. ..#.. .#.#. #...# #...#"},
    {'Y', "#...# #...# .#.#. ..#.. ..#.. ..#.. ..#.."},
    {'Z', "##### ....# ...#. ..#.. .#... #.... #####"},
    {'0', ".###. #...# #...# #...# #...# #...# .###."},
    {'1', "..#.. .##.. ..#.. ..#.. ..#.. ..#.. .###."},
    {'2', "####. ....# ....# .###. #.... #.... #####"},
    {'3', "####. ....# ....# .###. ....# ....# ####."},
    {'4', "#...# #...# #...# ##### ....# ....# ....#"},
    {'5', "##### #.... #.... ####. ....# ....# ####."},
    {'6', ".###. #.... #.... ####. #...# #...# .###."},
    {'7', "##### ....# ...#. ..#.. ..#.. ..#.. ..#.."},
    {'8', ".###. #...# #...# .###. #...# #...# .###."},
    {'9', ".###. #...# #...# .#### ....# ....# .###."},
    {',', ". . . . . . # #"},
    {'.', ". . . . . . #"},
    {':', ". . # . . # ."},
    {'!', "# # # # # . #"},
    {'\'', "# # . . . . ."},
    {'-', "... ... ... ### ... ... ..."},
    {'+', "..... ..#.. ..#.. ##### ..#.. ..#.. ....."},
    {'/', "..# ..# .#. .#. .#. #.. #.."},
    {'?', ".###. #...# ....# ..##. ..#.. ..... ..#.."},
    {' ', ".. .. .. .. .. .. .."},
};

static const char *dots_of(char sign)
{
    const struct letter *found = LETTERS;
    int capital = sign >= 'a' && sign <= 'z' ? sign - 'a' + 'A' : sign;
    while (found->sign != capital && found->sign != ' ') {
        found++;
    }
    return found->dots;
}

static int columns_of(const char *dots)
{
    return (int)strcspn(dots, " ");
}

int dot_width(const char *text)
{
    int width = -1;
    for (; *text; text++) {
        width += columns_of(dots_of(*text)) + 1;
    }
    return width;
}

static rect dots_area(const dot_matrix *matrix, point first_dot, double columns, double rows)
{
    point corner = along(matrix->corner, first_dot, matrix->pitch);
    return rect_at(corner.x, corner.y, columns * matrix->pitch, rows * matrix->pitch);
}

/* Dots that are next to each other in a row are one box, which the mask then parts. */
void write_dots(draw_list *list, const dot_matrix *matrix, point first_dot, int size, color paint, const char *text)
{
    for (; *text && first_dot.x + dot_width((const char[]){*text, 0}) * size <= MATRIX_COLUMNS; text++) {
        const char *dots = dots_of(*text);
        int stride = columns_of(dots) + 1;
        for (int at = (int)strcspn(dots, "#"); dots[at]; at += (int)strcspn(dots + at, "#")) {
            int run = (int)strspn(dots + at, "#");
            int row = at / stride;
            draw_box(list, dots_area(matrix, along(first_dot, (point){at % stride, row}, size), run * size, size), 0,
                     paint);
            at += run;
        }
        first_dot.x += stride * size;
    }
}

void draw_matrix_ground(draw_list *list, const dot_matrix *matrix)
{
    rect area = dots_area(matrix, (point){0, 0}, MATRIX_COLUMNS, matrix->rows);
    draw_box(list, padded(area, 3), 4, COLOR_MASK);
    draw_box(list, area, 0, COLOR_DARK_DOT);
}

void draw_matrix_mask(draw_list *list, const dot_matrix *matrix)
{
    /* A whole point wide, so that it is sharp, and fainter where the dots are small. */
    color paint = faded(COLOR_MASK, within(0.3 * (matrix->pitch - 1), 0, 0.8));
    double width = 1 / matrix->pitch;
    for (int column = 0; column < MATRIX_COLUMNS; column++) {
        draw_box(list, dots_area(matrix, (point){column, 0}, width, matrix->rows), 0, paint);
    }
    for (int row = 0; row < matrix->rows; row++) {
        draw_box(list, dots_area(matrix, (point){0, row}, MATRIX_COLUMNS, width), 0, paint);
    }
}
