"""Games of pinball with no window."""

import json
import os
import subprocess

import pytest

import carom


def test_a_game_is_the_one_that_the_command_plays():
    options = ["--autoplay", "--games", "1", "--players", "2", "--seed", "3", "--json"]
    printed = json.loads(subprocess.check_output([os.environ["CAROM"], "run", "pinball", *options]))
    machine = carom.Machine(carom.World.load("pinball"), control="automatic", players=2, seed=3)
    state = machine.play_game()
    assert state.over
    assert (list(state.scores), machine.world.time) == (printed["pinball"]["scores"], printed["time"])
    assert machine.things["bumpers"].count == printed["pinball"]["things"]["bumpers"]["count"] > 0
    assert (machine.take_events()["type"] == carom.EventType.POCKET).sum() == printed["pocketed"]
    assert len(machine.take_events()) == 0


def test_the_buttons_and_scheduled_actions_reach_rules_of_your_own():
    world = carom.World.load("pinball")
    rules = carom.default_rules(world)
    rules["on"] += [{"when": "ball launched", "do": [{"score": 3}]}, {"when": "left button", "do": [{"score": 4}]}]
    machine = carom.Machine(world, rules)
    machine.hold("plunger")
    machine.advance_to(1)
    assert machine.state.waiting
    machine.hold("plunger", False)
    world.schedule(1.01, carom.Action.press("left"))
    machine.advance_to(1.02)
    assert (machine.state.score, machine.things["kickers"].worth) == (7, 1500)


def test_rules_stay_with_the_scene_and_mistakes_are_named():
    world = carom.World.load("pinball")
    assert json.loads(world.info.rules) == carom.builtin_scene("pinball")["rules"]
    assert carom.World.from_scene(world.to_scene()).info.rules == world.info.rules
    with pytest.raises(carom.BadDataError, match=r'rules.on\[0\].when names "kickr".*did you mean "kicker"'):
        carom.Machine(world, {"on": [{"when": "kickr", "do": []}]})
    with pytest.raises(carom.InvalidError, match="players must be from 1 to 4"):
        carom.Machine(world, players=5)
