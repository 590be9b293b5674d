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
        patchOf(description, schema, undefined, definition),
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
 * The request that loads a file. It leaves out the definitions that are the same already, which
 * thus go on following their parents. Only an arsenal can be converted from another frame.
 * @param {Fields} file
 * @param {Fields} current As it would be saved.
 */
export function loadedTuning(file, current) {
  if (file.frame && file.frame !== current.frame)
    return { patch: { arsenal: file.arsenal }, isWhole: false };
  const patch = structuredClone(file);
  for (const [kind, definitions] of Object.entries(patch.arsenal ?? {})) {
    for (const name of typeof definitions === "object" ? Object.keys(definitions ?? {}) : []) {
      if (JSON.stringify(definitions[name]) === JSON.stringify(current.arsenal[kind]?.[name]))
        delete definitions[name];
    }
  }
  return { patch, isWhole: true };
}
