"""Walls from SVG files. The site is held to the same samples and scenes, in tests/web/drawings.test.js."""

import cmath
import gzip
import itertools
import json
import math
import re
import sys
from pathlib import Path

import numpy as np
import pytest

import carom

SAMPLES = Path(__file__).parent / "drawings"


def drawing(inside, page='viewBox="0 0 100 100"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {page}>{inside}</svg>'


def stroked(data, width=1, **options):
    return carom.walls_from_svg(
        drawing(f'<path d="{data}" fill="none" stroke="red" stroke-width="{width}"/>'), **options
    )


def points_along(wall, count):
    share = np.linspace(0, 1, count)
    if wall["type"] == "segment":
        return complex(*wall["from"]) * (1 - share) + complex(*wall["to"]) * share
    angles = wall["from_angle"] * (1 - share) + wall["to_angle"] * share
    return complex(*wall["center"]) + wall["radius"] * np.exp(1j * angles)


def ends(wall):
    """Each with the direction in which it leaves the wall."""
    first, last = points_along(wall, 2)
    if wall["type"] == "segment":
        return [(first, first - last), (last, last - first)]
    return [(first, cmath.rect(1, wall["from_angle"]) * -1j), (last, cmath.rect(1, wall["to_angle"]) * 1j)]


def assert_smooth(walls):
    for before, after in itertools.pairwise(walls):
        (a, out), (b, back) = min(
            itertools.product(ends(before), ends(after)), key=lambda two: abs(two[0][0] - two[1][0])
        )
        assert abs(a - b) < 1e-7
        assert abs(cmath.phase(-out / back)) < 1e-4


def farthest(points, line):
    """The greatest distance from any of the points to a line through many."""
    start, step = line[:-1], np.diff(line)
    offsets = points[:, None] - start
    along = np.clip((offsets * step.conj()).real / (abs(step) ** 2 + 1e-300), 0, 1)
    return abs(offsets - along * step).min(axis=1).max()


def assert_follows(walls, curve, tolerance):
    """`curve` is dense, in the file's coordinates."""
    curve = curve.conj() + 100j
    assert farthest(np.concatenate([points_along(wall, 9) for wall in walls]), curve) <= tolerance
    lines = [points_along(wall, 200) for wall in walls]
    assert all(min(farthest(point, line) for line in lines) <= tolerance for point in curve[:: len(curve) // 8, None])


def named(sample):
    return {wall.get("name"): wall for wall in carom.walls_from_svg(SAMPLES / sample)}


@pytest.mark.parametrize("name", ["paths", "run", "shapes"])
def test_the_samples_make_the_scenes_that_the_site_is_held_to(name):
    scene = carom.scene_from_svg(SAMPLES / f"{name}.svg")
    wanted = json.loads((SAMPLES / f"{name}.json").read_text(), parse_float=lambda x: pytest.approx(float(x), abs=1e-5))
    assert scene == wanted
    assert carom.World.from_scene(scene).wall_count == len(scene["walls"])


@pytest.mark.parametrize("tolerance", [0.1, 0.002])
def test_any_cubic_becomes_tangent_arcs_within_the_tolerance(tolerance):
    t = np.linspace(0, 1, 2001)
    for index, controls in enumerate(np.random.default_rng(1).uniform(0, 100, (12, 4, 2)).round(3)):
        if index % 3 == 0:
            controls[1] = controls[0]  # a retracted handle
        walls = stroked("M{} {}C{} {} {} {} {} {}".format(*controls.flat), tolerance=tolerance)
        curve = sum(math.comb(3, i) * t**i * (1 - t) ** (3 - i) * complex(*p) for i, p in enumerate(controls))
        assert_follows(walls, curve, tolerance)
        assert_smooth(walls)


def test_a_skewed_ellipse_is_followed_all_round():
    walls = carom.walls_from_svg(drawing('<ellipse rx="30" ry="9" transform="matrix(1 .5 .7 -1 50 50)"/>'))
    angles = np.linspace(0, math.tau, 2001)
    assert_follows(walls, 50 + 50j + 30 * np.cos(angles) * (1 + 0.5j) + 9 * np.sin(angles) * (0.7 - 1j), 0.01)
    assert_smooth([*walls, walls[0]])


def test_a_node_that_rounding_has_bent_is_smooth_again_but_a_corner_stays():
    assert_smooth(stroked("M0 0L30 10.1C45 15 60 15 70 10C80 4.9 90 20 90 40"))
    with pytest.raises(AssertionError):
        assert_smooth(stroked("M0 0L30 12C45 15 60 15 70 10"))


def test_a_circular_arc_stays_one_arc():
    (arc,) = stroked("M80 50A30 30 0 1 0 50 80")
    assert arc["center"] == pytest.approx([50, 50])
    assert [arc["radius"], arc["from_angle"], arc["to_angle"]] == pytest.approx([30, 0, 1.5 * math.pi])
    walls = named("run.svg")
    assert "bowl.2" not in walls  # written in three parts
    assert [wall["type"] for name, wall in walls.items() if name.startswith("box")] == ["segment", "arc"] * 4


def test_pegs_rings_clones_and_layers():
    walls = named("run.svg")
    assert {name.split(".")[0] for name in walls} == {"slide", "bowl", "peg", "use1", "use2", "ring", "box", "blob"}
    ring = {"name": "ring", "type": "arc", "center": [40, 90], "radius": 22, "thickness": 1.5, "color": "#37c871"}
    assert walls["ring"] == pytest.approx(ring | {"center": pytest.approx([40, 90])})
    for name, center in {"peg": [210.5, 102.75], "use1": [234.5, 96.75], "use2": [258.5, 110.75]}.items():
        peg = {"name": name, "type": "circle", "center": pytest.approx(center), "radius": 4.25, "color": "#ffcc00"}
        assert walls[name] == pytest.approx(peg)
    assert "color" not in walls["box"]  # black


def test_styles_viewports_and_names():
    """The page has 2 units to each of the viewBox, whose origin is at (20, 260)."""
    walls = named("shapes.svg")
    assert not {"unseen", "off", "unpainted", "empty", "blank", "later"} & walls.keys()
    assert {"seen", "line.2", "<b>Tür</b>", "<b>Tür</b>.2", None} <= walls.keys()
    assert (walls["line"]["from"], walls["line"]["to"]) == ([20, 260], [120, 252])
    assert [walls[name].get("thickness") for name in ("line", "polyline", "polygon", "hairline")] == [2, 6, None, 1]
    colors = [walls[name]["color"] for name in ("pill", "polyline", "polygon", "plain", "ahead")]
    assert colors == ["#ff6347", "#abcdef", "#0080ff", "#00ff00", "#0000ff"]
    assert walls["wedge"]["closed"]
    assert [walls[name]["type"] for name in ("washer", "washer.2", "dot")] == ["arc", "arc", "circle"]
    assert [*walls["dot"]["center"], walls["dot"]["radius"]] == pytest.approx([170, 110, 5])
    assert walls["nested"]["points"] == [[240, 120], [280, 120], [280, 100], [240, 100]]
    bounds = carom.scene_from_svg(SAMPLES / "shapes.svg")["bounds"]
    assert [*bounds["min"], *bounds["max"]] == pytest.approx([0, -20, 420, 300])


@pytest.mark.parametrize(
    ("page", "options", "factor"),
    [
        ('width="200mm" height="200mm" viewBox="0 0 100 100"', {}, 2),
        ('width="200mm" height="20cm" viewBox="0 0 100 100"', {"unit": "m"}, 0.002),
        ('width="1in" viewBox="0 0 100 100"', {"unit": "px", "scale": 10}, 9.6),
        ('width="75pt" height="75pt"', {}, 0.75),
        ('width="100%" height="100%" viewBox="0,0,100,100"', {"scale": 3}, 3),
    ],
)
def test_units(page, options, factor):
    (wall,) = carom.walls_from_svg(drawing('<path d="M10 20H30" stroke="red" stroke-width="4"/>', page), **options)
    assert [*wall["from"], *wall["to"], wall["thickness"]] == pytest.approx(np.array([10, 80, 30, 80, 4]) * factor)


@pytest.mark.parametrize("width", [0, 2])
@pytest.mark.parametrize("friction", [0, 10])
def test_a_ball_rides_a_curve_to_and_fro_with_no_hit_and_its_energy_held(width, friction):
    walls = stroked("M4 10L10 40C13 55 22 58 34 64S60 82 72 70Q84 58 95 10", thickness=width)
    world = carom.World(gravity=(0, -100), restitution=0, friction=friction)
    world.add_walls(walls)
    along = complex(6, -30) / math.hypot(6, 30)
    start = 9 + 65j + 1j * along * (2 + width / 2)
    world.add_ball(position=(start.real, start.imag), radius=2)
    energy = world.measure().energy
    reach = 0
    for _ in range(100):
        world.advance_by(0.1)
        reach = max(reach, world.positions[0, 0])
    assert len(walls) > 15
    assert reach > 75
    assert world.measure().energy == pytest.approx(energy, rel=1e-8)
    assert len(world.take_events()) == 0


@pytest.mark.parametrize(("name", "inside"), [("blob", (113, 80)), ("box", (45, 30)), ("ring", (40, 90))])
def test_a_closed_shape_keeps_small_fast_balls_in(name, inside):
    walls = [wall for key, wall in named("run.svg").items() if key.startswith(name)]
    world = carom.World()
    world.add_walls(walls, thickness=0)
    region = [np.subtract(inside, 5), np.add(inside, 5)]
    world.spawn(30, radius=0.05, speed=2000, region=region, seed=1)
    world.advance_to(5)
    assert world.stats.wall_hits > 5000
    assert abs(world.positions - inside).max() < 45


def test_add_walls_adds_all_or_none():
    world = carom.World()
    walls = carom.walls_from_svg(SAMPLES / "run.svg")
    assert world.add_walls(walls[-2:], friction=0.3) == [0, 1]
    assert (world.wall(1).name, world.wall(1).friction) == (walls[-1]["name"], 0.3)
    before = world.snapshot()
    with pytest.raises(carom.InvalidError, match="blob"):
        world.add_walls(walls)
    with pytest.raises(carom.InvalidError, match="add_part"):
        world.add_walls([{"type": "bumper", "center": [0, 0]}])
    assert world.snapshot() == before


@pytest.mark.parametrize("case", json.loads((SAMPLES / "bad.json").read_text()), ids=lambda case: case["error"])
def test_a_bad_file_is_named_with_the_cause(case):
    Path("bad.svg").write_text(case["file"] if "file" in case else drawing(case["inside"], 'viewBox="0 0 9 9"'))
    with pytest.raises((carom.BadDataError, carom.LimitError), match=f"^bad.svg: .*{case['error']}"):
        carom.walls_from_svg("bad.svg")


def test_limits():
    clones = "".join(f'<g id="g{i + 1}"><use href="#g{i}"/><use href="#g{i}"/></g>' for i in range(30))
    for inside, cause in [
        (clones, "20,000 elements"),
        ("<g>" * 70 + "</g>" * 70, "64 deep"),
        (f'<path d="M0 0{"h1v1h-1v-1" * 4000}"/>', "15,000 segments and arcs"),
        (f'<path d="M0 0{" " * 10**6}"/>', "1,000,000 characters"),
        (f'<image id="i" href="{"a" * 10**6}"/>' + '<use href="#i"/>' * 40, "counting each clone"),
        (" " * 40_000_000, "40 MB"),
    ]:
        with pytest.raises(carom.LimitError, match=cause):
            carom.walls_from_svg(drawing(inside))


def test_bad_calls(monkeypatch):
    circle = drawing('<circle r="1"/>')
    for key, value in [("scale", 0), ("scale", math.nan), ("tolerance", 0), ("thickness", -1), ("unit", "yd")]:
        with pytest.raises(carom.InvalidError, match=key):
            carom.walls_from_svg(circle, **{key: value})
    with pytest.raises(TypeError, match="did you mean 'scale'"):
        carom.walls_from_svg(circle, scal=2)
    with pytest.raises(carom.FileError, match="missing"):
        carom.walls_from_svg("missing.svg")
    with pytest.raises(carom.BadDataError, match="is compressed"):
        carom.walls_from_svg(gzip.compress(circle.encode()))
    monkeypatch.setitem(sys.modules, "svgelements", None)
    with pytest.raises(ImportError, match=re.escape("pip install 'carom[svg]'")):
        carom.walls_from_svg(circle)


def test_the_program_of_the_manual():
    (program,) = re.findall(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/drawings.md").read_text(), re.S)
    Path("run.svg").write_bytes((SAMPLES / "run.svg").read_bytes())
    exec(program, names := {})
    assert names["world"].stats.wall_hits > 0
    assert carom.World.load("run.json").wall_count == names["world"].wall_count
