"""The quality of a result, worked out from the final state in the same way for every engine."""

import math

from scenes import Ball, Scene


def energy(scene: Scene, balls: list[Ball]) -> float:
    """Without spin, which stays zero in the scenes that keep their energy."""
    return math.fsum(ball.mass * ((ball.vx**2 + ball.vy**2) / 2 - scene.gravity * ball.y) for ball in balls)


def energy_drift(scene: Scene, balls: list[Ball]) -> float | None:
    """The relative change of energy; None for a scene that should lose some."""
    if scene.restitution < 1 or scene.friction > 0:
        return None
    return energy(scene, balls) / energy(scene, scene.balls) - 1


def deepest_overlap(balls: list[Ball]) -> float:
    """Of two balls, as a share of the smaller radius, by a sweep along x."""
    ordered = sorted(balls, key=lambda ball: ball.x - ball.radius)
    deepest = 0.0
    for index, ball in enumerate(ordered):
        for later in range(index + 1, len(ordered)):
            other = ordered[later]
            if other.x - other.radius > ball.x + ball.radius:
                break
            depth = ball.radius + other.radius - math.hypot(other.x - ball.x, other.y - ball.y)
            if depth > 0:
                deepest = max(deepest, depth / min(ball.radius, other.radius))
    return deepest


def escaped(scene: Scene, balls: list[Ball]) -> int:
    return sum(not (0 <= ball.x <= scene.width and 0 <= ball.y <= scene.height) for ball in balls)
