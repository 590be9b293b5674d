#!/usr/bin/python3
"""The game and the worlds behind the Gymnasium environments, which need only NumPy."""

import sys
import unittest

import numpy as np
import rig

sys.path.insert(0, str(rig.TOP / "clients/python"))

import downrange  # noqa: E402
from downrange.fleet import Fleet  # noqa: E402
from downrange.squad import HEALTH, JUMP, RUN, WALK, Episodes, Hits, Rules  # noqa: E402

IDLE = [(0, WALK, 0)] * 3
FIRE = [(0, WALK, 1)] * 3
NOBODY = np.zeros(0, int)


def hit(attacker, victim, health):
    return 1, attacker, victim, health, (attacker <= 3) == (victim <= 3)


class Rewards(unittest.TestCase):
    def rewards(self, *steps):
        episodes = Episodes(Rules(enemies=2), 2)
        for hits in steps:
            columns = np.array(hits, int).reshape(-1, 5).T
            episodes.score(np.arange(2), Hits(*columns[:4], columns[4] > 0), (NOBODY, NOBODY))
            self.assertEqual(episodes.rewards[0], 0)
            yield round(episodes.rewards[1], 9)

    def test_each_hit_on_one_victim_counts_from_the_last(self):
        self.assertEqual(list(self.rewards([hit(4, 1, 90), hit(1, 4, 25), hit(2, 1, 70)])),
                         [0.25])

    def test_health_counts_in_lives_and_friendly_fire_twice(self):
        self.assertEqual(
            list(self.rewards([hit(1, 4, 70)], [hit(4, 1, 90)], [hit(2, 1, 65)], [hit(5, 4, 60)])),
            [0.3, -0.1, -0.5, 0])

    def test_a_win_or_a_loss_counts_once(self):
        self.assertEqual(list(self.rewards([hit(1, 4, 0)], [hit(1, 5, 0)], [])), [1, 2, 0])
        self.assertEqual(list(self.rewards([hit(4, each, 0) for each in (1, 2, 3)], [])), [-4, 0])

    def test_a_tie_favours_neither_side(self):
        trade = [hit(1, 4, 0), hit(1, 5, 0), *(hit(4, each, 0) for each in (1, 2, 3))]
        self.assertEqual(list(self.rewards(trade)), [-1])

    def test_bad_rules_are_refused_by_name(self):
        for name, value in (("squad", 0), ("enemies", 17), ("step_seconds", 0),
                            ("episode_seconds", float("nan"))):
            with self.assertRaisesRegex(ValueError, name):
                Rules(**{name: value})


class Play(rig.DaemonTest):
    def fleet(self, seed=0, count=1, **options):
        fleet = Fleet(count, url=self.tcp, **options)
        self.addCleanup(fleet.close)
        fleet.play(None, {place: seed + place for place in range(count)})
        return fleet

    def world_ids(self):
        with downrange.Client(self.tcp) as client:
            return {world["id"] for world in client.world_list()["worlds"]}

    def test_actions_move_the_squad(self):
        fleet = self.fleet(enemy_weapon=None, step_seconds=0.5, episode_seconds=1)
        episodes = fleet.episodes
        before = episodes.actors.copy()
        fleet.play([[(3, WALK, 0), (7, RUN, 0), (0, JUMP, 0)]], {})
        np.testing.assert_allclose(20 * (episodes.actors - before)[0, :3, :3],
                                   [[0, 1.3875, 0], [0, -2.55, 0], [0, 0, 1.02375]], atol=5e-4)
        self.assertFalse(episodes.is_truncated[0])
        fleet.play([IDLE], {})
        self.assertTrue(episodes.is_truncated[0])

    def test_it_observes_the_daemons_verdicts_and_health(self):
        fleet = self.fleet(enemies=2)
        episodes, world = fleet.episodes, fleet.world(0)
        world.tick(remove_obstacles=[6])
        for _ in range(12):
            fleet.play([FIRE], {})
        np.testing.assert_allclose(100 * episodes.actors[0, :, HEALTH],
                                   [actor["health"] for actor in world.get()["actors"]], atol=1e-4)
        self.assertLess(episodes.health.sum(), 500)
        fleet = self.fleet(enemies=2, enemy_weapon=None, step_seconds=0.001)
        fleet.world(0).tick(remove_obstacles=[6, 7, 8, 9, 10], actors=[
            {"id": id, "position": (x, y, 0)}
            for id, x, y in ((1, 0, 0), (2, -5, 0), (3, 0, 9), (4, 10, 0), (5, 10, 9))])
        fleet.episodes.health[0, 4] = 0
        fleet.play([IDLE], {})
        self.assertEqual(fleet.episodes.lanes[0].reshape(-1, 5)[:3].tolist(),
                         [[1, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 1, 0, 0]])

    def test_only_if_clear_spares_the_squad(self):
        friendly_hits = []
        for only_if_clear in (False, True):
            fleet = self.fleet(count=8, only_if_clear=only_if_clear, enemy_weapon=None)
            for _ in range(10):
                fleet.play([FIRE] * 8, {})
            friendly_hits.append(fleet.episodes.totals["friendly_hits"].sum())
            self.assertEqual(friendly_hits[-1],
                             sum(fleet.world(place).dump()["friendly_hits"] for place in range(8)))
        self.assertGreater(friendly_hits[0], 0)
        self.assertEqual(friendly_hits[1], 0)

    def test_a_held_trigger_fires_between_steps_until_it_is_let_go(self):
        arsenal = {"weapons": {"hose": {"modes": [{"bullet": "ak47_round", "interval": 0.25}]}}}
        for held_triggers, shots in ((False, 1), (True, 4)):
            fleet = self.fleet(squad=1, weapon="hose", arsenal=arsenal, enemy_weapon=None,
                               step_seconds=0.9, held_triggers=held_triggers)
            for target in (1, 0, 0):
                fleet.play([[(0, WALK, target)]], {})
            self.assertEqual(fleet.episodes.totals["shots"][0], shots)

    def test_only_the_easy_games_enemies_fire_at_whom_they_do_not_see(self):
        for easy, shots in ((False, 0), (True, 1)):
            fleet = self.fleet(squad=1, enemies=1, easy=easy)
            fleet.world(0).tick(obstacles=[{"id": 99, "min": (6, -20, 0), "max": (7, 20, 4)}])
            for _ in range(8):
                fleet.play([IDLE[:1]], {})
            counts = fleet.world(0).dump()
            self.assertEqual(counts["shots"] + counts["shots_held"], shots)

    def test_an_unknown_weapon_is_refused_by_name(self):
        with self.assertRaisesRegex(downrange.Invalid, "ak74"):
            self.fleet(weapon="ak74")

    def test_on_a_level_everyone_starts_on_its_floor(self):
        with downrange.Client(self.http) as client:
            client.level_put("hall", b"v 100 0 5\nv 140 0 5\nv 140 20 5\nv 100 20 5\nf 1 2 3 4\n")
            client.level_put("stool", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        fleet = self.fleet(level="hall", squad=8, enemies=8, weapon=["smg", "shotgun"])
        fleet.play([[(0, WALK, 0)] * 8], {})
        actors = fleet.world(0).get()["actors"]
        self.assertEqual([(round(each["position"][2], 2), each["on_ground"]) for each in actors],
                         [(5, True)] * 16)
        self.assertEqual([each["held"] for each in actors[:3]], ["smg", "shotgun", "smg"])
        with self.assertRaisesRegex(ValueError, "stool"):
            self.fleet(level="stool")

    def test_a_seed_decides_an_episode_and_a_fork_goes_on_alike(self):
        first, same, other = self.fleet(5), self.fleet(5), self.fleet(6)
        fork, lucky = first.fork({}), first.fork({0: 9})
        hashes = []
        for fleet in (first, same, fork, other, lucky):
            self.addCleanup(fleet.close)
            for _ in range(7):
                fleet.play([FIRE], {})
            hashes.append(fleet.world(0).get()["hash"])
        self.assertEqual([hashes.index(each) for each in hashes], [0, 0, 0, 3, 4])

    def test_a_world_among_many_plays_as_it_would_alone(self):
        for count, steps, game in (
                (40, 6, {"squad": 16, "enemies": 16}), (2, 150, {"only_if_clear": True}),
                (2, 80, {"easy": True, "weapon": "shotgun", "friendly_fire_penalty": 0.3}),
                (2, 80, {"easy": True, "held_triggers": True, "step_seconds": 0.7})):
            many, alone = self.fleet(0, count, **game), self.fleet(count - 1, **game)
            actions = np.random.default_rng(0).integers(many.rules.choices,
                                                        size=(steps, count, many.rules.squad, 3))
            for step, each in enumerate(actions):
                is_new = step % 50 == 2
                many.play(each, {0: 0, count - 1: step} if is_new else {})
                alone.play(each[-1:], {0: step} if is_new else {})
                np.testing.assert_equal(*(
                    {name: array[-1] for name, array in {**vars(each), **each.totals}.items()
                     if isinstance(array, np.ndarray)} for each in (many.episodes, alone.episodes)))
            self.assertEqual(many.world(count - 1).get()["hash"], alone.world(0).get()["hash"])

    def test_it_leaves_no_worlds_behind(self):
        fleet = self.fleet(count=2, idle_timeout=77)
        fleet.play(None, {0: 1})
        fork = fleet.fork({})
        self.assertEqual(len(self.world_ids()), 4)
        self.assertEqual(fork.world(1).get()["idle_timeout"], 77)
        for each in (fleet, fork, fleet):
            each.close()
        self.assertEqual(self.world_ids(), set())

    def test_each_pipelined_call_gets_its_own_reply_or_problem(self):
        with downrange.Client(self.tcp) as client:
            names = [f"p{number}" for number in range(70)]
            made = client.call_pipelined("world.create", [(None, {"name": name}) for name in names])
            self.assertEqual([world["id"] for world in made], names)
            gone = client.call_pipelined("world.delete", [(id, {}) for id in ["no", *names]])
            self.assertIsInstance(next(gone), downrange.NotFound)
            self.assertEqual([world["id"] for world in gone], names)

    def test_a_lost_world_spoils_its_own_place_alone(self):
        fleet = self.fleet(count=2)
        fleet.world(0).delete()
        with self.assertRaises(downrange.NotFound):
            fleet.play([IDLE] * 2, {})
        self.assertEqual(fleet.is_ready.tolist(), [False, True])
        fleet.play([IDLE] * 2, {0: 3})
        self.assertEqual(fleet.episodes.steps.tolist(), [0, 2])

    def test_other_options_reach_the_client(self):
        self.assertEqual(Fleet(url=self.tcp, token="secret").fork({}).client.token, "secret")
        with self.assertRaisesRegex(TypeError, "sqad"):
            Fleet(sqad=2)

    def test_without_gymnasium_the_import_names_the_extra(self):
        sys.modules["gymnasium"] = None
        self.addCleanup(sys.modules.pop, "gymnasium")
        with self.assertRaisesRegex(ModuleNotFoundError, r"downrange\[gym\]"):
            __import__("downrange.gym")


if __name__ == "__main__":
    unittest.main()
