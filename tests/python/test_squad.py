#!/usr/bin/python3
"""The game and the worlds behind the Gymnasium environments, which need no Gymnasium."""

import sys
import unittest

import rig

sys.path.insert(0, str(rig.TOP / "clients/python"))

import downrange  # noqa: E402
from downrange.fleet import Fleet  # noqa: E402
from downrange.squad import HEALTH, JUMP, RUN, WALK, Episode, Rules  # noqa: E402

IDLE = [(0, WALK, 0)] * 3
FIRE = [(0, WALK, 1)] * 3


def hit(attacker, victim, health):
    return {"type": "hit", "attacker": attacker, "victim": victim, "health": health,
            "friendly": (attacker <= 3) == (victim <= 3)}


class Rewards(unittest.TestCase):
    def rewards(self, *steps):
        episode = Episode(Rules(enemies=2), 0)
        for events in steps:
            episode.take(IDLE, {"events": events, "poses": [], "lanes": []})
            yield round(episode.reward, 9)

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
    def fleet(self, seed=0, **options):
        fleet = Fleet(url=self.tcp, **options)
        self.addCleanup(fleet.close)
        fleet.play({}, {0: seed})
        return fleet

    def world_ids(self):
        with downrange.Client(self.tcp) as client:
            return {world["id"] for world in client.world_list()["worlds"]}

    def test_actions_move_the_squad(self):
        fleet = self.fleet(enemy_weapon=None, step_seconds=0.5, episode_seconds=1)
        episode = fleet.episodes[0]
        before = episode.actors
        fleet.play({0: [(3, WALK, 0), (7, RUN, 0), (0, JUMP, 0)]}, {})
        gone = [[round(20 * (b - a), 4) for a, b in zip(old[:3], new)]
                for old, new in zip(before, episode.actors)]
        self.assertEqual(gone[:2], [[0, 1.3875, 0], [0, -2.55, 0]])
        self.assertAlmostEqual(gone[2][2], 1.02375, 3)
        self.assertFalse(episode.is_truncated)
        fleet.play({0: IDLE}, {})
        self.assertTrue(episode.is_truncated)

    def test_it_observes_the_daemons_verdicts_and_health(self):
        fleet = self.fleet(enemies=2)
        episode, world = fleet.episodes[0], fleet.world(0)
        world.tick(remove_obstacles=[6])
        for _ in range(12):
            fleet.play({0: FIRE}, {})
        self.assertEqual([round(100 * row[HEALTH], 6) for row in episode.actors],
                         [round(actor["health"], 6) for actor in world.get()["actors"]])
        self.assertLess(sum(episode.health), 500)
        world.tick(remove_obstacles=[7, 8, 9, 10], actors=[
            {"id": id, "respawn": True, "position": (x, y, 0)}
            for id, x, y in ((1, 0, 0), (2, -5, 0), (3, 0, 9), (4, 10, 0), (5, 10, 9))])
        episode.health = [100, 100, 100, 100, 0]
        episode.take(None, fleet.client.ticks(ticks=[episode.tick(None)])["ticks"][0]["result"])
        self.assertEqual(episode.lanes[:3], [(1, 0, 0, 0, 0), (0, 0, 0, 0, 0), (0, 0, 1, 0, 0)])

    def test_only_if_clear_spares_the_squad(self):
        friendly_hits = []
        for only_if_clear in (False, True):
            fleet = self.fleet(only_if_clear=only_if_clear, enemy_weapon=None)
            fleet.play({}, {place: place for place in range(8)})
            for _ in range(10):
                fleet.play(dict.fromkeys(range(8), FIRE), {})
            friendly_hits.append(sum(e.totals["friendly_hits"] for e in fleet.episodes.values()))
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
                fleet.play({0: [(0, WALK, target)]}, {})
            self.assertEqual(fleet.episodes[0].totals["shots"], shots)

    def test_on_a_level_everyone_starts_on_its_floor(self):
        with downrange.Client(self.http) as client:
            client.level_put("hall", b"v 100 0 5\nv 140 0 5\nv 140 20 5\nv 100 20 5\nf 1 2 3 4\n")
            client.level_put("stool", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        fleet = self.fleet(level="hall", squad=8, enemies=8, weapon=["smg", "shotgun"])
        fleet.play({0: [(0, WALK, 0)] * 8}, {})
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
                fleet.play({0: FIRE}, {})
            hashes.append(fleet.world(0).get()["hash"])
        self.assertEqual([hashes.index(each) for each in hashes], [0, 0, 0, 3, 4])

    def test_it_leaves_no_worlds_behind(self):
        fleet = self.fleet(idle_timeout=77)
        fleet.play({}, {0: 1, 1: 2})
        fork = fleet.fork({})
        self.assertEqual(len(self.world_ids()), 4)
        self.assertEqual(fork.world(1).get()["idle_timeout"], 77)
        for each in (fleet, fork, fleet):
            each.close()
        self.assertEqual(self.world_ids(), set())

    def test_a_lost_world_spoils_its_own_place_alone(self):
        fleet = self.fleet()
        fleet.play({}, {1: 1})
        fleet.world(0).delete()
        with self.assertRaises(downrange.NotFound):
            fleet.play({0: IDLE, 1: IDLE}, {})
        self.assertEqual([fleet.is_ready(0), fleet.is_ready(1)], [False, True])
        fleet.play({1: IDLE}, {0: 3})
        self.assertEqual([fleet.episodes[0].steps, fleet.episodes[1].steps], [0, 2])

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
