"""The pressure of a gas of hard disks at many densities, against the published equation of state."""

import argparse
import functools
import math

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import carom

# J. Kolafa and M. Rottner, "Simulation-based equation of state of the hard disk fluid and prediction of higher-order
# virial coefficients", Molecular Physics 104 (2006), doi:10.1080/00268970600967963: the fit up to an area fraction y
# of 0.69. Z = pA / NkT is a polynomial in y / (1 - y), with these coefficients.
KOLAFA_ROTTNER = np.polynomial.Polynomial(
    [1, 2, 1.12801775, 0.00181895291, -0.0526134737, 0.0504951668, -0.0325433846, 0.0133946531, 0.00174265604,
     -0.00944632202, 0.00851111768, -0.0035963525, 0.000577345106, *[0] * 6, -1.06399127e-7]
)  # fmt: skip


def published(fractions: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(KOLAFA_ROTTNER(fractions / (1 - fractions)))


def compressibility(disks: int, hits_per_disk: float, case: tuple[float, int]) -> float:
    """Z of one gas, from the virial theorem."""
    fraction, seed = case
    side = math.sqrt(disks * math.pi / fraction)
    world = carom.World(bounds=((0, 0), (side, side)), periodic=True, event_mask="none")
    world.spawn(disks, radius=1, speed=1, seed=seed)
    world.velocities = world.velocities - world.velocities.mean(axis=0)

    def run(hits: float) -> None:
        enough = world.stats.ball_hits + hits * disks / 2
        while world.stats.ball_hits < enough:
            world.advance_by(1 / fraction)

    run(hits_per_disk / 4)  # to forget the start
    start, before = world.time, world.stats.virial
    run(hits_per_disk)
    kinetic_energy = world.measure().kinetic_energy * disks / (disks - 1)  # NkT: the centre of mass is held still
    return 1 + (world.stats.virial - before) / (2 * (world.time - start) * kinetic_energy)


def plot(fractions: NDArray[np.float64], mean: NDArray[np.float64], error: NDArray[np.float64], path: str) -> None:
    figure = Figure(figsize=(6.4, 6), layout="constrained")
    above, below = figure.subplots(2, sharex=True, height_ratios=[3, 1])
    smooth = np.linspace(0, 0.68, 200)
    above.plot(smooth, published(smooth), color="0.4", label="Kolafa and Rottner (2006)")
    above.plot(fractions, mean, "o", label="carom")
    above.set(title="The equation of state of hard disks", ylabel="Z = pA / NkT")
    above.legend()
    curve = published(fractions)
    below.axhline(0, color="0.4")
    below.errorbar(fractions, 100 * (mean / curve - 1), 100 * error / curve, fmt="o", capsize=3)
    below.set(xlabel="area fraction", ylabel="difference (%)")
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--disks", type=int, default=2000)
    parser.add_argument("--hits", type=float, default=400, help="of each disk, over which the pressure is averaged")
    parser.add_argument("--seeds", type=int, default=4, help="gases at each density; at least 2")
    parser.add_argument("--scheduler", help="the address of a Dask scheduler; by default local threads do the work")
    parser.add_argument("--out", default="equation_of_state.png")
    options = parser.parse_args()
    client = None
    if options.scheduler:
        from distributed import Client

        client = Client(options.scheduler)

    fractions = np.linspace(0.05, 0.65, 13)
    cases = [(fraction, seed) for fraction in fractions for seed in range(options.seeds)]
    results = carom.sweep(functools.partial(compressibility, options.disks, options.hits), cases, client=client)
    ensembles = np.reshape(results, (len(fractions), options.seeds))
    mean, error = ensembles.mean(axis=1), ensembles.std(axis=1, ddof=1) / math.sqrt(options.seeds)

    print("fraction        Z    error  published")
    for row in zip(fractions, mean, error, published(fractions), strict=True):
        print("{:8.2f} {:8.4f} {:8.4f} {:10.4f}".format(*row))
    plot(fractions, mean, error, options.out)


if __name__ == "__main__":
    main()
