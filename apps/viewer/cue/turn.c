#include "viewer/cue/turn.h"

#include <stdarg.h>
#include <stdio.h>

void advise(cue_turn *turn, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(turn->advice, sizeof turn->advice, format, arguments);
    va_end(arguments);
}

double power_of(const cue_turn *turn)
{
    return sqrt(turn->strike.speed / turn->top_speed);
}

void set_power(cue_turn *turn, double power)
{
    power = within(power, LEAST_POWER, 1);
    turn->strike.speed = turn->top_speed * power * power;
    turn->preview_is_stale = true;
}

void set_aim(cue_turn *turn, double angle)
{
    turn->strike.aim = remainder(angle, FULL_TURN);
    turn->preview_is_stale = true;
}

void set_tip(cue_turn *turn, point offset)
{
    if (length_of(offset) > turn->tip_limit) {
        offset = times(direction_of(offset), turn->tip_limit);
        if (allows_spin(turn)) {
            advise(turn, "That is as far from the centre as the tip can grip. Any further would be a miscue.");
        }
    }
    turn->strike.side = offset.x;
    turn->strike.top = offset.y;
    turn->preview_is_stale = true;
}

void set_elevation(cue_turn *turn, double angle)
{
    turn->strike.elevation = allows_spin(turn) ? within(angle, 0, STEEPEST_CUE) : 0;
    turn->preview_is_stale = true;
}
