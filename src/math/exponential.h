/* The exponential from + - * / alone, so that it gives the same bits on every machine. */
#ifndef CAROM_MATH_EXPONENTIAL_H
#define CAROM_MATH_EXPONENTIAL_H

/* exp(-x) for x >= 0, to within an ulp or two; 0 once that is under 1e-304. */
double crm_decay(double x);

#endif
