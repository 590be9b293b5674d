// Saving a world's tuning as a file, and loading it again.
import { call, glance, worldPath } from "./daemon.js";
import { describe } from "./description.js";
import { el } from "./dom.js";
import { valueAt } from "./edits.js";
import { counted } from "./moment.js";
import { replaceMaps, requestOf, subjectsOf, tuningOf } from "./patch.js";
import { readJsonFile } from "./typed.js";

/**
 * The file is the body of a PATCH that puts everything back.
 * @param {string} world
 */
export async function saveTuning(world) {
  const [description, view] = await Promise.all([describe(), glance(world, { arsenal: true })]);
  const { frame } = view.world;
  const request = requestOf(description, undefined, tuningOf(view));
  const saved = { frame, ...request, arsenal: { frame, ...request.arsenal } };
  const text = `${JSON.stringify(saved, null, 2)}\n`;
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  el("a", { href, download: `${world}-tuning.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {File} file A saved tuning, or an arsenal. */
async function readTuning(file) {
  let content;
  try {
    content = readJsonFile(await file.text());
  } catch (thrown) {
    throw new Error(`${file.name} is not JSON: ${thrown instanceof Error && thrown.message}`);
  }
  delete content?.$schema;
  if (["arsenal", "lane", "rules"].some((key) => content?.[key])) return content;
  if (subjectsOf(await describe(), { arsenal: content }).some(({ group }) => group !== "world"))
    return { arsenal: content };
  throw new Error(`${file.name} has no arsenal, lane settings or rules.`);
}

/**
 * @param {string} world
 * @param {File} file
 * @returns {Promise<string>} What was done, for the user.
 */
export async function loadTuning(world, file) {
  const content = await readTuning(file);
  const [description, view] = await Promise.all([describe(), glance(world, { arsenal: true })]);
  for (const { path, schema } of subjectsOf(description, content))
    replaceMaps(description, schema, valueAt(content, path));
  // Only an arsenal can be converted from another frame.
  const isWhole = (content.frame ?? view.world.frame) === view.world.frame;
  await call("PATCH", worldPath(world), isWhole ? content : { arsenal: content.arsenal });

  const others = subjectsOf(description, tuningOf(view)).filter(
    ({ group, path }) => group !== "world" && !valueAt(content, path),
  );
  return (
    (isWhole
      ? `Loaded ${file.name}.`
      : `Loaded the arsenal of ${file.name}. Its lane settings and rules are for another frame.`) +
    (others.length ? ` The world keeps ${counted(others.length, "other definition")}.` : "")
  );
}
