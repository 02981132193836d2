"""Drives the real window, on an X server of its own, with a real keyboard and mouse."""

import json
import os
import queue
import shlex
import subprocess
import threading
import time
from pathlib import Path

import pytest
from PIL import ImageChops, ImageGrab

CAROM = os.environ["CAROM"]
PATIENCE = 60  # seconds, which only a failure takes
BALL = {"name": "red", "position": [100, 200], "radius": 20, "color": "#ff0000"}
SCENE = {"title": "Test", "bounds": {"min": [0, 0], "max": [500, 400]}, "balls": [BALL]}
# A window of 800 x 518 points leaves the box 500 x 400 of them, with its top left corner here.
SIZE, CORNER = (800, 518), (150, 54)


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


@pytest.fixture(autouse=True)
def state_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return tmp_path / "state/carom"


@pytest.fixture
def display():
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1700x1100x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        with os.fdopen(reader) as numbers:
            yield f":{numbers.readline().strip()}"
        server.terminate()


class Window:
    def __init__(self, display, folder, options, scale, driver):
        self.display, self.folder, self.scale = display, folder, scale
        # The graphics drivers keep memory to the end. The tests of the viewer's logic look for leaks.
        settings = {"SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy", "ASAN_OPTIONS": "detect_leaks=0"}
        self.environment = os.environ | settings | {"DISPLAY": display, "SDL_RENDER_DRIVER": driver}
        command = [CAROM, "play", "scene.json", "--size", "{}x{}".format(*SIZE), "--scale", str(scale), *options]
        self.process = subprocess.Popen(command, cwd=folder, env=self.environment, stdout=subprocess.PIPE, text=True)
        self.lines = queue.Queue()
        threading.Thread(target=lambda: [self.lines.put(line) for line in self.process.stdout], daemon=True).start()

    def attach(self):
        self.id = wait_for(lambda: self.xdotool("search", "--onlyvisible", "--name", "Test - carom", check=False))
        self.xdotool("windowmove", "--sync", self.id, 0, 0, "windowfocus", "--sync", self.id)
        wait_for(self.red_box)

    def xdotool(self, *words, check=True):
        command = ["xdotool", *map(str, words)]
        done = subprocess.run(
            command, env=self.environment, capture_output=True, text=True, check=check, timeout=PATIENCE
        )
        return done.stdout.strip()

    def move(self, x, y):
        self.xdotool("mousemove", self.scale * (CORNER[0] + x), self.scale * (CORNER[1] + 400 - y))

    def drag(self, start, end, button=1):
        self.move(*start)
        self.xdotool("mousedown", button)
        self.move(*end)
        self.xdotool("mouseup", button)

    def keys(self, *keys):
        self.xdotool("key", *keys)

    def news(self):
        """The file that the viewer says it wrote, and the hash of its world."""
        words = self.lines.get(timeout=PATIENCE).split()
        return json.loads((self.folder / words[1].removesuffix(":")).read_text()), words[-1]

    def save(self):
        self.keys("s")
        return self.news()

    def screen(self):
        return ImageGrab.grab(xdisplay=self.display).convert("RGB")

    def red_box(self, area=None):
        red, green, _ = self.screen().crop(area).split()
        return ImageChops.subtract(red, green).point(lambda excess: 255 * (excess > 100)).getbbox()


@pytest.fixture
def play(display, tmp_path):
    windows = []

    def start(*options, scale=1, driver="opengl", scene=SCENE):
        (tmp_path / "scene.json").write_text(json.dumps(scene))
        windows.append(Window(display, tmp_path, options, scale, driver))
        windows[-1].attach()
        return windows[-1]

    yield start
    for window in windows:
        window.process.kill()
        window.process.wait()


def test_add_fling_pause_rewind_save_and_replay(play, tmp_path):
    window = play("--paused", "--record", "game.json")
    window.drag((300, 210), (300, 210))
    window.drag((100, 200), (200, 200))
    state, _ = window.save()
    assert [ball["position"] for ball in state["balls"]] == [[100, 200], [300, 210]]
    assert state["balls"][0]["velocity"] == [250, 0]

    window.keys("n")
    at_hit, _ = window.save()
    assert at_hit["time"] == pytest.approx((200 - (40**2 - 10**2) ** 0.5) / 250, abs=1e-12)
    assert at_hit["balls"][1]["velocity"][1] > 0

    window.drag((400, 50), (350, 100))
    window.keys("space")
    wait_for(lambda: window.save()[0]["time"] > 2)
    window.keys("space")
    paused, paused_hash = window.save()
    time.sleep(0.2)
    assert window.save()[1] == paused_hash

    window.keys("BackSpace")
    rewound, _ = window.save()
    assert rewound["time"] == paused["time"] - 1
    assert len(rewound["balls"]) == 3
    window.xdotool("keydown", "Left")
    wait_for(lambda: window.save()[0].get("time", 0) < rewound["time"] - 0.1)
    window.xdotool("keyup", "Left")

    window.xdotool("keydown", "shift")
    window.drag((20, 380), (120, 390))
    window.xdotool("keyup", "shift")
    window.keys("Right", "Right", "n", "q")
    game, final_hash = window.news()
    assert window.process.wait(PATIENCE) == 0
    assert len(game["actions"]) >= 1
    replay = subprocess.run([CAROM, "run", "game.json", "--json"], cwd=tmp_path, capture_output=True, check=True)
    assert json.loads(replay.stdout)["hash"] == final_hash


@pytest.mark.parametrize(("scale", "driver"), [(1, "software"), (2, "opengl")])
def test_the_window_shows_the_world_and_follows_its_file(play, tmp_path, scale, driver):
    window = play("--paused", scale=scale, driver=driver)

    def shows_ball(x, y, radius):
        x, y = CORNER[0] + x, CORNER[1] + 400 - y
        expected = [scale * side for side in (x - radius, y - radius, x + radius, y + radius)]
        return window.red_box() == pytest.approx(expected, abs=2)

    wait_for(lambda: shows_ball(100, 200, 20))
    (tmp_path / "scene.json").write_text(json.dumps(SCENE | {"balls": [BALL | {"position": [300, 330], "radius": 50}]}))
    wait_for(lambda: shows_ball(300, 330, 50))
    window.drag((50, 300), (90, 280), button=2)
    wait_for(lambda: shows_ball(340, 310, 50))
    window.keys("question")
    wait_for(lambda: not shows_ball(340, 310, 50))
    window.keys("Escape")
    window.drag((340, 310), (340, 310), button=3)
    assert not window.save()[0].get("balls")


def test_a_ball_is_potted_with_the_mouse_and_the_game_replays(play, tmp_path):
    cue = {"name": "cue", "position": [0.5, 0.5], "color": "#ffffff"}
    red = {"name": "3", "position": [0.15, 0.15], "color": "#ff0000"}
    scene = {"title": "Test", "game": "pool", "table": {"preset": "pool-7ft"}, "balls": [cue, red]}
    window = play("--record", "game.json", scene=scene)
    left, top, right, bottom = wait_for(lambda: window.red_box((0, 0, 240, 230)))
    x, y = (left + right) // 2, (top + bottom) // 2
    window.xdotool("mousemove", 600, 200, "click", 1, "mousemove", x, y, "click", 1)
    # The cue lies along the diagonal, beyond the cue ball.
    window.xdotool("mousemove", x + 120, y + 120, "mousedown", 1, "mousemove", x + 185, y + 185, "mouseup", 1)

    def is_potted():
        window.keys("F2")
        return "3" not in [ball["name"] for ball in window.news()[0].get("balls", [])]

    wait_for(is_potted)
    window.keys("q")
    game, final_hash = window.news()
    assert game["actions"][0]["aim_deg"] == pytest.approx(-135, abs=2)
    replay = subprocess.run([CAROM, "run", "game.json", "--json"], cwd=tmp_path, capture_output=True, check=True)
    assert json.loads(replay.stdout)["hash"] == final_hash


def test_unsaved_work_is_kept_on_quitting_and_opens_again(play, state_folder):
    window = play("--paused")
    window.drag((300, 210), (300, 210))
    window.keys("q")
    *command, path = shlex.split(window.lines.get(timeout=PATIENCE).partition("To go on: ")[2])
    assert window.process.wait(PATIENCE) == 0
    assert (command, Path(path).parent) == (["carom", "play"], state_folder)
    kept = json.loads(Path(path).read_text())
    assert (kept["viewer"]["kind"], json.loads(kept["viewer"]["scene"])) == ("moment", SCENE)

    window = play(scene=kept)
    assert window.save()[0] == kept
    window.keys("z")
    assert len(window.save()[0]["balls"]) == 1


def saved_parts(window):
    state, _ = window.save()
    return [part for key in ("flippers", "parts", "walls") for part in state.get(key, [])]


def test_pinball_is_played_with_the_keys_and_replays(play, tmp_path):
    scene = json.loads((Path(__file__).parents[2] / "examples/small_table.json").read_text()) | {"title": "Test"}
    window = play("--record", "game.json", scene=scene)
    window.keys("n")
    window.xdotool("keydown", "space")
    wait_for(lambda: any(part.get("name") == "plunger" and part.get("travel") == 1 for part in saved_parts(window)))
    window.xdotool("keyup", "space")
    wait_for(lambda: window.save()[0]["balls"][0]["position"][0] < 0.17)
    window.xdotool("keydown", "Shift_R")
    wait_for(lambda: any(part.get("name") == "right" and part.get("travel") == 1 for part in saved_parts(window)))
    window.xdotool("keyup", "Shift_R")
    window.keys("x", "q")
    game, final_hash = window.news()
    assert [action["nudge"] for action in game["actions"] if "nudge" in action] == [[1, 0]]
    replay = subprocess.run([CAROM, "run", "game.json", "--json"], cwd=tmp_path, capture_output=True, check=True)
    assert json.loads(replay.stdout)["hash"] == final_hash


def test_a_mouse_holds_both_flippers_and_so_does_shift_with_slash(play):
    flippers = [{"name": "left", "pivot": [200, 50], "rest_deg": -31, "up_deg": 20}]
    flippers += [{"name": "right", "pivot": [300, 50], "rest_deg": 211, "up_deg": 160}]
    window = play(scene=SCENE | {"game": "pinball", "flippers": flippers})

    def count_raised():
        return sum(part.get("travel") == 1 for part in saved_parts(window))

    window.keys("n")
    window.move(0, 200)
    for down, up, buttons in [("mousedown", "mouseup", [1, 3]), ("keydown", "keyup", ["Shift_L", "slash"])]:
        window.xdotool(down, buttons[0], down, buttons[1])
        wait_for(lambda: count_raised() == 2)
        window.xdotool(up, buttons[0], up, buttons[1])
        wait_for(lambda: count_raised() == 0)


def test_without_a_display_it_says_what_to_do(tmp_path):
    hidden = {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    environment |= {"XDG_RUNTIME_DIR": str(tmp_path), "ASAN_OPTIONS": "detect_leaks=0"}
    done = subprocess.run([CAROM, "play"], env=environment, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 1
    assert "carom render" in done.stderr


def test_a_recording_that_could_not_be_kept_is_refused_at_once(tmp_path):
    done = subprocess.run([CAROM, "play", "--record", tmp_path / "none/game.json"], capture_output=True, text=True)
    assert done.returncode == 1
    assert "none/game.json" in done.stderr
