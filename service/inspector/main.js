// Joins the parts of the page to the world that the URL's fragment names.
import { Choice } from "./choice.js";
import { byId, isPressed, onToggle, setText } from "./dom.js";
import { EventLog } from "./event_log.js";
import { setUpShortcuts, setUpTabs } from "./keys.js";
import { LaneBoard } from "./lane_board.js";
import { Moment } from "./moment.js";
import { ObstacleTracker } from "./obstacles.js";
import { Preview } from "./preview.js";
import { showRewoundHit } from "./rewound_hit.js";
import { showRoster } from "./roster.js";
import { Scene } from "./scene.js";
import { Space } from "./space.js";
import { Stats } from "./stats.js";
import { MOST_BULLETS, showFacts, showFailure, showLink, showNotice, showPulse } from "./status.js";
import { Tune } from "./tune.js";
import { Verdict } from "./verdict.js";
import { Watcher } from "./watcher.js";
import { WorldList } from "./world_list.js";

/** @type {Watcher | undefined} */
let watcher;
/** @type {Moment | undefined} The one in the picture. */
let moment;
/** @type {Moment | undefined} The latest. During a pause it may be ahead of the picture. */
let latest;
/** @type {import("./rewound_hit.js").RewoundHit | undefined} */
let rewound;

const obstacles = new ObstacleTracker();
const board = new LaneBoard();
const log = new EventLog(rewind);
const stats = new Stats();
const verdict = new Verdict();
const preview = new Preview(show);
const tune = new Tune(() => {
  watcher?.refresh();
  if (moment && !Number.isNaN(preview.time)) void preview.run(moment, choice);
});
const worlds = new WorldList((id) => (location.hash = encodeURIComponent(id)));
const choice = new Choice((picked) => {
  preview.clear();
  watcher?.refresh();
  if (!picked) return;
  rewind(undefined);
  scene?.reveal(picked);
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

const isPaused = () => isPressed(byId("pause"));

function show() {
  if (!moment || !latest) return;
  const { shooter, target } = choice;
  const answer = latest.view.lanes.find(
    (lane) => lane.shooter === shooter && (lane.target ?? target) === target,
  );
  const chosen = choice.query ? answer : undefined;
  showFacts(moment);
  showRoster(moment, shooter, pick);
  verdict.show(chosen, latest, { fault: choice.fault, pictured: moment.time });
  showRewoundHit(rewound, moment);
  // What belongs to a later time is not drawn into a picture that is held.
  scene?.show({
    moment,
    lanes: board.lanes,
    shooter,
    target,
    chosen: latest.time === moment.time ? chosen : undefined,
    preview: isPaused() && preview.time !== moment.time ? [] : preview.events,
    rewound,
  });
}

/** @param {typeof rewound} hit Without one, the picture returns to the world. */
function rewind(hit) {
  rewound = hit;
  show();
  if (hit) byId("rewound").scrollIntoView({ block: "nearest" });
}

function openTune() {
  if (moment && !byId("tune").hidden) tune.open(moment, choice.weapon);
}

function answered() {
  showNotice();
  if (latest) showPulse(latest.time, isPaused());
}

/** @param {Api.ViewReply} view */
function glimpsed(view) {
  if (moment) latest = new Moment(view, moment.space, moment.obstacles);
  answered();
  show();
}

/**
 * @param {Api.ViewReply} view
 * @param {boolean} isFirst
 */
function seen(view, isFirst) {
  // A world that was restored on the same map keeps the camera and the form as they are.
  const { frame, level_digest: digest } = moment?.view.world ?? {};
  const kept = frame === view.world.frame && digest === view.world.level_digest && moment?.space;
  const space = kept || new Space(view.axes, view.world.actors[0]?.position);
  moment = latest = new Moment(view, space, obstacles.update(view, isFirst));
  document.body.classList.remove("no-world");
  answered();
  if (isFirst) {
    rewound = undefined;
    board.clear();
    preview.clear();
  }
  if (!kept) tune.close();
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
  const isRecording = isPressed(byId("all-lanes"));
  return { record_lanes: isRecording, record_rewinds: true, max_bullets: MOST_BULLETS, lanes };
}

function watchNamedWorld() {
  const id = new URLSearchParams(`id=${location.hash.slice(1)}`).get("id") ?? "";
  watcher?.stop();
  watcher = moment = latest = undefined;
  choice.reset();
  stats.hold();
  worlds.mark(id);
  document.body.classList.add("no-world");
  document.title = id ? `${id} · Downrange` : "Downrange";
  byId("banner").hidden = byId("rewound").hidden = true;
  byId("pause").ariaPressed = "false";
  setText(byId("facts"), "");
  if (!id) return;
  watcher = new Watcher(id, {
    question,
    seen,
    glimpsed,
    unchanged: answered,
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

onToggle(byId("pause"), (isOn) => {
  watcher?.pause(isOn);
  stats.hold();
  if (latest && byId("notice").hidden) showPulse(latest.time, isOn);
  show();
});
onToggle(byId("all-lanes"), () => {
  board.clear();
  show();
});
byId("preview").addEventListener("click", () => {
  if (moment) void preview.run(moment, choice);
});
byId("rewound-close").addEventListener("click", () => rewind(undefined));
setUpTabs(() => {
  openTune();
  stats.show();
});
setUpShortcuts();
addEventListener("hashchange", watchNamedWorld);
watchNamedWorld();
void worlds.follow(chooseWorld, (failure) => watcher || showFailure(failure));
