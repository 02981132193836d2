"""The referees and the computer player. The rules themselves are tested in C."""

import dataclasses
import math
import pickle
import re
import typing
from pathlib import Path

import pytest

import carom
from carom import Match, Move, Player, matches, players
from carom._convert import words

QUICK = Player(noise=1, budget=20, seed=3)


def test_a_foul_has_its_reason_and_gives_ball_in_hand():
    match = Match.begin("9-ball")
    after, verdict = match.play(Move(speed=0.2, aim=-math.pi / 2, place=(0.5, 0.5)))
    assert (verdict.ruling, verdict.foul, verdict.player) == ("foul", "no_hit", 0) and "Foul" in verdict.reason
    assert (after.player, after.hand, after.fouls, after.balls_on) == (1, "anywhere", (1, 0), {1})
    assert match == Match.begin("9-ball") != after


def test_a_position_is_set_up_by_replacing_fields():
    match = Match.begin("9-ball")
    x, y = match.pockets[2]
    positions = ((x - 0.6, y), *match.positions[1:9], (x - 0.3, y))
    match = dataclasses.replace(match, positions=positions, on_table=frozenset({0, 9}), is_break=False, hand=None)
    after, verdict = match.play(Move(speed=1.5, aim=0, top=-0.4))
    assert (after.phase, after.winner, verdict.pocketed) == ("over", 0, {9})


@pytest.mark.parametrize("game", typing.get_args(matches.MatchGame))
def test_a_match_is_saved_and_replayed_and_its_world_runs_as_judged(game):
    match = start = Match.begin(game, seed=2**63 + 5)
    moves = []
    while len(moves) < 4 and match.phase != "over":
        moves.append(QUICK.move(match))
        world = match.world(moves[-1])
        match, verdict = match.play(moves[-1])
        world.advance_to(600)
        if moves[-1].choice is None and not verdict.spotted:
            for ball in match.on_table - {0}:
                assert world.ball(match.ball_names[ball]).position == match.positions[ball]
    assert Match.from_bytes(start.to_bytes(moves)) == (start, moves)
    assert start.replay(moves) == match == pickle.loads(pickle.dumps(match))


def test_slices_never_change_the_plan():
    match = Match.begin("three-cushion")
    player = Player.at_level("beginner", seed=1)
    search, progress = player.search(match), [0.0]
    while (plan := search.think(10)) is None:
        progress.append(search.progress)
    assert len(progress) > 5 and progress == sorted(progress)
    assert plan == player.plan(match) and player.add_noise(match, plan.move) != plan.move
    assert dataclasses.replace(player, noise=0).add_noise(match, plan.move) == plan.move


@pytest.mark.parametrize(
    ("call", "text"),
    [
        (lambda match: match.play(Move(speed=1, place=(0.5, 2))), "behind the head string"),
        (lambda match: match.play(Move(choice="replace")), "on offer"),
        (lambda match: match.play(Move(speed=1, side=0.9)), "miscue"),
        (lambda match: dataclasses.replace(match, player=2).balls_on, "player"),
        (lambda match: dataclasses.replace(match, on_table={0, 40}).balls_on, "ball 40"),
        (lambda match: dataclasses.replace(match, positions=()).balls_on, "16 elements"),
        (lambda match: Match.from_bytes(match.to_bytes()[:-1]), "match"),
        (lambda match: Match.begin("chess"), "8-ball"),
        (lambda match: Player(noise=1, budget=-1).plan(match), "budget"),
    ],
)
def test_a_refusal_names_its_cause(call, text):
    with pytest.raises(carom.CaromError, match=text):
        call(Match.begin())


def test_each_value_of_an_enum_has_its_word():
    literals = {"match_phase": matches.Phase, "hand": matches.Hand, "group": matches.Group, "choice": matches.Choice}
    literals |= {"ruling": matches.Ruling, "foul": matches.Foul, "level": players.Level, "plan_kind": players.PlanKind}
    for enum, literal in literals.items():
        assert set(typing.get_args(literal)) == words(f"carom_{enum}").keys() - {"none"}


def test_the_sample_of_the_manual_prints_what_its_comments_say(capsys):
    (source,) = re.findall(
        r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/matches.md").read_text(), re.DOTALL
    )
    exec(source, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^print\(.*\)  # (.*)", source, re.MULTILINE)
