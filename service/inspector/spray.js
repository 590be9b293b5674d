// Where a mode's shots go when a standing shooter fires as fast as it allows. It works on the
// form's figures before they are applied, so it repeats the daemon's rules, and tests/ui checks
// that the two agree.

/** @typedef {[yaw: number, pitch: number]} Angles In degrees, to the right and upwards. */
/** @typedef {() => number} Random From 0 up to 1. */

/**
 * @param {number} seed
 * @returns {Random}
 */
export function seededRandom(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

/**
 * @param {Random} random
 * @param {boolean} isBounded
 * @returns {number}
 */
function gaussian(random, isBounded) {
  const draw = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  return isBounded && Math.abs(draw) > 1 ? gaussian(random, isBounded) : draw;
}

/**
 * @param {Partial<Api.Mode>} mode
 * @param {number} shot From 0.
 */
function secondsAfter({ trigger, interval = 0.1, windup = 0, burst, spinup, charge, beam }, shot) {
  switch (trigger) {
    case "burst": {
      const { count = 3, gap = 0.15 } = burst ?? {};
      return (shot + 1) % count ? gap : Math.max(interval - (count - 1) * gap, gap) + windup;
    }
    case "spinup":
      return spinup?.gaps?.[shot] ?? interval;
    case "charged":
      return interval + (charge?.time ?? 1);
    case "beam":
      return beam?.period ?? 0.02;
    default:
      return trigger === "single" ? interval + windup : interval;
  }
}

/**
 * Each shot's turn by recoil, and the half-angle of its cone.
 * @param {Partial<Api.Mode>} mode
 * @param {number} count
 * @param {Random} [random] Without it, every kick is the mean.
 */
export function shotsOf(mode, count, random) {
  const {
    base = 0,
    per_shot: perShot = 0,
    max: widest = 180,
    recovery: drain = 0,
  } = mode.spread ?? {};
  const {
    mean = [0, 0],
    deviation = [0, 0],
    max: most = Infinity,
    recovery = 0,
    bounded = false,
  } = mode.recoil ?? {};
  let recoil = [0, 0];
  let bloom = 0;
  return Array.from({ length: count }, (_, i) => {
    const inBurst = mode.trigger === "burst" ? i % (mode.burst?.count ?? 3) : 0;
    const spread = Math.min(base + bloom + inBurst * (mode.burst?.spread_step ?? 0), widest);
    const shot = { turn: /** @type {Angles} */ (recoil), spread };
    const seconds = secondsAfter(mode, i);
    bloom = Math.max(Math.min(bloom + perShot, Math.max(widest - base, 0)) - drain * seconds, 0);
    recoil = recoil.map((total, axis) => {
      const kick = mean[axis] + (random ? deviation[axis] * gaussian(random, bounded) : 0);
      return Math.min(Math.max(total + kick, -most), most) * Math.exp(-recovery * seconds);
    });
    return shot;
  });
}

/**
 * @param {Angles} centre
 * @param {number} halfAngle
 * @param {Random} random
 * @returns {Angles}
 */
function scatter([yaw, pitch], halfAngle, random) {
  const [away, around] = [halfAngle * Math.sqrt(random()), 2 * Math.PI * random()];
  return [yaw + away * Math.cos(around), pitch + away * Math.sin(around)];
}

/**
 * Where each bullet of one run of shots goes.
 * @param {Partial<Api.Mode>} mode
 * @param {Partial<Api.Bullet>} bullet
 * @param {number} shots
 * @param {Random} random
 * @param {number} mostEach Bullets of a shot past this are left out.
 */
export function sprayOf(mode, { count = 1, launch }, shots, random, mostEach) {
  const {
    yaw = 0,
    pitch = 0,
    yaw_step: yawStep = 0,
    pitch_step: pitchStep = 0,
    spread: own = 0,
  } = launch ?? {};
  return shotsOf(mode, shots, random).flatMap(({ turn, spread }) => {
    const [x, y] = scatter(turn, spread, random);
    return Array.from({ length: Math.min(count, mostEach) }, (_, i) => {
      const place = i - (count - 1) / 2;
      return scatter([x + yaw + place * yawStep, y + pitch + place * pitchStep], own, random);
    });
  });
}
