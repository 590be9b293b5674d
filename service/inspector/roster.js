// The actors by team, with their health and their latest verdict.
import { byId, el, setText, syncChildren } from "./dom.js";
import { teamLook, verdictLook } from "./looks.js";
import { healthShare } from "./moment.js";

const MOST_ROWS = 128;

/** @typedef {import("./moment.js").Actor} Actor */
/** @typedef {{team: number | undefined, actor?: Actor}} Row A heading has no actor. */

/** @param {Actor} actor */
function condition({ alive, health, held, weapon_status: status }) {
  if (!alive) return "dead";
  return `${Math.ceil(health)} · ${held ?? "unarmed"}${status?.state === "reloading" ? " ↻" : ""}`;
}

/**
 * @param {Row} row
 * @param {(id: number, asTarget: boolean) => void} picked
 */
function rowElement({ team, actor }, picked) {
  const look = teamLook(team);
  const item = el(
    "li",
    {},
    actor
      ? el(
          "button",
          { onclick: (event) => picked(actor.id, event.shiftKey) },
          el("span"),
          el("span", { className: "health" }),
          el("span", { className: "glyph", role: "img" }),
          el("small"),
        )
      : el("h3", {}, `${look.glyph} ${team === undefined ? "No team" : `Team ${team}`}`),
  );
  item.style.setProperty("--team", look.css);
  return item;
}

/**
 * @param {import("./moment.js").Moment} moment
 * @param {number | undefined} shooter
 * @param {(id: number, asTarget: boolean) => void} picked
 */
export function showRoster(moment, shooter, picked) {
  const actors = [...moment.actors.values()].slice(0, MOST_ROWS);
  const teams = [...new Set(actors.map(({ team }) => team))].sort((a, b) => Number(a) - Number(b));
  /** @type {Row[]} */
  const rows = teams.flatMap((team) => [
    { team },
    ...actors.filter((actor) => actor.team === team).map((actor) => ({ team, actor })),
  ]);
  const more = moment.actors.size - actors.length;
  setText(byId("more-actors"), more > 0 ? `and ${more} more` : actors.length ? "" : "None");
  syncChildren(
    byId("roster"),
    rows,
    ({ team, actor }) => `${team} ${actor?.id}`,
    (row) => rowElement(row, picked),
    (item, { actor }) => {
      if (!actor) return;
      const [button] = item.children;
      const [name, , glyph, small] = button.children;
      const look = actor.alive && actor.last_lane ? verdictLook(actor.last_lane) : undefined;
      button.setAttribute("aria-current", String(actor.id === shooter));
      item.style.setProperty("--share", `${Math.round(100 * healthShare(actor))}%`);
      item.dataset.verdict = look?.id ?? "none";
      glyph.setAttribute("title", look?.name ?? "");
      setText(name, moment.name(actor.id));
      setText(glyph, look?.glyph ?? "");
      setText(small, condition(actor));
    },
  );
}
