"""A server's loop: a rifleman holds fire while a team-mate crosses, then kills his target.

    python3 game_loop.py [tcp://127.0.0.1:7421]
"""

import sys

import downrange
from downrange.messages import Command

SHOOTER, FRIEND, ENEMY = 1, 2, 3
TICK_RATE = 60


def play(world: downrange.World) -> None:
    commands: list[Command] = []
    verdict, seen = None, 0
    for frame in range(1, 5 * TICK_RATE):
        now = frame / TICK_RATE
        # The game owns movement. With `time` and `after`, the next tick makes up for a lost one.
        reply = world.tick(
            time=now, after=seen, commands=commands,
            actors=[{"id": FRIEND, "position": (5, 0.3 - 1.5 * now, 0)}],
            lanes=[{"shooter": SHOOTER, "target": ENEMY}],
        )
        seen = reply["seq"]
        for event in reply["events"]:
            if event["type"] == "hit":
                print(f"{event['time']:.2f} s: hits {event['victim']} for {event['damage']:g}")
            elif event["type"] == "death":
                print(f"{event['time']:.2f} s: {event['victim']} dies")
                return

        lane = reply["lanes"][0]
        if lane.get("verdict") != verdict:
            verdict = lane.get("verdict")
            print(f"{now:.2f} s: the lane is {verdict}")
        commands = [{"actor": SHOOTER, "do": "fire", "target": ENEMY}] if lane["can_fire"] else []


def main() -> None:
    with downrange.Client(*sys.argv[1:2]) as client:
        world = client.world(client.world_create(actors=[
            {"id": SHOOTER, "team": 1, "weapons": ["ak47"]},
            {"id": FRIEND, "team": 1, "position": (5, 0.3, 0)},
            {"id": ENEMY, "team": 2, "position": (12, 0, 0)},
        ])["id"])
        play(world)
        print("friendly hits:", world.dump()["friendly_hits"])
        world.delete()


if __name__ == "__main__":
    try:
        main()
    except downrange.DownrangeError as error:
        sys.exit(str(error))
