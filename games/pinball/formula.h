/* The values of things, of formulas, and of texts that hold formulas. */
#ifndef CAROM_GAMES_PINBALL_FORMULA_H
#define CAROM_GAMES_PINBALL_FORMULA_H

#include "games/pinball/tally.h"

/* Of a thing, or an own_value. */
double value_of(const pinball_tally *tally, int index);

/* It is always finite. `otherwise` stands in where there is no formula. */
double evaluate(const pinball_tally *tally, formula_id formula, double otherwise);

/* Text that does not fit is cut short between characters. */
void spell_out(const pinball_tally *tally, text_id text, char *result, size_t size);

#define GROUPED_BYTES sizeof "-1,000,000,000,000"

/* Rounded down, with commas between the thousands. */
void spell_number(double number, char result[GROUPED_BYTES]);

#endif
