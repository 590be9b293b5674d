// A world's tuning, and the bodies of the PATCH requests that change it.

/** @typedef {import("./description.js").Description} Description */
/** @typedef {import("./description.js").Schema} Schema */
/** @typedef {Record<string, any>} Fields */

/**
 * Something that has a form.
 * @typedef {object} Subject
 * @property {string} group
 * @property {string} name
 * @property {string[]} path Where it is in a tuning.
 * @property {Schema} schema
 */

/** @type {(a: unknown, b: unknown) => boolean} */
export const isSame = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/**
 * A definition keeps the `unset` lists that made it, which could undo an edit if sent back.
 * @param {any} value
 * @returns {any}
 */
function withoutUnset(value) {
  if (Array.isArray(value)) return value.map(withoutUnset);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([name, inner]) => name !== "unset" || !Array.isArray(inner))
      .map(([name, inner]) => [name, name === "meta" ? inner : withoutUnset(inner)]),
  );
}

/**
 * All that can be tuned, laid out as a PATCH is.
 * @param {Api.ViewReply} view With its arsenal.
 * @returns {Fields}
 */
export const tuningOf = ({ world: { lane, rules }, arsenal }) =>
  withoutUnset({ lane, rules, arsenal });

/**
 * @param {Description} description
 * @param {Fields} tuning
 * @returns {Subject[]}
 */
export function subjectsOf(description, tuning) {
  const { Arsenal, LaneSettings, Rules } = description.schemas;
  return [
    { group: "world", name: "Lane settings", path: ["lane"], schema: LaneSettings },
    { group: "world", name: "Rules", path: ["rules"], schema: Rules },
    ...description.fields(Arsenal).flatMap(([group, { additionalProperties: schema }]) =>
      schema
        ? Object.keys(tuning.arsenal?.[group] ?? {}).map((name) => ({
            group,
            name,
            path: ["arsenal", group, name],
            schema,
          }))
        : [],
    ),
  ];
}

/**
 * What turns `before` into `after` and touches nothing else, so that the rest is still inherited.
 * Without `before`, what turns anything into `after`.
 * @param {Description} description
 * @param {Schema} schema
 * @param {Fields | undefined} before
 * @param {Fields} after
 * @returns {Fields}
 */
function patchOf(description, schema, before, after) {
  /** @type {Fields} */
  const patch = {};
  for (const [name, field] of description.fields(schema)) {
    if (before && isSame(before[name], after[name])) continue;
    // The daemon merges a map key by key, so only unsetting it first can take a key away.
    if (after[name] === undefined || field.additionalProperties) (patch.unset ??= []).push(name);
    if (after[name] === undefined) continue;
    patch[name] = field.properties?.unset
      ? patchOf(description, field, before && (before[name] ?? {}), after[name])
      : after[name];
  }
  return patch;
}

/**
 * The request that turns one tuning into another, or without `before` any tuning.
 * @param {Description} description
 * @param {Fields | undefined} before
 * @param {Fields} after
 */
export function requestOf(description, before, after) {
  /** @type {Fields} */
  const request = {};
  for (const { path, schema } of subjectsOf(description, after)) {
    const [old, value] = [before, after].map((root) => path.reduce((at, key) => at?.[key], root));
    if (!value || isSame(old, value)) continue;
    // A material may be called `__proto__`, which only an object without a prototype can hold.
    const outer = path.slice(0, -1).reduce((at, key) => (at[key] ??= Object.create(null)), request);
    outer[path[path.length - 1]] = patchOf(description, schema, old, value);
  }
  return request;
}

/**
 * Makes each map in a file's definition replace the world's, instead of adding to it.
 * @param {Description} description
 * @param {Schema} schema
 * @param {Fields} fields It is changed.
 */
export function replaceMaps(description, schema, fields) {
  for (const [name, field] of description.fields(schema)) {
    if (!fields?.[name]) continue;
    if (field.additionalProperties) fields.unset = [...new Set([fields.unset ?? [], name].flat())];
    else if (field.properties?.unset) replaceMaps(description, field, fields[name]);
  }
}
