// Which actor a click in the 3D view means.
import { byId } from "./dom.js";
import { bodyOf } from "./draw_actors.js";
import { rayMeets } from "./solids.js";
import { Raycaster, Vector2 } from "./three.module.js";

const DRAG_PIXELS = 4;
/** A body under the pointer wins. Failing that a near one will do, for a finger or a far actor. */
const SLACK_PIXELS = [0, 6, 18];

/** @param {MouseEvent} event */
function labelledAt({ clientX: x, clientY: y }) {
  const found = [...byId("labels").querySelectorAll("[data-actor]")].find((label) => {
    const { left, right, top, bottom } = label.getBoundingClientRect();
    return left <= x && x <= right && top <= y && y <= bottom;
  });
  return Number(found?.getAttribute("data-actor")) || undefined;
}

/**
 * @param {MouseEvent} event
 * @param {import("./stage.js").Stage} stage
 * @param {import("./moment.js").Moment} moment
 */
function bodyAt({ clientX, clientY }, stage, moment) {
  const { left, top, width, height } = stage.viewport.getBoundingClientRect();
  const caster = new Raycaster();
  const [x, y] = [(2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height];
  caster.setFromCamera({ x, y }, stage.camera);
  for (const pixels of SLACK_PIXELS) {
    const [nearest] = [...moment.actors.values()]
      .map((actor) => {
        const away = moment.space.point(actor.position).distanceTo(caster.ray.origin);
        const slack = pixels * stage.pixel.value * away;
        const meetings = bodyOf(actor, moment).map((solid) => rayMeets(caster.ray, solid, slack));
        return { id: actor.id, at: Math.min(...meetings) };
      })
      .filter(({ at }) => at < Infinity)
      .sort((a, b) => a.at - b.at);
    if (nearest) return nearest.id;
  }
  return undefined;
}

/**
 * @param {import("./stage.js").Stage} stage
 * @param {() => import("./moment.js").Moment | undefined} pictured
 * @param {(id: number, asTarget: boolean) => void} picked
 */
export function listenForPicks(stage, pictured, picked) {
  const pressed = new Vector2();
  stage.viewport.addEventListener("pointerdown", (event) =>
    pressed.set(event.clientX, event.clientY),
  );
  stage.viewport.addEventListener("click", (event) => {
    const moment = pictured();
    const dragged = pressed.distanceTo(new Vector2(event.clientX, event.clientY));
    if (!moment || dragged > DRAG_PIXELS) return;
    const id = labelledAt(event) ?? bodyAt(event, stage, moment);
    if (id) picked(id, event.shiftKey);
  });
}
