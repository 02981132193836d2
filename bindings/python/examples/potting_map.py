"""A map of which aims and speeds pot a ball, directly or off the cushions."""

import argparse
import math

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Patch

import carom

COLORS = ["#d1495b", "#edae49", "#00798c", "#7a5195", "#66a182", "#30638e"]


def position() -> carom.World:
    world = carom.World()
    world.set_table("pool-7ft")
    world.add_rails()
    layout = carom.table_layout("pool-7ft")
    for name, place in {"cue": (0.45, 1.0), "object": (0.68, 1.5)}.items():
        world.add_ball(name=name, position=place, radius=layout.ball_radius, mass=layout.ball_mass)
    return world


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aims", type=int, default=900)
    parser.add_argument("--speeds", type=int, default=300)
    parser.add_argument("--scheduler", help="the address of a Dask scheduler; by default local threads do the work")
    parser.add_argument("--out", default="potting_map.png")
    options = parser.parse_args()
    client = None
    if options.scheduler:
        from distributed import Client

        client = Client(options.scheduler)

    # Every aim at which the cue ball meets the object ball directly.
    world = position()
    across, along = world.positions[1] - world.positions[0]
    widest = math.asin(world.radii.sum() / math.hypot(across, along))
    offsets, speeds = np.linspace(widest, -widest, options.aims), np.linspace(0.2, 4, options.speeds)
    aims = math.atan2(along, across) + offsets
    shots = carom.play_shots(world, speeds[:, np.newaxis], aims, follow=["object", "cue"], client=client)
    potted_in, scratched = shots.pockets[..., 0], shots.pockets[..., 1] >= 0

    figure = Figure(figsize=(11, 5.2), layout="constrained")
    table, chart = figure.subplots(1, 2, width_ratios=[1, 3.2])
    pockets = [int(wall) for wall in world.wall_ids if world.wall(wall).pocket]
    outcomes = np.where(scratched, 1, np.where(potted_in >= 0, 2 + np.searchsorted(pockets, potted_in), 0))
    palette = ListedColormap(["white", "0.85", *COLORS])
    chart.pcolormesh(-np.degrees(offsets), speeds, outcomes, cmap=palette, vmin=-0.5, vmax=7.5)
    chart.set(
        title="The pocket that takes the black ball",
        xlabel="aim, right of a full hit (degrees)",
        ylabel="cue speed (m/s)",
    )
    chart.legend(handles=[Patch(color="0.85", label="the cue ball drops")], loc="lower right", frameon=False)

    width, length = carom.table_layout("pool-7ft").play_area
    table.fill([0, width, width, 0], [0, 0, length, length], color="#dfe9e1")
    for hole, color in zip(map(world.wall, pockets), COLORS, strict=True):
        table.add_patch(Circle(hole.center, hole.radius, color=color))
    for place, radius, color in zip(world.positions, world.radii, ["white", "black"], strict=True):
        table.add_patch(Circle(place, radius, facecolor=color, edgecolor="black"))
    table.set(aspect="equal", xlim=(-0.15, width + 0.15), ylim=(-0.15, length + 0.15))
    table.axis("off")
    figure.savefig(options.out, dpi=110)

    for pocket in pockets:
        print(f"{np.mean((potted_in == pocket) & ~scratched):6.2%}  {world.wall(pocket).name}")


if __name__ == "__main__":
    main()
