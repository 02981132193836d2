"""The pair correlation g(r) and the orientational order psi6 of hard disks, by freud from a GSD trace.

It needs the packages gsd and freud, which are on conda-forge.
"""

import argparse
import math

import freud
import gsd.hoomd
import numpy as np

import carom


def write_trace(path: str, disks: int, fraction: float, frames: int) -> None:
    """The diameter is 1. `carom run SCENE --trace FILE.gsd` writes such a file too."""
    side = math.sqrt(disks * math.pi / 4 / fraction)
    world = carom.World(bounds=((0, 0), (side, side)), periodic=True, event_mask="none")
    world.spawn(disks, radius=0.5, temperature=1)
    world.advance_to(50)  # to forget the start
    for frame in range(frames):
        world.advance_by(1)
        world.save_frame(path, append=frame > 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--disks", type=int, default=2000)
    parser.add_argument("--fraction", type=float, default=0.6, help="of the area, that the disks cover")
    parser.add_argument("--frames", type=int, default=100)
    parser.add_argument("--trace", default="disks.gsd")
    options = parser.parse_args()
    write_trace(options.trace, options.disks, options.fraction, options.frames)

    correlation = freud.density.RDF(bins=60, r_min=1, r_max=4)
    order = freud.order.Hexatic(k=6)
    psi6 = []
    with gsd.hoomd.open(options.trace, "r") as trace:
        for frame in trace:
            correlation.compute(frame, reset=False)
            psi6.append(order.compute(frame, neighbors={"num_neighbors": 6}).particle_order.copy())

    print("    r   g(r)")
    for distance, value in zip(correlation.bin_centers, correlation.rdf, strict=True):
        print(f"{distance:5.3f} {value:6.3f}")
    print(f"|psi6| of a disk: {np.abs(psi6).mean():.3f}; of all together: {np.abs(np.mean(psi6, axis=1)).mean():.3f}")


if __name__ == "__main__":
    main()
