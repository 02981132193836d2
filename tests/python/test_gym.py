import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import carom.gym

ROOT = Path(__file__).parents[2]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"balls": 21, "preset": "snooker"}])
def test_gymnasium_finds_no_fault(options):
    check_env(gymnasium.make("carom/Pot-v0", **options).unwrapped)


def test_the_vector_steps_and_resets_as_gymnasiums_own_does_over_the_plain_environment():
    ours, theirs = (
        gymnasium.make_vec("carom/Pot-v0", 1, mode, balls=3, max_shots=3) for mode in ("vector_entry_point", "sync")
    )
    assert np.array_equal(ours.reset(seed=4)[0], theirs.reset(seed=4)[0])
    ours.action_space.seed(1)
    for _ in range(40):
        actions = ours.action_space.sample()
        np.testing.assert_equal(ours.step(actions), theirs.step(actions))


def test_the_reward_is_the_balls_that_dropped():
    tables = RecordEpisodeStatistics(gymnasium.make_vec("carom/Pot-v0", 200, balls=6, max_shots=2))
    before, _ = tables.reset(seed=1)
    tables.action_space.seed(1)
    after, rewards, terminated, truncated, _ = tables.step(tables.action_space.sample())
    assert before in tables.observation_space and after in tables.observation_space
    assert np.array_equal(rewards, np.where(after[:, 0, 2] == 0, -1, 6 - after[:, 1:, 2].sum(axis=1)))
    assert {-1, 0, 1} <= set(rewards) and np.array_equal(terminated, rewards < 0) and not truncated.any()
    again, rewards, ended, truncated, _ = tables.step(5 * tables.action_space.sample())
    assert (again[terminated, :, 2] == 1).all() and not rewards[terminated].any()
    assert np.array_equal(ended | truncated, ~terminated)
    with pytest.raises(carom.InvalidError, match="NaN"):
        tables.step(np.full((200, 4), np.nan))


def test_the_example_learns():
    command = [sys.executable, ROOT / "bindings/python/examples/learn_to_pot.py", "--rounds=5", "--tables=800"]
    shares = re.findall(r"pots ([\d.]+)%", subprocess.check_output(command, text=True))
    assert float(shares[-1]) > 2 * float(shares[0]) > 0


def test_the_samples_of_the_guide_print_what_their_comments_say(capsys):
    source = "".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs/training.md").read_text(), re.DOTALL))
    exec(source, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^print\(.*\)  # (.*)", source, re.MULTILINE)
