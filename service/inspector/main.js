// Joins the parts of the page to the world that the URL's fragment names.
import { Choice } from "./choice.js";
import { byId, isPressed, onToggle, setText } from "./dom.js";
import { EventLog } from "./event_log.js";
import { setUpShortcuts, setUpTabs } from "./keys.js";
import { LaneBoard } from "./lane_board.js";
import { Moment } from "./moment.js";
import { Preview } from "./preview.js";
import { showRoster } from "./roster.js";
import { Scene } from "./scene.js";
import { Space } from "./space.js";
import { Stats } from "./stats.js";
import { MOST_BULLETS, showFacts, showFailure, showLink, showNotice } from "./status.js";
import { Tune } from "./tune.js";
import { Verdict } from "./verdict.js";
import { Watcher } from "./watcher.js";
import { WorldList } from "./world_list.js";

/** @type {Watcher | undefined} */
let watcher;
/** @type {Moment | undefined} */
let moment;

const board = new LaneBoard();
const log = new EventLog();
const stats = new Stats();
const verdict = new Verdict();
const preview = new Preview(show);
const tune = new Tune(() => watcher?.refresh());
const worlds = new WorldList((id) => (location.hash = encodeURIComponent(id)));
const choice = new Choice(() => {
  preview.clear();
  watcher?.refresh();
});
const pick = choice.pick.bind(choice);
const scene = createScene();

/** All but the picture works without WebGL. */
function createScene() {
  try {
    return new Scene(pick);
  } catch {
    byId("viewport").replaceChildren("This browser has no WebGL, so there is no 3D view.");
    byId("viewport").className = "blind";
    return undefined;
  }
}

function show() {
  if (!moment) return;
  const { shooter, target } = choice;
  const answer = moment.view.lanes.find(
    (lane) => lane.shooter === shooter && (lane.target ?? target) === target,
  );
  const chosen = target ? answer : undefined;
  showFacts(moment, isPressed(byId("pause")));
  showRoster(moment, shooter, pick);
  verdict.show(chosen, moment);
  scene?.show({ moment, lanes: board.lanes, shooter, target, chosen, preview: preview.events });
}

function openTune() {
  if (moment && !byId("tune").hidden) tune.open(moment, choice.weapon);
}

/**
 * @param {Api.ViewReply} view
 * @param {boolean} isFirst
 */
function seen(view, isFirst) {
  // A world that was restored on the same map keeps the camera and the form as they are.
  const { frame, level_digest: digest } = moment?.view.world ?? {};
  const kept = frame === view.world.frame && digest === view.world.level_digest && moment?.space;
  moment = new Moment(view, kept || new Space(view.axes, view.world.actors[0]?.position));
  document.body.classList.remove("no-world");
  showNotice();
  if (isFirst) {
    board.clear();
    preview.clear();
  }
  if (!kept) tune.reset();
  if (isPressed(byId("all-lanes"))) board.update(view.recorded_lanes, moment.time);
  choice.update(moment, board.lanes);
  stats.update(view.stats, isFirst);
  for (const part of [log, verdict, scene]) part?.update(moment, isFirst);
  show();
  if (isFirst) openTune();
}

/** @returns {Partial<Api.View>} */
function question() {
  const lanes = /** @type {Api.LaneQuery[]} */ (choice.query ? [choice.query] : []);
  return { record_lanes: isPressed(byId("all-lanes")), max_bullets: MOST_BULLETS, lanes };
}

function watchNamedWorld() {
  const id = new URLSearchParams(`id=${location.hash.slice(1)}`).get("id") ?? "";
  watcher?.stop();
  watcher = moment = undefined;
  choice.reset();
  stats.hold();
  worlds.mark(id);
  document.body.classList.add("no-world");
  document.title = id ? `${id} · Downrange` : "Downrange";
  byId("banner").hidden = true;
  byId("pause").ariaPressed = "false";
  setText(byId("facts"), "");
  if (!id) return;
  watcher = new Watcher(id, {
    question,
    seen,
    failed(failure) {
      stats.hold();
      showFailure(failure, id);
    },
  });
}

/** @param {Api.WorldSummary[]} listed */
function chooseWorld(listed) {
  if (watcher) return;
  const first = listed.find(({ id }) => id === "demo") ?? listed[0];
  if (first) return location.replace(`#${encodeURIComponent(first.id)}`);
  showLink("live", "● Connected");
  showNotice(
    "No worlds yet",
    "The first one that is created will be shown here. To see one that " +
      "plays by itself, start downranged with --demo.",
  );
}

onToggle(byId("pause"), (isPaused) => {
  watcher?.pause(isPaused);
  stats.hold();
  show();
});
onToggle(byId("all-lanes"), () => {
  board.clear();
  show();
});
byId("preview").addEventListener("click", () => {
  watcher?.refresh(); // A preview is of the present, so a paused picture must catch up.
  if (moment) void preview.run(moment, choice);
});
setUpTabs(() => {
  openTune();
  stats.show();
});
setUpShortcuts();
addEventListener("hashchange", watchNamedWorld);
watchNamedWorld();
void worlds.follow(chooseWorld, (failure) => watcher || showFailure(failure));
