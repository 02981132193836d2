"""Moving a world's time on, the actions that wait in it, and the events that come of it."""

from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from carom._convert import as_integer, as_number, to_c, word_for
from carom._handle import Handle
from carom._native import c, defaults, lib, numpy_type, packed, pointer_to
from carom._notices import warn, warns_of_overlap
from carom.action import Action, action_def, read_action
from carom.events import Events, EventType, event_mask
from carom.fields import Target
from carom.sweeps import stop_if_abandoned

StopReason: TypeAlias = Literal["time", "event", "rest", "max_work"]

# Some hundredths of a second. Python sees a signal only between calls, and slicing never changes the result.
_WORK_PER_SLICE = 200_000
_WORK_PER_SLICE_PER_BALL = 16  # a large gas needs so much at once to run in tiles


class Clock(Handle):
    @property
    def time(self) -> float:
        return float(self._call(lib.carom_time))

    def advance_to(self, time: float) -> None:
        """Carries out all that happens before `time`. The state then never depends on the calls that led there.

        After Ctrl-C the world stands at the time that it reached, and may be advanced again.
        """
        self.advance_until(time)

    def advance_by(self, duration: float) -> None:
        """The sum rounds, so many small steps may end at a slightly different time than one large one."""
        with self.lock:
            self.advance_until(self.time + as_number("duration", duration))

    def advance_until(
        self,
        time: float,
        *,
        events: Events = EventType.NONE,
        ball: Target | None = None,
        at_rest: bool = False,
        max_work: int = 0,
    ) -> StopReason:
        """As `advance_to`, but it may stop earlier, and returns why it stopped.

        events    just after an event of these types, which is recorded whatever the world's `event_mask`
        ball      only events that involve this ball count, and `at_rest` waits for it alone
        at_rest   once nothing moves and no action is to come before `time`
        max_work  after about this many steps of some 100 ns; 0 for never
        """
        time = as_number("time", time)
        work_left = as_integer("max_work", max_work, "uint64_t") or float("inf")
        stop = defaults("carom_stop_def")
        stop.events = event_mask(events)
        stop.at_rest = to_c("at_rest", "bool", at_rest)
        with self.lock:
            if ball is not None:
                stop.ball = self.ball_id(ball)
            reason = c.CAROM_STOPPED_AT_MAX_WORK
            work = _WORK_PER_SLICE + _WORK_PER_SLICE_PER_BALL * int(self._call(lib.carom_ball_count))
            while reason == c.CAROM_STOPPED_AT_MAX_WORK and work_left > 0:
                stop_if_abandoned()
                stop.max_work = min(work_left, work)
                reason = self._answer(lib.carom_advance_until, time, stop)
                work_left -= work
        word: StopReason = word_for("carom_stop_reason", reason)
        return word

    @property
    def event_count(self) -> int:
        """The number of unread events."""
        return int(self._call(lib.carom_event_count))

    def take_events(self) -> NDArray[np.void]:
        """Removes the unread events and returns them in time order, with a warning if some did not fit the buffer.

        type               an `EventType`
        time
        ball, other, wall  ids, or -1. The `wall` of a box is a `Side`
        point, normal      of contact; the normal is a unit vector from `ball` towards what it meets
        speed              of approach along the normal
        impulse            `ball` received -impulse * normal,
        friction_impulse   and -friction_impulse times the normal turned a quarter turn anticlockwise
        """
        with self.lock:
            lost = self._fetch(lib.carom_get_stats).events_dropped - self._events_dropped
            self._events_dropped += lost
            if lost > 0:
                advice = "take them more often, raise event_capacity or narrow event_mask"
                warn(f"{lost} events did not fit the buffer; {advice}")
            events = np.empty(self.event_count, numpy_type("carom_event"))
            self._call(lib.carom_take_events, pointer_to(events, "carom_event"), len(events))
        return packed(events)

    @warns_of_overlap
    def apply(self, action: Action) -> int | None:
        """Carries out an action now, and returns the id of the ball, wall or tether that it added or targeted."""
        with self.lock:
            subject = self._answer(lib.carom_apply_action, action_def(action, self))
        return None if subject == c.CAROM_NO_ID else subject

    def schedule(self, time: float, action: Action) -> None:
        """Has an action fire at `time`. Those of one time fire in the order given."""
        time = as_number("time", time)
        with self.lock:
            struct = action_def(action, self, time)
            struct.time = time
            self._call(lib.carom_schedule, struct)

    @property
    def actions(self) -> list[tuple[float, Action]]:
        """The actions still to come, each with its time, in firing order."""
        with self.lock:
            count = self._call(lib.carom_action_count)
            structs = (self._fetch(lib.carom_get_action, index) for index in range(count))
            return [(struct.time, read_action(struct)) for struct in structs]

    def cancel_actions(self) -> None:
        self._call(lib.carom_cancel_actions)
