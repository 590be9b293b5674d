# Generated from proto/schema by `make generate`. Do not edit.
"""One method for each operation. An argument left at None is not sent."""

from __future__ import annotations

from typing import Any, Sequence

from ..operation import Caller
from . import messages as m
from . import operations as op


class ClientMethods(Caller):
    """The operations that name no world."""

    def world_create(
        self,
        *,
        name: str | None = None,
        seed: int | None = None,
        time: float | None = None,
        frame: m.Frame | None = None,
        level: str | None = None,
        rules: m.Rules | None = None,
        lane: m.LaneSettings | None = None,
        arsenal: m.Arsenal | None = None,
        actors: Sequence[m.Actor] | None = None,
        obstacles: Sequence[m.Obstacle] | None = None,
        record: bool | None = None,
        idle_timeout: float | None = None,
        clock: m.ClockMode | None = None,
        tick_rate: float | None = None,
        idempotency_key: str | None = None,
    ) -> m.WorldSummary:
        """Creates a world.

        :param name: Its id, after any `NODE.`; by default a fresh one.
        :param seed: All of its randomness follows from this. (default 0)
        :param time: Where its clock starts. (s, default 0)
        :param frame: The unit and axes of everything sent and received. (default "default")
        :param level: The level, which it pins by digest.
        :param rules: Its rules.
        :param lane: Its lane settings.
        :param arsenal: Adds definitions, or replaces them by name.
        :param actors: Actors to create or update.
        :param obstacles: Obstacles to create or update.
        :param record: Keep every change, for a replay. (default false)
        :param idle_timeout: Delete it once no call has named it for this long; 0 is never. (s,
            default 0)
        :param clock: `realtime`: the daemon advances it, and callers cannot. (default "manual")
        :param tick_rate: Ticks a second under a `realtime` clock. (1/s, default 60)
        """
        _params: dict[str, Any] = {
            "name": name,
            "seed": seed,
            "time": time,
            "frame": frame,
            "level": level,
            "rules": rules,
            "lane": lane,
            "arsenal": arsenal,
            "actors": actors,
            "obstacles": obstacles,
            "record": record,
            "idle_timeout": idle_timeout,
            "clock": clock,
            "tick_rate": tick_rate,
        }
        _reply: m.WorldSummary = self._invoke(op.WORLD_CREATE, _params, idempotency_key, None)
        return _reply

    def world_list(self) -> m.WorldsReply:
        """Lists the worlds."""
        _params: dict[str, Any] = {}
        _reply: m.WorldsReply = self._invoke(op.WORLD_LIST, _params, None, None)
        return _reply

    def level_put(
        self,
        name: str,
        data: bytes,
        *,
        frame: m.Frame | None = None,
        from_: m.FileFrame | None = None,
        include: str | None = None,
        exclude: str | None = None,
        raw: bool | None = None,
        idempotency_key: str | None = None,
    ) -> m.Level:
        """Stores a mesh file as a level, or replaces one.

        :param name: The level's name.
        :param frame: The level's, which the worlds that use it must have. (default "default")
        :param from_: The file's. By default glTF lands where the engine shows it, and OBJ is in
            `frame`.
        :param include: Only nodes with these names: patterns between commas.
        :param exclude: No nodes with these names: patterns between commas.
        :param raw: Takes every mesh as it was modelled, and glTF `from` its own axes. (default
            false)
        """
        _params: dict[str, Any] = {
            "name": name,
            "frame": frame,
            "from": from_,
            "include": include,
            "exclude": exclude,
            "raw": raw,
        }
        _reply: m.Level = self._invoke(op.LEVEL_PUT, _params, idempotency_key, data)
        return _reply

    def level_list(self) -> m.LevelsReply:
        """Lists the levels."""
        _params: dict[str, Any] = {}
        _reply: m.LevelsReply = self._invoke(op.LEVEL_LIST, _params, None, None)
        return _reply

    def level_get(self, name: str) -> m.Level:
        """Describes a level.

        :param name: The level's name.
        """
        _params: dict[str, Any] = {"name": name}
        _reply: m.Level = self._invoke(op.LEVEL_GET, _params, None, None)
        return _reply

    def level_delete(self, name: str, *, idempotency_key: str | None = None) -> m.Level:
        """Frees a level's name. Worlds that use the level keep it.

        :param name: The level's name.
        """
        _params: dict[str, Any] = {"name": name}
        _reply: m.Level = self._invoke(op.LEVEL_DELETE, _params, idempotency_key, None)
        return _reply

    def rules_project_position(
        self,
        *,
        position: Sequence[float],
        velocity: Sequence[float],
        seconds: float,
    ) -> m.VectorValue:
        """Where someone will be.

        :param position: Where he is. (m)
        :param velocity: How he moves. (m/s)
        :param seconds: A negative time counts as 0. (s)
        """
        _params: dict[str, Any] = {"position": position, "velocity": velocity, "seconds": seconds}
        _reply: m.VectorValue = self._invoke(op.RULES_PROJECT_POSITION, _params, None, None)
        return _reply

    def rules_distance_to_lane(
        self,
        *,
        point: Sequence[float],
        muzzle: Sequence[float],
        target: Sequence[float],
        overshoot: float | None = None,
    ) -> m.DistanceValue:
        """How far a point is from a lane.

        :param point: The point. (m)
        :param muzzle: Where the lane starts. (m)
        :param target: Where it is aimed. (m)
        :param overshoot: How far the lane runs on past its target. (m, default 0)
        """
        _params: dict[str, Any] = {
            "point": point,
            "muzzle": muzzle,
            "target": target,
            "overshoot": overshoot,
        }
        _reply: m.DistanceValue = self._invoke(op.RULES_DISTANCE_TO_LANE, _params, None, None)
        return _reply

    def rules_classify_lane(
        self,
        *,
        closest_approach: float | None = None,
        radius: float | None = None,
        graze_margin: float | None = None,
        frame: m.Frame | None = None,
    ) -> m.VerdictValue:
        """The verdict that a gap earns; without one, `clear`.

        :param closest_approach: A friend's gap to the lane. (m)
        :param radius: A friend's body this near the lane blocks it. (m, default 0.55)
        :param graze_margin: A friend within this much more is grazed. (m, default 0.45)
        :param frame: Gives the unit of the defaults, and which way is up. (default "default")
        """
        _params: dict[str, Any] = {
            "closest_approach": closest_approach,
            "radius": radius,
            "graze_margin": graze_margin,
            "frame": frame,
        }
        _reply: m.VerdictValue = self._invoke(op.RULES_CLASSIFY_LANE, _params, None, None)
        return _reply

    def rules_sidestep_offset(
        self,
        *,
        muzzle: Sequence[float],
        target: Sequence[float],
        friend: Sequence[float],
        radius: float | None = None,
        clearance: float | None = None,
        frame: m.Frame | None = None,
    ) -> m.VectorValue:
        """The step that pivots a lane clear of a point.

        :param muzzle: Where the lane starts. (m)
        :param target: Where it is aimed. (m)
        :param friend: The point to clear. (m)
        :param radius: A friend's body this near the lane blocks it. (m, default 0.55)
        :param clearance: Room to win beyond `radius`. (m, default 0.3)
        :param frame: Gives the unit of the defaults, and which way is up. (default "default")
        """
        _params: dict[str, Any] = {
            "muzzle": muzzle,
            "target": target,
            "friend": friend,
            "radius": radius,
            "clearance": clearance,
            "frame": frame,
        }
        _reply: m.VectorValue = self._invoke(op.RULES_SIDESTEP_OFFSET, _params, None, None)
        return _reply

    def rules_within_muzzle_clearance(
        self,
        *,
        distance: float,
        clearance: float | None = None,
        frame: m.Frame | None = None,
    ) -> m.BoolValue:
        """Whether a gap crowds the muzzle.

        :param distance: From the muzzle to a hull. (m)
        :param clearance: 0 turns the rule off. (m, default 0.9)
        :param frame: Gives the unit of the defaults, and which way is up. (default "default")
        """
        _params: dict[str, Any] = {"distance": distance, "clearance": clearance, "frame": frame}
        _reply: m.BoolValue = self._invoke(op.RULES_WITHIN_MUZZLE_CLEARANCE, _params, None, None)
        return _reply

    def rules_seconds_until_lane_clears(
        self,
        *,
        closest_approach: float,
        rate: float,
        radius: float | None = None,
        frame: m.Frame | None = None,
    ) -> m.SecondsValue:
        """When a friend will be out.

        :param closest_approach: A friend's gap to the lane. (m)
        :param rate: How fast the gap grows. (m/s)
        :param radius: A friend's body this near the lane blocks it. (m, default 0.55)
        :param frame: Gives the unit of the defaults, and which way is up. (default "default")
        """
        _params: dict[str, Any] = {
            "closest_approach": closest_approach,
            "rate": rate,
            "radius": radius,
            "frame": frame,
        }
        _reply: m.SecondsValue = self._invoke(
            op.RULES_SECONDS_UNTIL_LANE_CLEARS,
            _params,
            None,
            None,
        )
        return _reply

    def process_dump(self) -> m.ProcessDump:
        """Reads the statistics of the whole process."""
        _params: dict[str, Any] = {}
        _reply: m.ProcessDump = self._invoke(op.PROCESS_DUMP, _params, None, None)
        return _reply

    def info(self) -> m.Info:
        """Reads the version and the limits."""
        _params: dict[str, Any] = {}
        _reply: m.Info = self._invoke(op.INFO, _params, None, None)
        return _reply

    def livez(self) -> m.Health:
        """Answers while the process runs."""
        _params: dict[str, Any] = {}
        _reply: m.Health = self._invoke(op.LIVEZ, _params, None, None)
        return _reply

    def readyz(self) -> m.Health:
        """Answers 503 while the daemon recovers, drains or stops."""
        _params: dict[str, Any] = {}
        _reply: m.Health = self._invoke(op.READYZ, _params, None, None)
        return _reply

    def metrics(self) -> bytes:
        """Reads the metrics, in Prometheus text."""
        _params: dict[str, Any] = {}
        _reply: bytes = self._invoke(op.METRICS, _params, None, None)
        return _reply

    def openapi(self) -> bytes:
        """Reads this API's description, in OpenAPI 3.1."""
        _params: dict[str, Any] = {}
        _reply: bytes = self._invoke(op.OPENAPI, _params, None, None)
        return _reply

    def world_restore(
        self,
        data: bytes,
        *,
        name: str | None = None,
        seed: int | None = None,
        record: bool | None = None,
        idle_timeout: float | None = None,
        clock: m.ClockMode | None = None,
        tick_rate: float | None = None,
        if_epoch: int | None = None,
        idempotency_key: str | None = None,
    ) -> m.WorldSummary:
        """Restores a snapshot as a new world.

        :param name: Its id; by default a fresh one. In place, it can only stay the same.
        :param seed: Shots from now on take their randomness from this.
        :param record: Keep every change, for a replay.
        :param idle_timeout: Delete it once no call has named it for this long; 0 is never. (s)
        :param clock: `realtime`: the daemon advances it, and callers cannot.
        :param tick_rate: Ticks a second under a `realtime` clock. (1/s)
        :param if_epoch: Only if this is still the world's `epoch`; otherwise 409 `replaced`.
        """
        _params: dict[str, Any] = {
            "name": name,
            "seed": seed,
            "record": record,
            "idle_timeout": idle_timeout,
            "clock": clock,
            "tick_rate": tick_rate,
            "if_epoch": if_epoch,
        }
        _reply: m.WorldSummary = self._invoke(op.WORLD_RESTORE, _params, idempotency_key, data)
        return _reply

    def ticks(
        self,
        *,
        ticks: Sequence[m.BatchTick] | None = None,
        idempotency_key: str | None = None,
    ) -> m.TicksReply:
        """Advances many worlds, in parallel.

        :param ticks: Those for one world run in order.
        """
        _params: dict[str, Any] = {"ticks": ticks}
        _reply: m.TicksReply = self._invoke(op.TICKS, _params, idempotency_key, None)
        return _reply

    def page(self) -> bytes:
        """Reads the inspector's page."""
        _params: dict[str, Any] = {}
        _reply: bytes = self._invoke(op.PAGE, _params, None, None)
        return _reply

    def page_file(self, file: str) -> bytes:
        """Reads a script, style or icon of it.

        :param file: Its name.
        """
        _params: dict[str, Any] = {"file": file}
        _reply: bytes = self._invoke(op.PAGE_FILE, _params, None, None)
        return _reply

    def drain(
        self,
        *,
        seconds: float | None = None,
        idempotency_key: str | None = None,
    ) -> m.DrainReply:
        """Refuses new worlds from now on, and stops the daemon once it has none.

        :param seconds: The daemon stops by then, whatever is left. (s, default 3600)
        """
        _params: dict[str, Any] = {"seconds": seconds}
        _reply: m.DrainReply = self._invoke(op.DRAIN, _params, idempotency_key, None)
        return _reply


class WorldMethods(Caller):
    """The operations that name one world."""

    def get(self) -> m.World:
        """Reads a world, with its actors and obstacles."""
        _params: dict[str, Any] = {}
        _reply: m.World = self._invoke(op.WORLD_GET, _params, None, None)
        return _reply

    def update(
        self,
        *,
        rules: m.Rules | None = None,
        lane: m.LaneSettings | None = None,
        arsenal: m.Arsenal | None = None,
        if_epoch: int | None = None,
        if_tuning_hash: str | None = None,
        unset: Sequence[str] | None = None,
        idempotency_key: str | None = None,
    ) -> m.World:
        """Changes a running world's rules, lane settings or arsenal.

        :param rules: Merged into its rules.
        :param lane: Merged into its lane settings.
        :param arsenal: Merged into its definitions.
        :param if_epoch: Only if this is still the world's `epoch`; otherwise 409 `replaced`.
        :param if_tuning_hash: Only if this is still a view's `tuning_hash`; otherwise 409
            `changed`.
        :param unset: Fields to restore to their defaults.
        """
        _params: dict[str, Any] = {
            "rules": rules,
            "lane": lane,
            "arsenal": arsenal,
            "if_epoch": if_epoch,
            "if_tuning_hash": if_tuning_hash,
            "unset": unset,
        }
        _reply: m.World = self._invoke(op.WORLD_UPDATE, _params, idempotency_key, None)
        return _reply

    def delete(
        self,
        *,
        if_hash: str | None = None,
        if_epoch: int | None = None,
        brief: bool | None = None,
        idempotency_key: str | None = None,
    ) -> m.World:
        """Deletes a world, and returns its last state.

        :param if_hash: Only if this is still its `hash`; otherwise 409 `changed`.
        :param if_epoch: Only if this is still the world's `epoch`; otherwise 409 `replaced`.
        :param brief: Answer faster, with no `hash`, actors or obstacles, and zeros for its
            `seed`, `rules` and `lane`. (default false)
        """
        _params: dict[str, Any] = {"if_hash": if_hash, "if_epoch": if_epoch, "brief": brief}
        _reply: m.World = self._invoke(op.WORLD_DELETE, _params, idempotency_key, None)
        return _reply

    def arsenal_get(self) -> m.Arsenal:
        """Reads every definition, with defaults filled in."""
        _params: dict[str, Any] = {}
        _reply: m.Arsenal = self._invoke(op.ARSENAL_GET, _params, None, None)
        return _reply

    def tick(
        self,
        *,
        time: float | None = None,
        dt: float | None = None,
        actors: Sequence[m.Actor] | None = None,
        remove_actors: Sequence[int] | None = None,
        obstacles: Sequence[m.Obstacle] | None = None,
        remove_obstacles: Sequence[int] | None = None,
        commands: Sequence[m.Command] | None = None,
        lanes: Sequence[m.LaneQuery] | None = None,
        after: int | None = None,
        resync: bool | None = None,
        event_types: Sequence[m.EventType] | None = None,
        if_epoch: int | None = None,
        continuous: bool | None = None,
        sights: Sequence[m.SightQuery] | None = None,
        odds: Sequence[m.OddsQuery] | None = None,
        threats: Sequence[m.ThreatQuery] | None = None,
        statuses: Sequence[int] | None = None,
        idempotency_key: str | None = None,
    ) -> m.TickReply:
        """Advances a world: poses and commands in, events and verdicts out.

        :param time: Advance to this time. (s)
        :param dt: Or by this much. With neither, the clock stands. (s)
        :param actors: Actors to create or update.
        :param remove_actors: Ids of actors that leave; unknown ones are ignored.
        :param obstacles: Obstacles to create or update.
        :param remove_obstacles: Ids of obstacles that go; unknown ones are ignored.
        :param commands: Each runs at its `at`.
        :param lanes: Answered last.
        :param after: Return every event after this `seq`, not only this call's.
        :param resync: Jump the clock without simulating. (default false)
        :param event_types: The events that the reply carries; by default all.
        :param if_epoch: Only if this is still the world's `epoch`; otherwise 409 `replaced`.
        :param continuous: The clock is moved by other ticks, so a new place ends a move made
            since the last one, and is no jump. A realtime world sets this itself.
        :param sights: Answered last.
        :param odds: Answered last.
        :param threats: Answered last.
        :param statuses: Ids of actors whose health and weapon the reply tells.
        """
        _params: dict[str, Any] = {
            "time": time,
            "dt": dt,
            "actors": actors,
            "remove_actors": remove_actors,
            "obstacles": obstacles,
            "remove_obstacles": remove_obstacles,
            "commands": commands,
            "lanes": lanes,
            "after": after,
            "resync": resync,
            "event_types": event_types,
            "if_epoch": if_epoch,
            "continuous": continuous,
            "sights": sights,
            "odds": odds,
            "threats": threats,
            "statuses": statuses,
        }
        _reply: m.TickReply = self._invoke(op.TICK, _params, idempotency_key, None)
        return _reply

    def fire(
        self,
        *,
        actor: int | None = None,
        do: m.Action | None = None,
        at: float | None = None,
        mode: int | None = None,
        weapon: str | None = None,
        ammo: int | None = None,
        amount: float | None = None,
        bullet: str | None = None,
        origin: Sequence[float] | None = None,
        aim: Sequence[float] | None = None,
        point: Sequence[float] | None = None,
        target: int | None = None,
        arc: m.Arc | None = None,
        lock: int | None = None,
        rewind: float | None = None,
        prediction: int | None = None,
        only_if_clear: bool | None = None,
        zone: str | None = None,
        direction: Sequence[float] | None = None,
        run: bool | None = None,
        jump: bool | None = None,
        if_epoch: int | None = None,
        advice: bool | None = None,
        bullet_id: int | None = None,
        idempotency_key: str | None = None,
    ) -> m.CommandReply:
        """Runs one `fire` command now.

        :param actor: Who does it. A `spawn` or a `detonate` needs none.
        :param do: What. A tick's commands must say.
        :param at: When, within the tick; by default at its end. (s)
        :param mode: The weapon's mode. (default 0)
        :param weapon: For `switch` and `give`.
        :param ammo: For `give`: rounds to add to the reserve.
        :param amount: For `damage`: health to take.
        :param bullet: For `spawn`: what to launch. For `detonate`: only these.
        :param origin: For `spawn`: where; by default the actor's muzzle. (m)
        :param aim: Shoot this way instead of along the actor's aim. (direction)
        :param point: Or at this place, allowing for gravity. (m)
        :param target: Or at this actor's centre, led and allowing for gravity.
        :param arc: The ballistic path to `point` or `target`. (default "low")
        :param lock: Whom to home on; by default `target`.
        :param rewind: Replaces the actor's `rewind`. (s)
        :param prediction: The client's id for what it has drawn.
        :param only_if_clear: Make a flight check before every shot. (default false)
        :param zone: Aim at this zone of `target` instead of its centre.
        :param direction: For `move`: which way, as seen from above. Zero or none stops.
        :param run: For `move`: at `run_speed` instead of `walk_speed`.
        :param jump: For `move`: jump once, as soon as it is on the ground.
        :param if_epoch: Only if this is still the world's `epoch`; otherwise 409 `replaced`.
        :param advice: A withheld shot also gets `seconds_until_fire` and a `sidestep`. (default
            false)
        :param bullet_id: For `detonate`: only this one.
        """
        _params: dict[str, Any] = {
            "actor": actor,
            "do": do,
            "at": at,
            "mode": mode,
            "weapon": weapon,
            "ammo": ammo,
            "amount": amount,
            "bullet": bullet,
            "origin": origin,
            "aim": aim,
            "point": point,
            "target": target,
            "arc": arc,
            "lock": lock,
            "rewind": rewind,
            "prediction": prediction,
            "only_if_clear": only_if_clear,
            "zone": zone,
            "direction": direction,
            "run": run,
            "jump": jump,
            "if_epoch": if_epoch,
            "advice": advice,
            "bullet_id": bullet_id,
        }
        _reply: m.CommandReply = self._invoke(op.FIRE, _params, idempotency_key, None)
        return _reply

    def bullet_spawn(
        self,
        *,
        actor: int | None = None,
        do: m.Action | None = None,
        at: float | None = None,
        mode: int | None = None,
        weapon: str | None = None,
        ammo: int | None = None,
        amount: float | None = None,
        bullet: str | None = None,
        origin: Sequence[float] | None = None,
        aim: Sequence[float] | None = None,
        point: Sequence[float] | None = None,
        target: int | None = None,
        arc: m.Arc | None = None,
        lock: int | None = None,
        rewind: float | None = None,
        prediction: int | None = None,
        only_if_clear: bool | None = None,
        zone: str | None = None,
        direction: Sequence[float] | None = None,
        run: bool | None = None,
        jump: bool | None = None,
        if_epoch: int | None = None,
        advice: bool | None = None,
        bullet_id: int | None = None,
        idempotency_key: str | None = None,
    ) -> m.CommandReply:
        """Runs one `spawn` command now.

        :param actor: Who does it. A `spawn` or a `detonate` needs none.
        :param do: What. A tick's commands must say.
        :param at: When, within the tick; by default at its end. (s)
        :param mode: The weapon's mode. (default 0)
        :param weapon: For `switch` and `give`.
        :param ammo: For `give`: rounds to add to the reserve.
        :param amount: For `damage`: health to take.
        :param bullet: For `spawn`: what to launch. For `detonate`: only these.
        :param origin: For `spawn`: where; by default the actor's muzzle. (m)
        :param aim: Shoot this way instead of along the actor's aim. (direction)
        :param point: Or at this place, allowing for gravity. (m)
        :param target: Or at this actor's centre, led and allowing for gravity.
        :param arc: The ballistic path to `point` or `target`. (default "low")
        :param lock: Whom to home on; by default `target`.
        :param rewind: Replaces the actor's `rewind`. (s)
        :param prediction: The client's id for what it has drawn.
        :param only_if_clear: Make a flight check before every shot. (default false)
        :param zone: Aim at this zone of `target` instead of its centre.
        :param direction: For `move`: which way, as seen from above. Zero or none stops.
        :param run: For `move`: at `run_speed` instead of `walk_speed`.
        :param jump: For `move`: jump once, as soon as it is on the ground.
        :param if_epoch: Only if this is still the world's `epoch`; otherwise 409 `replaced`.
        :param advice: A withheld shot also gets `seconds_until_fire` and a `sidestep`. (default
            false)
        :param bullet_id: For `detonate`: only this one.
        """
        _params: dict[str, Any] = {
            "actor": actor,
            "do": do,
            "at": at,
            "mode": mode,
            "weapon": weapon,
            "ammo": ammo,
            "amount": amount,
            "bullet": bullet,
            "origin": origin,
            "aim": aim,
            "point": point,
            "target": target,
            "arc": arc,
            "lock": lock,
            "rewind": rewind,
            "prediction": prediction,
            "only_if_clear": only_if_clear,
            "zone": zone,
            "direction": direction,
            "run": run,
            "jump": jump,
            "if_epoch": if_epoch,
            "advice": advice,
            "bullet_id": bullet_id,
        }
        _reply: m.CommandReply = self._invoke(op.BULLET_SPAWN, _params, idempotency_key, None)
        return _reply

    def bullet_list(self) -> m.BulletsReply:
        """Lists the bullets in flight."""
        _params: dict[str, Any] = {}
        _reply: m.BulletsReply = self._invoke(op.BULLET_LIST, _params, None, None)
        return _reply

    def lanes(self, *, lanes: Sequence[m.LaneQuery] | None = None) -> m.LanesReply:
        """Checks lines of fire for friends and walls.

        :param lanes: Each is answered alone.
        """
        _params: dict[str, Any] = {"lanes": lanes}
        _reply: m.LanesReply = self._invoke(op.LANES, _params, None, None)
        return _reply

    def trace(self, *, rays: Sequence[m.Ray] | None = None) -> m.TraceReply:
        """Casts rays and spheres, which harm nobody.

        :param rays: Each is answered alone.
        """
        _params: dict[str, Any] = {"rays": rays}
        _reply: m.TraceReply = self._invoke(op.TRACE, _params, None, None)
        return _reply

    def sight(self, *, sights: Sequence[m.SightQuery] | None = None) -> m.SightReply:
        """Finds the non-friends whom actors see.

        :param sights: Each is answered alone.
        """
        _params: dict[str, Any] = {"sights": sights}
        _reply: m.SightReply = self._invoke(op.SIGHT, _params, None, None)
        return _reply

    def odds(self, *, odds: Sequence[m.OddsQuery] | None = None) -> m.OddsReply:
        """Estimates shots' chances to hit, to kill and to harm a friend.

        :param odds: Each is answered alone.
        """
        _params: dict[str, Any] = {"odds": odds}
        _reply: m.OddsReply = self._invoke(op.ODDS, _params, None, None)
        return _reply

    def threats(self, *, threats: Sequence[m.ThreatQuery] | None = None) -> m.ThreatsReply:
        """Finds the bullets in flight that will harm actors, and a dodge.

        :param threats: Each is answered alone.
        """
        _params: dict[str, Any] = {"threats": threats}
        _reply: m.ThreatsReply = self._invoke(op.THREATS, _params, None, None)
        return _reply

    def preview(
        self,
        *,
        actor: int | None = None,
        do: m.Action | None = None,
        at: float | None = None,
        mode: int | None = None,
        weapon: str | None = None,
        ammo: int | None = None,
        amount: float | None = None,
        bullet: str | None = None,
        origin: Sequence[float] | None = None,
        aim: Sequence[float] | None = None,
        point: Sequence[float] | None = None,
        target: int | None = None,
        arc: m.Arc | None = None,
        lock: int | None = None,
        rewind: float | None = None,
        prediction: int | None = None,
        only_if_clear: bool | None = None,
        zone: str | None = None,
        direction: Sequence[float] | None = None,
        run: bool | None = None,
        jump: bool | None = None,
        if_epoch: int | None = None,
        advice: bool | None = None,
        bullet_id: int | None = None,
    ) -> m.CommandReply:
        """Returns the events that one `fire` or `spawn` command would cause.

        :param actor: Who does it. A `spawn` or a `detonate` needs none.
        :param do: What. A tick's commands must say.
        :param at: When, within the tick; by default at its end. (s)
        :param mode: The weapon's mode. (default 0)
        :param weapon: For `switch` and `give`.
        :param ammo: For `give`: rounds to add to the reserve.
        :param amount: For `damage`: health to take.
        :param bullet: For `spawn`: what to launch. For `detonate`: only these.
        :param origin: For `spawn`: where; by default the actor's muzzle. (m)
        :param aim: Shoot this way instead of along the actor's aim. (direction)
        :param point: Or at this place, allowing for gravity. (m)
        :param target: Or at this actor's centre, led and allowing for gravity.
        :param arc: The ballistic path to `point` or `target`. (default "low")
        :param lock: Whom to home on; by default `target`.
        :param rewind: Replaces the actor's `rewind`. (s)
        :param prediction: The client's id for what it has drawn.
        :param only_if_clear: Make a flight check before every shot. (default false)
        :param zone: Aim at this zone of `target` instead of its centre.
        :param direction: For `move`: which way, as seen from above. Zero or none stops.
        :param run: For `move`: at `run_speed` instead of `walk_speed`.
        :param jump: For `move`: jump once, as soon as it is on the ground.
        :param if_epoch: Only if this is still the world's `epoch`; otherwise 409 `replaced`.
        :param advice: A withheld shot also gets `seconds_until_fire` and a `sidestep`. (default
            false)
        :param bullet_id: For `detonate`: only this one.
        """
        _params: dict[str, Any] = {
            "actor": actor,
            "do": do,
            "at": at,
            "mode": mode,
            "weapon": weapon,
            "ammo": ammo,
            "amount": amount,
            "bullet": bullet,
            "origin": origin,
            "aim": aim,
            "point": point,
            "target": target,
            "arc": arc,
            "lock": lock,
            "rewind": rewind,
            "prediction": prediction,
            "only_if_clear": only_if_clear,
            "zone": zone,
            "direction": direction,
            "run": run,
            "jump": jump,
            "if_epoch": if_epoch,
            "advice": advice,
            "bullet_id": bullet_id,
        }
        _reply: m.CommandReply = self._invoke(op.PREVIEW, _params, None, None)
        return _reply

    def aim(
        self,
        *,
        shooter: int,
        target: int | None = None,
        point: Sequence[float] | None = None,
        origin: Sequence[float] | None = None,
        weapon: str | None = None,
        mode: int | None = None,
        arc: m.Arc | None = None,
        flight: bool | None = None,
        advice: bool | None = None,
        lane: m.LaneOverrides | None = None,
        ignore: Sequence[int] | None = None,
        zone: str | None = None,
    ) -> m.AimReply:
        """Finds the direction that meets a target.

        :param shooter: Who would fire.
        :param target: The actor to shoot at. Give this or `point`.
        :param point: The place to shoot at. (m)
        :param origin: Replaces the muzzle, to ask about a place where the shooter might stand.
            (m)
        :param weapon: By default the one held.
        :param mode: The weapon's mode. (default 0)
        :param arc: The ballistic path of a flight check. (default "low")
        :param flight: True follows the weapon's real shot, and false is a bare straight tube. By
            default the weapon decides.
        :param advice: Whether to look for `seconds_until_fire` and a `sidestep`. (default true)
        :param lane: Settings for this query alone.
        :param ignore: Actors to leave out.
        :param zone: Aim at this zone of the target, or at what is `exposed`, not its centre.
        """
        _params: dict[str, Any] = {
            "shooter": shooter,
            "target": target,
            "point": point,
            "origin": origin,
            "weapon": weapon,
            "mode": mode,
            "arc": arc,
            "flight": flight,
            "advice": advice,
            "lane": lane,
            "ignore": ignore,
            "zone": zone,
        }
        _reply: m.AimReply = self._invoke(op.AIM, _params, None, None)
        return _reply

    def events(self, *, after: int | None = None) -> m.EventsReply:
        """Reads retained events.

        :param after: Return the events after this `seq`.
        """
        _params: dict[str, Any] = {"after": after}
        _reply: m.EventsReply = self._invoke(op.EVENTS, _params, None, None)
        return _reply

    def dump(self) -> m.Stats:
        """Reads a world's statistics."""
        _params: dict[str, Any] = {}
        _reply: m.Stats = self._invoke(op.WORLD_DUMP, _params, None, None)
        return _reply

    def fork(
        self,
        *,
        name: str | None = None,
        seed: int | None = None,
        record: bool | None = None,
        idle_timeout: float | None = None,
        clock: m.ClockMode | None = None,
        tick_rate: float | None = None,
        if_epoch: int | None = None,
        idempotency_key: str | None = None,
    ) -> m.WorldSummary:
        """Makes an independent copy of a world.

        :param name: Its id; by default a fresh one. In place, it can only stay the same.
        :param seed: Shots from now on take their randomness from this.
        :param record: Keep every change, for a replay.
        :param idle_timeout: Delete it once no call has named it for this long; 0 is never. (s)
        :param clock: `realtime`: the daemon advances it, and callers cannot.
        :param tick_rate: Ticks a second under a `realtime` clock. (1/s)
        :param if_epoch: Only if this is still the world's `epoch`; otherwise 409 `replaced`.
        """
        _params: dict[str, Any] = {
            "name": name,
            "seed": seed,
            "record": record,
            "idle_timeout": idle_timeout,
            "clock": clock,
            "tick_rate": tick_rate,
            "if_epoch": if_epoch,
        }
        _reply: m.WorldSummary = self._invoke(op.WORLD_FORK, _params, idempotency_key, None)
        return _reply

    def snapshot_get(self) -> bytes:
        """Downloads a world, whole but for its level."""
        _params: dict[str, Any] = {}
        _reply: bytes = self._invoke(op.SNAPSHOT_GET, _params, None, None)
        return _reply

    def snapshot_put(
        self,
        data: bytes,
        *,
        name: str | None = None,
        seed: int | None = None,
        record: bool | None = None,
        idle_timeout: float | None = None,
        clock: m.ClockMode | None = None,
        tick_rate: float | None = None,
        if_epoch: int | None = None,
        idempotency_key: str | None = None,
    ) -> m.WorldSummary:
        """Restores a snapshot in place of a world, under a new `epoch`.

        :param name: Its id; by default a fresh one. In place, it can only stay the same.
        :param seed: Shots from now on take their randomness from this.
        :param record: Keep every change, for a replay.
        :param idle_timeout: Delete it once no call has named it for this long; 0 is never. (s)
        :param clock: `realtime`: the daemon advances it, and callers cannot.
        :param tick_rate: Ticks a second under a `realtime` clock. (1/s)
        :param if_epoch: Only if this is still the world's `epoch`; otherwise 409 `replaced`.
        """
        _params: dict[str, Any] = {
            "name": name,
            "seed": seed,
            "record": record,
            "idle_timeout": idle_timeout,
            "clock": clock,
            "tick_rate": tick_rate,
            "if_epoch": if_epoch,
        }
        _reply: m.WorldSummary = self._invoke(op.SNAPSHOT_PUT, _params, idempotency_key, data)
        return _reply

    def recording_get(self) -> bytes:
        """Downloads a world's recording, with its level."""
        _params: dict[str, Any] = {}
        _reply: bytes = self._invoke(op.RECORDING_GET, _params, None, None)
        return _reply

    def view(
        self,
        *,
        after: int | None = None,
        max_events: int | None = None,
        max_bullets: int | None = None,
        record_lanes: bool | None = None,
        lanes_after: int | None = None,
        lanes: Sequence[m.LaneQuery] | None = None,
        preview: m.Command | None = None,
        arsenal: bool | None = None,
        record_rewinds: bool | None = None,
        rewinds_after: int | None = None,
    ) -> m.ViewReply:
        """Reads a world for drawing. It moves no statistic, and keeps no idle world alive.

        :param after: Return the events after this `seq`.
        :param max_events: Only the latest, if there are more. (default 1000)
        :param max_bullets: Only some, if there are more. (default 5000)
        :param record_lanes: Record the lanes that anyone checks in the next 10 seconds. (default
            false)
        :param lanes_after: Return the recorded lanes after this `lane_seq`. (default 0)
        :param lanes: Queries that are neither counted, cached, rationed nor recorded.
        :param preview: A `fire` or `spawn` command to preview.
        :param arsenal: Whether to return the arsenal. (default false)
        :param record_rewinds: Record the rewound hits of the next 10 seconds. (default false)
        :param rewinds_after: Return the recorded hits after this `rewind_seq`. (default 0)
        """
        _params: dict[str, Any] = {
            "after": after,
            "max_events": max_events,
            "max_bullets": max_bullets,
            "record_lanes": record_lanes,
            "lanes_after": lanes_after,
            "lanes": lanes,
            "preview": preview,
            "arsenal": arsenal,
            "record_rewinds": record_rewinds,
            "rewinds_after": rewinds_after,
        }
        _reply: m.ViewReply = self._invoke(op.VIEW, _params, None, None)
        return _reply

    def mesh_get(self, *, digest: str | None = None) -> bytes:
        """Downloads a world's level, or the mesh of an obstacle, as binary PLY.

        :param digest: An obstacle's `mesh_digest`; by default the world's level.
        """
        _params: dict[str, Any] = {"digest": digest}
        _reply: bytes = self._invoke(op.MESH_GET, _params, None, None)
        return _reply
