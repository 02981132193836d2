"""carom render and carom run --plot, judged by what their files decode to."""

import json
import math
import os
import shutil
import signal
import subprocess
import time
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

CAROM = os.environ["CAROM"]
SVG = "{http://www.w3.org/2000/svg}"
BOX = {"min": [0, 0], "max": [200, 100]}
RED_BALL = {"position": [30, 70], "velocity": [100, -20], "radius": 10, "color": "#ff0000"}
PLAIN = ["--bare", "--size", "400x200", "--trails", "0"]  # two pixels to the unit


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def write(**scene):
    with open("scene.json", "w") as file:
        json.dump(scene, file)
    return "scene.json"


def carom(*arguments, status=0, **settings):
    done = subprocess.run([CAROM, *map(str, arguments)], capture_output=True, text=True, timeout=200, **settings)
    assert done.returncode == status, done.stderr
    return done


def picture(scene, *options):
    carom("render", scene, "--out", "out.png", *options)
    return Image.open("out.png").convert("RGB")


def red_mask(image):
    red, green, _ = image.convert("RGB").split()
    return ImageChops.subtract(red, green).point(lambda excess: 255 * (excess > 40))


def red_center(image):
    left, top, right, bottom = red_mask(image).getbbox()
    return (left + right) / 2, (top + bottom) / 2


def mean_difference(first, second):
    return max(ImageStat.Stat(ImageChops.difference(first.convert("RGB"), second.convert("RGB"))).mean)


def svg_texts(path):
    return [element.text for element in ElementTree.parse(path).iter(SVG + "text")]


def test_a_ball_is_drawn_round_and_smooth_where_it_ends_up():
    image = picture(write(bounds=BOX, balls=[RED_BALL]), "--time", 1, *PLAIN)
    assert image.size == (400, 200)
    assert red_mask(image).getbbox() == (240, 80, 280, 120)
    assert red_mask(image).histogram()[255] == pytest.approx(math.pi * 20**2, rel=0.05)
    rim = [image.getpixel((x, y))[0] for x in range(240, 250) for y in range(80, 90)]
    assert len({level for level in rim if 30 < level < 120}) >= 3
    assert sum(image.getpixel((252, 91))) > sum(image.getpixel((272, 112))) + 200  # lit from the top left


def test_trails_can_be_set():
    scene = write(bounds=BOX, balls=[{**RED_BALL, "velocity": [100, 0]}])
    short, long = (picture(scene, "--time", 1.5, *PLAIN[:3], "--trails", seconds) for seconds in (0.5, 1.5))
    assert 260 < red_mask(short).getbbox()[0] < 320
    assert 60 < red_mask(long).getbbox()[0] < 220


def test_a_wall_is_drawn_in_its_present_pose():
    arc = {"type": "arc", "center": [100, 50], "radius": 40, "from_deg": 0, "to_deg": 90, "thickness": 2}
    scene = write(bounds=BOX, walls=[{**arc, "spin": math.pi / 2, "color": "#ff0000"}])
    assert red_mask(picture(scene, "--time", 0, *PLAIN)).getbbox() == pytest.approx((198, 18, 282, 102), abs=2)
    assert red_mask(picture(scene, "--time", 1, *PLAIN)).getbbox() == pytest.approx((118, 18, 202, 102), abs=2)


def test_each_kind_of_wall_has_its_own_look():
    line = {"type": "segment", "from": [20, 50], "to": [180, 50], "color": "#ffffff"}
    kinds = [{}, {"sensor": True}, {"one_way": True}, {"kick": 5}, {"spin": 1}]
    looks = {picture(write(bounds=BOX, walls=[line | kind]), "--time", 0, *PLAIN).tobytes() for kind in kinds}
    assert len(looks) == len(kinds)


@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_units_do_not_matter(unit):
    ball = {**RED_BALL, "position": [30 * unit, 70 * unit], "velocity": [100 * unit, -20 * unit], "radius": 10 * unit}
    image = picture(write(bounds={"min": [0, 0], "max": [200 * unit, 100 * unit]}, balls=[ball]), "--time", 1, *PLAIN)
    assert red_mask(image).getbbox() == (240, 80, 280, 120)


def test_an_open_plane_is_framed_to_hold_the_ball_and_a_view_overrides_that():
    scene = write(balls=[RED_BALL])
    assert red_mask(picture(scene, "--time", 5, "--trails", 0)).getbbox()
    assert red_center(picture(scene, "--time", 1, "--view", "120,40,160,60", *PLAIN)) == (100, 100)
    assert picture(write(), "--plots").size[0] > 0


def test_an_svg_looks_like_the_png():
    options = ["--time", 2, "--bare", "--size", 400, "--arrows"]
    carom("render", "spinner", "--out", "out.svg", *options)
    subprocess.run(["rsvg-convert", "out.svg", "-o", "svg.png"], check=True)
    assert mean_difference(Image.open("svg.png"), picture("spinner", *options)) < 1


TABLE = {"table": {}, "bounds": {"min": [0, 0], "max": [0.4, 0.2]}}
STRIPE = {"name": "11", "position": [0.2, 0.1], "radius": 0.08, "color": "#ff0000"}


@pytest.mark.parametrize("turn", [0, 0.4, 1, math.pi / 2, 2.5])
def test_a_stripe_lies_where_the_orientation_puts_it(turn):
    ball = STRIPE | {"orientation": [math.cos(turn / 2), math.sin(turn / 2), 0, 0]}
    mask = red_mask(picture(write(**TABLE, balls=[ball]), *PLAIN, "--time", 0, "--view", "0,0,0.4,0.2"))
    checked = 0
    for x in range(-72, 73, 4):
        for y in range(-72, 73, 4):
            if math.hypot(x, y) < 74:
                z = math.sqrt(80**2 - x**2 - y**2)
                up = abs(y * math.cos(turn) + z * math.sin(turn)) / 80
                front = abs(z * math.cos(turn) - y * math.sin(turn)) / 80
                if up > 0.66 or (up < 0.56 and front < 0.79):
                    assert bool(mask.getpixel((200 + x, 100 - y))) == (up < 0.6), (x, y)
                    checked += 1
    assert checked > 400


def test_a_table_lies_along_the_picture_and_is_not_mirrored():
    scene = write(table={"preset": "snooker"}, balls=[{"position": [0.3, 3], "radius": 0.1, "color": "#ff00ff"}])
    for size, side in (("800x440", 1), ("440x800", -1)):
        _, green, blue = picture(scene, "--bare", "--time", 0, "--size", size).split()
        left, top, _, _ = ImageChops.subtract(blue, green).point(lambda excess: 255 * (excess > 100)).getbbox()
        assert side * (left - green.width / 2) > 100
        assert top < green.height / 2 - 100


def test_a_game_shows_its_score_and_looks_the_same_as_an_svg():
    strike = {"time": 0, "strike": "cue", "speed": 1, "aim_deg": 225}
    game = {"game": "pool", "table": {"preset": "pool-7ft"}, "rack": {"game": "8-ball"}}
    scene = write(**game, actions=[{"time": 0, "set": "cue", "position": [0.2, 0.2]}, strike])
    carom("render", scene, "--time", 2, "--out", "out.svg")
    assert "1 shot · 1 scratch" in svg_texts("out.svg")
    subprocess.run(["rsvg-convert", "out.svg", "-o", "svg.png"], check=True)
    assert mean_difference(Image.open("svg.png"), picture(scene, "--time", 2)) < 1.5


def test_a_capsule_is_two_pegs_and_their_tangents():
    capsule = {"type": "capsule", "from": [50, 50], "to": [150, 50], "radius": 30, "tip_radius": 10, "color": "#ff0000"}
    mask = red_mask(picture(write(bounds=BOX, walls=[capsule]), *PLAIN, "--time", 0))
    assert mask.getbbox() == pytest.approx((40, 40, 320, 160), abs=1)
    lean = math.asin(20 / 100)
    area = 30**2 * (math.pi / 2 + lean) + 10**2 * (math.pi / 2 - lean) + (30 + 10) * 100 * math.cos(lean)
    assert mask.histogram()[255] == pytest.approx(4 * area, rel=0.02)


def test_text_in_an_svg_stays_text():
    title, name = "</text><script>alert('&amp;')</script>", '<b>π & "x"</b>'
    scene = write(title=title, bounds=BOX, balls=[{**RED_BALL, "name": name}])
    carom("render", scene, "--time", 0, "--labels", "--out", "out.svg")
    assert {title, name} <= set(svg_texts("out.svg"))
    assert not list(ElementTree.parse("out.svg").iter(SVG + "script"))


def title_ink(title, extension="png"):
    """The pixels that a title changes, cut down to their bounds."""
    images = []
    for text in (title, " "):
        carom("render", write(title=text, bounds=BOX), "--time", 0, "--size", "1200x300", "--out", f"out.{extension}")
        if extension == "svg":
            subprocess.run(["rsvg-convert", "out.svg", "-o", "out.png"], check=True)
        images.append(Image.open("out.png").convert("L"))
    ink = ImageChops.difference(*images).point(lambda change: 255 * (change > 60))
    return ink.crop(ink.getbbox())


@pytest.mark.parametrize(("narrow", "wide"), [("וווו", "שששש"), ("اااا", "سسسس")])
def test_letters_that_the_font_lacks_come_from_another(narrow, wide):
    """Boxes would all be equally wide."""
    assert title_ink(wide).width > 1.7 * title_ink(narrow).width


def test_arabic_letters_are_joined():
    ink = title_ink("سسسس")
    assert all(ink.crop((x, 0, x + 1, ink.height)).getbbox() for x in range(ink.width))


@pytest.mark.parametrize("extension", ["png", "svg"])
@pytest.mark.parametrize(("title", "side"), [("שששש___", "left"), ("سسسس___", "left"), ("WWWW___", "right")])
def test_a_title_ends_on_the_side_that_its_script_ends_on(title, side, extension):
    """The underscores have no direction of their own, and leave the upper half of the line empty."""
    ink = title_ink(title, extension)
    left, _, right, _ = ink.crop((0, 0, ink.width, ink.height // 2)).getbbox()
    margins = {"left": left, "right": ink.width - right}
    assert margins.pop(side) > 15 > margins.popitem()[1]


@pytest.mark.parametrize("word", ["שָׁלוֹם ", "مرحبا ", "Hello שלום "])
def test_a_long_title_is_cut_to_its_room(word):
    assert 0.45 * 1200 < title_ink(word * 40).width < 0.55 * 1200


def test_a_gif_shows_the_run_at_its_true_speed_in_true_colours():
    scene = write(bounds=BOX, balls=[RED_BALL])
    carom("render", scene, "--time", 1.2, "--skip", 0.2, "--speed", 0.5, "--fps", 15, "--out", "out.gif", *PLAIN[:3])
    frames = [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(Image.open("out.gif"))]
    assert len(frames) == 30
    assert sum(duration for _, duration in frames) == 2000
    for index in (0, 14, 29):
        truth = picture(scene, "--time", 0.2 + index / 30, *PLAIN[:3])
        assert mean_difference(frames[index][0], truth) < 0.25


def test_a_smaller_palette_makes_a_smaller_gif():
    for colors in (16, 255):
        carom("render", "stage", "--time", 1, "--size", 300, "--palette", colors, "--out", f"{colors}.gif")
    assert os.path.getsize("16.gif") < 0.7 * os.path.getsize("255.gif")


def test_a_gif_in_which_nothing_moves():
    carom("render", write(bounds=BOX), "--time", 1, "--out", "out.gif", *PLAIN)
    assert sum(frame.info["duration"] for frame in ImageSequence.Iterator(Image.open("out.gif"))) == 1000


@pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")
def test_an_mp4_has_the_size_the_rate_and_the_motion():
    name = "-a b;$(x) pipe:1.mp4"
    carom("render", write(bounds=BOX, balls=[RED_BALL]), "--time", 1, "--fps", 10, f"--out={name}", *PLAIN)
    subprocess.run(["ffmpeg", "-loglevel", "error", "-i", f"file:{name}", "frame%02d.png"], check=True)
    assert len([path for path in os.listdir() if path.startswith("frame")]) == 10
    assert red_center(Image.open("frame06.png")) == pytest.approx((160, 80), abs=1.5)


@pytest.mark.parametrize(
    ("program", "message"),
    [(None, "needs the program ffmpeg"), ("echo no codec >&2; exit 1", "ffmpeg failed: no codec")],
)
def test_without_a_working_ffmpeg_the_cause_is_named_and_the_old_file_stays(folder, program, message):
    (folder / "bin").mkdir()
    if program:
        (folder / "bin/ffmpeg").write_text(f"#!/bin/sh\n{program}\n")
        (folder / "bin/ffmpeg").chmod(0o755)
    (folder / "old.mp4").write_text("old")
    done = carom("render", "stage", "--out", "old.mp4", status=1, env=os.environ | {"PATH": str(folder / "bin")})
    assert message in done.stderr
    assert (folder / "old.mp4").read_text() == "old"
    assert sorted(os.listdir()) == ["bin", "old.mp4"]


@pytest.mark.parametrize("extension", ["png", "svg", "gif"])
def test_a_full_disk_is_an_error(extension):
    os.symlink("/dev/full", f"full.{extension}")
    assert "No space left" in carom("render", "stage", "--time", 1, "--out", f"full.{extension}", status=1).stderr


def bytes_written(process):
    """The output has no name until it is whole, so it is found among the process's open files."""
    try:
        files = [entry.stat() for entry in os.scandir(f"/proc/{process.pid}/fd") if int(entry.name) > 2]
    except FileNotFoundError:  # one was closed meanwhile
        return 0
    return sum(file.st_size for file in files if file.st_nlink == 0)


def test_ctrl_c_leaves_a_whole_gif():
    command = [CAROM, "render", "stage", "--time", "30000", "--size", "200", "--out", "out.gif"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and bytes_written(process) < 10000:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert "interrupted" in process.communicate(timeout=60)[1]
    assert process.returncode == 130
    assert len([frame.load() for frame in ImageSequence.Iterator(Image.open("out.gif"))]) > 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "--out FILE is needed"),
        ("--out a.jpg", "must end in"),
        ("--out a.png --size 9x9", "--size must be"),
        ("--out a.png --size 640x", "--size must be"),
        ("--out a.png --view 0,0,0,5", "--view must be"),
        ("--out a.png --view 0,0,nan,5", "--view must be"),
        ("--out a.png --color red", "ball, mass or speed"),
        ("--out a.gif --fps 60", "at most 50"),
        ("--out a.gif --time 1e9", "frames"),
        ("--out a.gif --skip 11", "past the end"),
    ],
)
def test_a_wrong_call_names_its_cause(options, message):
    assert message in carom("render", "stage", *options.split(), status=2).stderr
    assert not os.listdir()


@pytest.mark.parametrize("scene", ["crowd", "spinner"])
def test_plots_do_not_change_the_result(scene):
    plain, plotted = (carom("run", scene, "--time", 3, "--json", *more).stdout for more in ([], ["--plot", "plot.png"]))
    assert json.loads(plain)["hash"] == json.loads(plotted)["hash"]
    assert Image.open("plot.png").size == (1200, 1290)


def test_the_plot_of_a_fall_has_level_energy_and_straight_momentum():
    scene = write(gravity=[0, -10], balls=[{"position": [0, 50], "radius": 1}])
    carom("run", scene, "--time", 3, "--plot", "plot.svg")
    assert {"Energy", "Momentum", "Speeds", "Maxwell\u2013Boltzmann"} <= set(svg_texts("plot.svg"))
    lines = [line.get("points").split() for line in ElementTree.parse("plot.svg").iter(SVG + "polyline")]
    curves = [[float(place.split(",")[1]) for place in line] for line in lines if len(line) > 200]
    total, kinetic, momentum_y, momentum_x = curves
    middle = len(kinetic) // 2
    assert len(set(total)) == len(set(momentum_x)) == 1
    assert (kinetic[0] - kinetic[-1]) / (kinetic[0] - total[0]) == pytest.approx(450 / 500, abs=0.002)
    assert (kinetic[0] - kinetic[middle]) / (kinetic[0] - kinetic[-1]) == pytest.approx(0.25, abs=0.01)
    assert momentum_y[middle] == pytest.approx((momentum_y[0] + momentum_y[-1]) / 2, abs=1)
