"""The types of event."""

import enum
from collections.abc import Iterable
from typing import TypeAlias

import numpy as np

from carom._native import c
from carom.errors import InvalidError


class EventType(enum.IntFlag):
    """Each type is one bit, so that types combine with `|` into masks."""

    NONE = 0
    BALL = c.CAROM_EVENT_BALL
    """`ball` hit `other`, which has the higher id."""
    WALL = c.CAROM_EVENT_WALL
    """`ball` hit `wall`, or a `Side` of the bounds."""
    ENTER = c.CAROM_EVENT_ENTER
    """`ball` began to touch the sensor `wall`, or came inside it if it is a zone."""
    EXIT = c.CAROM_EVENT_EXIT
    """`ball` ceased to touch the sensor `wall`."""
    JAM = c.CAROM_EVENT_JAM
    """`wall` stopped so as not to crush `ball`."""
    CONTACT_BEGIN = c.CAROM_EVENT_CONTACT_BEGIN
    """`ball` began a lasting contact with `other` or `wall`."""
    CONTACT_END = c.CAROM_EVENT_CONTACT_END
    """`ball` ended a lasting contact."""
    STALL = c.CAROM_EVENT_STALL
    """`ball` is held still until the tick ends."""
    ACTION = c.CAROM_EVENT_ACTION
    """A scheduled action fired."""
    POCKET = c.CAROM_EVENT_POCKET
    """The pocket or drain `wall` removed `ball`."""
    KICK = c.CAROM_EVENT_KICK
    """The bumper, slingshot, kicker, lock or kickback `wall` fired at `ball`."""
    CATCH = c.CAROM_EVENT_CATCH
    """The kicker or lock `wall` caught `ball`."""
    DROP = c.CAROM_EVENT_DROP
    """`ball` knocked down the drop target `wall`."""
    SWING = c.CAROM_EVENT_SWING
    """`ball` pushed the vane of the gate or spinner `wall`."""
    TURN = c.CAROM_EVENT_TURN
    """The vane of the spinner `wall` went over the top."""
    STOP = c.CAROM_EVENT_STOP
    """The flipper, diverter or plunger `wall` struck a stop, or the captive ball its far end."""
    TILT = c.CAROM_EVENT_TILT
    """A nudge tilted the machine."""
    TOUCH = c.CAROM_EVENT_TOUCH
    """`ball` came to touch `other` or `wall`, by a hit or an edit: once until they part."""
    PORTAL = c.CAROM_EVENT_PORTAL
    """`ball` went into the portal `wall` at `point`, and has come out."""
    TAUT = c.CAROM_EVENT_TAUT
    """The rope from `ball` to `other`, or to an anchor, snapped taut."""
    LAND = c.CAROM_EVENT_LAND
    """`ball` bounced on the slate or on top of a rail, which it came down on at `speed`."""
    OFF_TABLE = c.CAROM_EVENT_OFF_TABLE
    """`ball` left the table at `point`, or stayed on top of something, and is removed."""
    STRIKE = c.CAROM_EVENT_STRIKE
    """`ball` hit the standing target `wall`, faster than its threshold."""

    IMPACTS = c.CAROM_EVENTS_IMPACTS
    PINBALL = c.CAROM_EVENTS_PINBALL
    DEFAULT = c.CAROM_EVENTS_DEFAULT
    ALL = sum(getattr(c, name) for name in c.ENUMS["carom_event_type"])


class Side(enum.IntEnum):
    """The sides of a closed box, as the `wall` of an event names them."""

    LEFT = c.CAROM_BOUNDS_LEFT
    RIGHT = c.CAROM_BOUNDS_RIGHT
    BOTTOM = c.CAROM_BOUNDS_BOTTOM
    TOP = c.CAROM_BOUNDS_TOP


Events: TypeAlias = EventType | str | Iterable[EventType | str]
"""Some types of event: a mask, a name such as "wall", or several of those."""


def event_mask(events: Events) -> EventType:
    if isinstance(events, str):
        if events.upper() not in EventType.__members__:
            names = ", ".join(name.lower() for name in EventType.__members__)
            raise InvalidError(f"no type of event is named {events!r}; there are {names}")
        return EventType[events.upper()]
    if isinstance(events, int | np.integer):
        return EventType(int(events) & EventType.ALL)
    mask = EventType.NONE
    for one in events:
        mask |= event_mask(one)
    return mask
