"""The Gymnasium environments against the daemon: `make test-gym`."""

import contextlib
import re
import sys
import tempfile
import unittest
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import rig
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

import downrange.gym

ID = "downrange/Squad-v0"
# It shoots through the yard's wall, so that some short episodes are won.
DRILL = {"weapons": {"drill": {"modes": [{"bullet": "bit", "interval": 1}]}},
         "bullets": {"bit": {"hitscan": True, "penetrate": {"map": True},
                             "attack": {"damage": 20}}}}


class Environments(rig.DaemonTest):
    @classmethod
    def setUpClass(cls):
        """As its parent's, for a Python before 3.11 too."""
        stack = contextlib.ExitStack()
        cls.addClassCleanup(stack.close)
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cls.http, cls.tcp, *_ = stack.enter_context(rig.daemon(folder))

    def setUp(self):
        warnings.simplefilter("error")
        self.addCleanup(self.expect_no_worlds)

    def expect_no_worlds(self):
        with downrange.Client(self.tcp) as client:
            self.assertEqual(client.world_list()["worlds"], [])

    def closing(self, env):
        self.addCleanup(env.close)
        return env

    def make(self, **options):
        return self.closing(gymnasium.make(ID, url=self.tcp, **options)).unwrapped

    def make_vec(self, count, **options):
        return self.closing(gymnasium.make_vec(ID, count, url=self.tcp, **options))

    def expect_same(self, ours, theirs):
        self.assertTrue(data_equivalence(ours, theirs, exact=True), f"{ours}\n{theirs}")

    def test_gymnasiums_own_checks_pass_without_a_warning(self):
        check_env(self.make())
        check_env(self.make(squad=1, enemies=1, only_if_clear=True))
        check_env(self.make(squad=16, enemies=16, weapon="rocket_launcher"))

    def test_the_vector_form_does_what_gymnasiums_own_does(self):
        for mode in AutoresetMode:
            with self.subTest(mode=mode):
                game = {"episode_seconds": 1.5, "enemies": 1, "weapon": "drill", "arsenal": DRILL}
                ours = self.make_vec(4, autoreset_mode=mode, **game)
                theirs = self.make_vec(4, vectorization_mode="sync", **game,
                                       vector_kwargs={"autoreset_mode": mode})
                self.assertIsInstance(ours, downrange.gym.SquadVectorEnv)
                self.expect_same(ours.reset(seed=3), theirs.reset(seed=3))
                ours.action_space.seed(0)
                ends = np.zeros(2, int)
                for _ in range(40):
                    actions = ours.action_space.sample()
                    result = ours.step(actions)
                    self.expect_same(result, theirs.step(actions))
                    self.assertIn(result[0], ours.observation_space)
                    ends += result[2].sum(), result[3].sum()
                    over = result[2] | result[3]
                    if mode == AutoresetMode.DISABLED and over.any():
                        self.assertRaises(gymnasium.error.ResetNeeded, ours.step, actions)
                        self.expect_same(ours.reset(options={"reset_mask": over}),
                                         theirs.reset(options={"reset_mask": over}))
                self.assertTrue(ends.all(), ends)

    def test_the_vector_form_takes_max_episode_steps(self):
        ours, theirs = (self.make_vec(2, max_episode_steps=3, vectorization_mode=mode)
                        for mode in ("vector_entry_point", "sync"))
        self.expect_same(ours.reset(seed=0), theirs.reset(seed=0))
        idle = np.zeros((2, 9), int)
        for step in range(1, 9):
            result = ours.step(idle)
            self.expect_same(result, theirs.step(idle))
            self.assertEqual(result[3].all(), step in (3, 7))

    def test_random_play_seldom_wins(self):
        env = self.make_vec(40, autoreset_mode=AutoresetMode.SAME_STEP)
        env.reset(seed=0)
        env.action_space.seed(0)
        outcomes = {}
        while len(outcomes) < 40:
            finals = env.step(env.action_space.sample())[4].get("final_info", {})
            for place in np.flatnonzero(finals.get("_won", [])):
                outcomes.setdefault(place, finals["won"][place])
        self.assertLess(sum(outcomes.values()), 4)

    def test_a_fork_goes_on_alike_unless_it_is_seeded(self):
        for env in (self.make(), self.make_vec(2)):
            env.reset(seed=1)
            env.action_space.seed(1)
            actions = [env.action_space.sample() for _ in range(25)]
            env.step(actions[0])
            twin, lucky = self.closing(env.fork()), self.closing(env.fork(seed=8))
            played = [tuple(map(each.step, actions)) + (each.reset(),)
                      for each in (env, twin, lucky)]
            self.expect_same(played[0], played[1])
            self.assertFalse(data_equivalence(played[0][-2], played[2][-2]))

    def test_a_bad_action_is_refused_and_plays_nothing(self):
        env = self.make()
        self.assertRaises(gymnasium.error.ResetNeeded, env.step, [0] * 9)
        env.reset(seed=0)
        for action in ([0] * 8, [0.5] * 9, [-1] + [0] * 8, [0, 0, 4] * 3):
            self.assertRaises(ValueError, env.step, action)
        self.assertEqual(env.world.get()["time"], 0)

    def test_a_lost_world_is_an_error_until_the_next_reset(self):
        env = self.make_vec(2)
        env.reset(seed=0)
        env.worlds[1].delete()
        self.assertRaises(downrange.NotFound, env.step, env.action_space.sample())
        self.assertRaises(gymnasium.error.ResetNeeded, env.step, env.action_space.sample())
        env.reset()
        env.step(env.action_space.sample())

    def test_the_manual_runs(self):
        page = rig.TOP / "proto/docs/gymnasium.md"
        script = "".join(self.readme_blocks(page, "python"))
        shown = "".join(self.readme_blocks(page, "text"))
        printed = self.run_program(sys.executable, "-W", "error", "-c", script)
        printed += self.run_program(sys.executable, rig.TOP / "clients/python/examples/squad.py",
                                    self.tcp)
        self.assertEqual(printed, shown)
        won, episodes = map(int, re.search(r"won (\d+) of (\d+)", printed).groups())
        self.assertGreater(won, 0.8 * episodes)


if __name__ == "__main__":
    unittest.main()
