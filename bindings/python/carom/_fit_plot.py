"""Draws a track against its fit. Only `fitting` imports this, once it knows that Matplotlib is there."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib import pyplot
from numpy.typing import NDArray

from carom.records import Wall

if TYPE_CHECKING:
    from carom.fitting import StrikeFit

_PATH_INTERVAL = 0.02  # seconds between the points of a simulated path


def _outline(wall: Wall) -> NDArray[np.float64]:
    if wall.shape == "chain":
        return np.array(wall.points + wall.points[: wall.closed])
    if wall.shape in ("segment", "capsule"):
        return np.array([wall.start, wall.end])
    sweep = (wall.to_angle - wall.from_angle) % math.tau if wall.shape == "arc" else math.tau
    angles = wall.from_angle + np.linspace(0, sweep)
    return np.asarray(wall.center + wall.radius * np.column_stack([np.cos(angles), np.sin(angles)]))


def plot_fit(fit: "StrikeFit") -> Any:
    figure, (table, misses) = pyplot.subplots(1, 2, figsize=(10, 7), width_ratios=(2, 3), layout="constrained")
    track, world = fit.track, fit.world.copy()
    for wall in map(world.wall, world.wall_ids):
        if not wall.pocket and not wall.sensor:
            table.plot(*_outline(wall).T, color="0.3", linewidth=1.5)
    balls = [world.ball(name) for name in track.balls]
    world.strike(**fit.strike)
    for index, ball in enumerate(balls):
        color, tracked = f"C{index}", track.positions[:, index]
        path = world.predict(track.balls[index], duration=track.times[-1] - fit.time, interval=_PATH_INTERVAL)
        table.add_patch(pyplot.Circle(ball.position, ball.radius, color=color, alpha=0.5))
        table.plot(*tracked.T, ".", color=color, markersize=3)
        table.plot(*path.points["position"].T, color=color, linewidth=0.8)
        distance = np.linalg.norm(fit.positions[:, index] - tracked, axis=1)
        misses.plot(track.times, 1000 * distance, color=color, label=track.balls[index])
    table.set(aspect="equal", xlabel="x (m)", ylabel="y (m)", title="tracked (dots) and fitted (lines)")
    misses.axhline(1000 * balls[0].radius, color="0.5", linestyle="--", linewidth=0.8, label="a ball's radius")
    misses.set(xlabel="time (s)", ylabel="distance (mm)", title=f"RMS distance {1000 * fit.error:.1f} mm")
    misses.set_ylim(bottom=0)
    for label in misses.legend().get_texts():
        label.set_parse_math(False)
    strike = fit.strike
    figure.suptitle(
        f"{track.name}: cue at {strike['speed']:.2f} m/s, aim {np.degrees(strike['aim']):.2f}°, "
        f"raised {np.degrees(strike['elevation']):.1f}°, side {strike['side']:.2f}, top {strike['top']:.2f}",
        parse_math=False,
    )
    return figure
