// What the chosen shot would do, as a tree of bullets and their children.
import { asFailure, glance } from "./daemon.js";
import { byId, el, setText } from "./dom.js";
import { eventWords } from "./event_words.js";
import { refusalWords } from "./lane_words.js";
import { brief, counted, spaced } from "./moment.js";

/** @typedef {import("./moment.js").Moment} Moment */

const MOST_ROWS = 600;
const MOST_OPEN = 12;
const INVITATION = "See all that the next shot would do, without firing it.";
const BUSY = ["cooldown", "reloading", "switching", "no_ammo"];

/**
 * @param {Api.Event[]} events
 * @param {Moment} moment
 * @param {number} began
 */
function growTree(events, moment, began) {
  const root = byId("preview-tree");
  /** @type {Map<number | undefined, HTMLElement>} Each bullet's list. */
  const lists = new Map();
  let last = root;
  for (const event of events.filter(({ type }) => type !== "weapon_state").slice(0, MOST_ROWS)) {
    const when = `+${brief(event.time - began, 3)} s`;
    if (event.type === "bullet_spawn") {
      const list = el("ul");
      const branch = el(
        "details",
        { open: lists.size < MOST_OPEN },
        el("summary", {}, `${event.bullet} `, el("span", { className: "hint" }, when)),
        list,
      );
      (lists.get(event.parent_id) ?? root).append(el("li", {}, branch));
      lists.set(event.bullet_id, list);
      continue;
    }
    const [what, why] = eventWords(event, moment);
    if (event.type !== "death") last = ("bullet_id" in event && lists.get(event.bullet_id)) || root;
    last.append(el("li", {}, what, el("small", {}, why ? `${when} · ${why}` : when)));
  }
}

/** @param {Api.Event[]} events */
function summary(events) {
  const hits = events.flatMap((event) => (event.type === "hit" ? [event] : []));
  const bullets = events.filter(({ type }) => type === "bullet_spawn").length;
  const damage = hits.reduce((sum, hit) => sum + hit.damage, 0);
  const friendly = hits.filter((hit) => hit.friendly).length;
  return (
    `${counted(bullets, "bullet")}, ${counted(hits.length, "hit")}` +
    `${friendly ? ` (${friendly} on friends)` : ""}, ${brief(damage)} damage.` +
    (events.length > MOST_ROWS ? ` The first ${MOST_ROWS} events are listed.` : "")
  );
}

/**
 * A busy weapon refuses even a preview, so its bullet is then launched without it.
 * @param {string} world
 * @param {Partial<Api.LaneQuery>} query
 * @param {string} weapon
 */
async function ask(world, { shooter: actor, target, mode = 0 }, weapon) {
  /** @type {(command: Partial<Api.Command>) => Promise<Api.ViewReply>} */
  const preview = (command) =>
    glance(world, { preview: /** @type {Api.Command} */ ({ actor, target, ...command }) });
  const view = await preview({ mode });
  const reason = view.preview?.reason ?? "";
  if (!BUSY.includes(reason)) return { view, caveat: "" };
  const { arsenal } = await glance(world, { arsenal: true });
  const bullet = arsenal?.weapons?.[weapon]?.modes?.[mode]?.bullet;
  if (!bullet) return { view, caveat: "" };
  const caveat = ` The weapon is not ready (${spaced(reason)}), so this is its bullet alone.`;
  return { view: await preview({ bullet }), caveat };
}

export class Preview {
  /** @type {Api.Event[]} */
  events = [];
  /** The world's, when they were asked for. */
  time = NaN;
  #asked = 0;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    byId("preview-clear").addEventListener("click", () => {
      this.clear();
      byId("preview").focus();
      changed();
    });
    this.clear();
  }

  clear(note = INVITATION) {
    this.#asked++;
    [this.events, this.time] = [[], NaN];
    byId("preview-clear").hidden = true;
    byId("preview-tree").replaceChildren();
    setText(byId("preview-note"), note);
  }

  /**
   * @param {Moment} moment
   * @param {import("./choice.js").Choice} choice
   */
  async run(moment, { query, fault, weapon = "" }) {
    if (!query) return this.clear(fault || "Pick a shooter and a target first.");
    const asked = ++this.#asked;
    try {
      const { view, caveat } = await ask(moment.view.world.id, query, weapon);
      if (asked !== this.#asked || !view.preview) return;
      const { accepted, events } = view.preview;
      const words = accepted ? summary(events) + caveat : refusalWords(view.preview);
      this.clear(`At ${brief(view.world.time, 1)} s: ${words}`);
      [this.events, this.time] = [events, view.world.time];
      byId("preview-clear").hidden = !accepted;
      growTree(events, moment, view.world.time);
      byId("preview-tree").scrollIntoView({ block: "nearest" });
    } catch (thrown) {
      if (asked === this.#asked) this.clear(asFailure(thrown).message);
    }
    this.changed();
  }
}
