"""The pressure of 870 hard disks at an area fraction of 0.670, with its error bar, beside the published value."""

import argparse
import functools
import math

import numpy as np

import carom

# P d^2 / kT for a diameter d, in a square periodic box, with its standard error. It is from Monte Carlo runs: the table
# DigitizedData/ThisWork.csv of github.com/jellyfysh/HistoricDisks.
DISKS, FRACTION = 870, 0.670
PUBLISHED, PUBLISHED_ERROR = 7.986779, 0.000025


def pressure(duration: float, seed: int) -> float:
    """Of one gas, whose diameter, mass and temperature are 1."""
    area = DISKS * math.pi / 4 / FRACTION
    world = carom.World(bounds=((0, 0), (math.sqrt(area),) * 2), periodic=True, event_mask="none")
    world.spawn(DISKS, radius=0.5, temperature=1, seed=seed)
    world.advance_by(duration / 10)  # to forget the start
    world.start_measuring()
    world.advance_by(duration)
    kt = DISKS / (DISKS - 1)  # the centre of mass stands still, so the energy is shared by one disk fewer
    return DISKS / area + float(np.trace(world.stress().contact)) / 2 / kt


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--time", type=float, default=2000, help="over which each gas is averaged")
    parser.add_argument("--gases", type=int, default=16, help="whose spread gives the error bar; at least 2")
    options = parser.parse_args()
    if options.gases < 2 or not options.time > 0:
        parser.error("an error bar needs two gases or more, and a positive time")

    pressures = np.array(carom.sweep(functools.partial(pressure, options.time), range(options.gases)))
    mean, error = pressures.mean(), pressures.std(ddof=1) / math.sqrt(options.gases)
    print(f"measured   {mean:.6f} +- {error:.6f}")
    print(f"published  {PUBLISHED:.6f} +- {PUBLISHED_ERROR:.6f}")
    print(f"difference {(mean - PUBLISHED) / math.hypot(error, PUBLISHED_ERROR):+.1f} standard errors")


if __name__ == "__main__":
    main()
