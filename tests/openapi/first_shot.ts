// The README's first shot, through a client that stock tools generate. `api.js` is their output.
import createClient from "openapi-fetch";

import type { paths } from "./api.js";

export async function play(baseUrl: string) {
  const api = createClient<paths>({ baseUrl });
  const params = { path: { world: "yard" } };

  await api.POST("/v1/worlds", { body: { name: "yard", actors: [
    { id: 1, team: 1, weapons: ["ak47"] },
    { id: 2, team: 2, position: [10, 0, 0] },
    { id: 3, team: 1, position: [5, 0, 0], velocity: [0, 2, 0] }] } });
  const lanes = await api.POST("/v1/worlds/{world}/lanes",
    { params, body: { lanes: [{ shooter: 1, target: 2 }] } });
  await api.POST("/v1/worlds/{world}/tick", { params, body: { dt: 0.7 } });
  const shot = await api.POST("/v1/worlds/{world}/fire",
    { params, body: { actor: 1, target: 2, only_if_clear: true } });

  // Neither of these must name a field that it does not mean to change.
  await api.POST("/v1/worlds/{world}/tick",
    { params, body: { dt: 0.1, actors: [{ id: 2, position: [10, 1, 0] }] } });
  const world = await api.PATCH("/v1/worlds/{world}",
    { params, body: { rules: { friendly_fire: 0 } } });
  const refused = await api.POST("/v1/worlds/{world}/tick", { params, body: { time: 0 } });

  return {
    blocker: lanes.data?.lanes[0].blocker,
    damage: shot.data?.events.find((event) => event.type === "hit")?.damage,
    health: world.data?.actors[1].health,
    refusal: refused.error?.code,
  };
}
