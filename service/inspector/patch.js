// The bodies of PATCH requests: for an edit, and for a saved file.

/** @typedef {import("./description.js").Description} Description */
/** @typedef {import("./description.js").Schema} Schema */
/** @typedef {Record<string, any>} Fields */

/**
 * What turns `before` into `after` and touches nothing else, so that the rest is still inherited.
 * Without `before`, what turns anything into `after`.
 * @param {Description} description
 * @param {Schema} schema
 * @param {Fields | undefined} before
 * @param {Fields} after
 * @returns {Fields}
 */
export function patchOf(description, schema, before, after) {
  /** @type {Fields} */
  const patch = {};
  for (const [name, field] of description.fields(schema)) {
    if (before && JSON.stringify(before[name]) === JSON.stringify(after[name])) continue;
    if (after[name] === undefined) (patch.unset ??= []).push(name);
    else if (!field.properties?.unset) patch[name] = after[name];
    else patch[name] = patchOf(description, field, before && (before[name] ?? {}), after[name]);
  }
  return patch;
}

/**
 * A world's tuning as a request that puts it back.
 * @param {Description} description
 * @param {Api.ViewReply} view With its arsenal.
 * @returns {Fields}
 */
export function savedTuning(description, { world, arsenal }) {
  const { Arsenal, LaneSettings, Rules } = description.schemas;
  /** @type {Fields} */
  const saved = { frame: world.frame };
  for (const [kind, { additionalProperties: schema }] of description.fields(Arsenal)) {
    if (!schema) continue;
    saved[kind] = Object.fromEntries(
      Object.entries(/** @type {Fields} */ (arsenal)[kind] ?? {}).map(([name, definition]) => [
        name,
        patchOf(description, schema, undefined, withoutUnset(definition)),
      ]),
    );
  }
  return {
    frame: world.frame,
    lane: patchOf(description, LaneSettings, undefined, world.lane ?? {}),
    rules: patchOf(description, Rules, undefined, world.rules ?? {}),
    arsenal: saved,
  };
}

/**
 * A definition keeps the `unset` lists that made it, which could undo an edit if sent back.
 * @param {any} value
 * @returns {any}
 */
export function withoutUnset(value) {
  if (Array.isArray(value)) return value.map(withoutUnset);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([name]) => name !== "unset")
      .map(([name, inner]) => [name, name === "meta" ? inner : withoutUnset(inner)]),
  );
}
