import { bakeRig } from '@farfield/base/rig'
import { RUN, striding, WALK } from './gaits'
import { NODES } from './joints'
import { assume, type Key, type Posture, through } from './posture'
import { plus, turned, turnOf } from './turns'

const STANDING: Posture = {
  hips: [0.015, 0.908, 0, 0, 0, 0.025],
  back: [0, 0, -0.05],
  head: [0, 0, 0],
  leftHand: [-0.28, 0.81, -0.04, 0, 1.2, 0],
  rightHand: [0.3, 0.81, -0.04, 0.3, 0, 0],
  leftFoot: [-0.13, 0.08, -0.02, 0, 0.2, 0],
  rightFoot: [0.13, 0.08, 0.02, 0, -0.2, 0],
}

const idle = through(
  STANDING,
  [0.25, { back: [0.04, 0.08, -0.03], head: [0.04, 0.4, 0] }],
  [0.5, { hips: [-0.025, 0.905, 0, 0, 0, -0.03], back: [-0.02, 0, 0.06], leftHand: [-0.31, 0.8, -0.02, 0, 1.2, 0] }],
  [0.75, { back: [0.04, -0.08, 0.03], head: [-0.04, -0.35, 0], rightHand: [0.27, 0.82, -0.06, 0.35, 0, 0] }],
  [1, STANDING],
)

const ASTRIDE = { leftFoot: [-0.15, 0.08, -0.24, 0, 0.05, 0], rightFoot: [0.17, 0.08, 0.2, 0, -0.6, 0] }
const RAKED: Posture = {
  ...STANDING,
  ...ASTRIDE,
  hips: [0, 0.86, 0.06, -0.2, -0.3, 0],
  back: [-0.25, -0.2, 0],
  head: [-0.4, 0, 0],
  rightHand: [0.17, 0.84, -0.06, -0.68, 0.15, 0],
}
const swingHoe = through(
  RAKED,
  [0.4, { hips: [0, 0.875, 0.04, 0, -0.3, 0], back: [0.05, -0.3, 0], rightHand: [0.2, 1.1, -0.2, 0.9, 0.1, 0] }],
  [
    0.56,
    { hips: [0, 0.84, -0.02, -0.3, -0.25, 0], back: [-0.4, -0.2, 0], rightHand: [0.1, 0.8, -0.36, -0.62, 0.1, 0] },
  ],
  [0.66, {}],
  [1, RAKED],
)
/** The left hand holds the shaft, ahead of the right. */
function hoe(share: number): Posture {
  const posture = swingHoe(share)
  const [place, angles] = [posture.rightHand.slice(0, 3), posture.rightHand.slice(3)]
  return { ...posture, leftHand: [...plus(place, turned(turnOf(angles), [0, 0, -0.27])), ...angles] }
}

const HOLDING: Posture = { ...STANDING, head: [-0.3, 0.3, 0], leftHand: [-0.24, 1, -0.24, 0, 0, 0] }
const FILLING: Posture = { ...HOLDING, back: [-0.1, 0.3, 0], rightHand: [-0.08, 1.03, -0.28, 0, 1, 0] }
const STOOPING = { hips: [0, 0.68, 0.2, -0.75, 0, 0], back: [-0.6, 0.25, 0], head: [-0.8, 0, 0] }
/** Picks something from the ground, and puts it in what the left hand holds. */
const gather = through(
  FILLING,
  [0.3, { ...STOOPING, leftHand: [-0.34, 0.56, -0.22, 0, 0, 0], rightHand: [0.16, 0.32, -0.42, -0.5, 0, 0] }],
  [0.42, { rightHand: [0.14, 0.42, -0.34, 0, 0, 0] }],
  [0.54, { rightHand: [0.04, 0.32, -0.44, -0.5, 0, 0] }],
  [0.88, { ...FILLING, rightHand: [0, 1.14, -0.3, 0.3, 0.8, 0] }],
  [1, FILLING],
)

const LEANING: Posture = {
  ...STANDING,
  hips: [0, 0.895, 0.05, -0.2, 0, 0],
  back: [-0.25, 0, 0],
  head: [-0.5, 0, 0],
  leftHand: [-0.2, 0.98, -0.42, 0, 0, 0],
  rightHand: [0.2, 0.98, -0.42, 0, 0, 0],
}
/** Moves wares along a counter. */
const sort = through(
  LEANING,
  [0.2, { back: [-0.35, -0.25, 0], head: [-0.5, -0.5, 0], rightHand: [0.42, 0.95, -0.48, 0, 0, 0] }],
  [0.36, { back: [-0.15, 0, 0], head: [-0.3, 0, 0], rightHand: [0.14, 1.2, -0.44, 0.5, 0, 0] }],
  [0.52, { back: [-0.35, 0.3, 0], head: [-0.5, 0.3, 0], rightHand: [-0.02, 0.96, -0.55, 0, 0, 0] }],
  [0.7, { head: [-0.5, 0.55, 0], leftHand: [-0.44, 0.97, -0.42, 0, 0, 0], rightHand: LEANING.rightHand }],
  [0.85, { back: [-0.2, 0.1, 0], leftHand: [-0.28, 1.12, -0.42, 0.4, 0, 0] }],
  [1, LEANING],
)

const AKIMBO: Posture = { ...STANDING, leftHand: [-0.22, 0.98, -0.03, 0, 1.2, 0] }
const [WAVED_OUT, WAVED_IN] = [0.52, 0.26].map((x) => ({ rightHand: [x, 1.7, -0.22, 1.2, 0, 0] }))
/** Waves passers-by over, and shows them the wares. */
const hawk = through(
  AKIMBO,
  [0.16, { ...WAVED_OUT, back: [0.08, 0.1, 0.08], head: [0.15, -0.3, 0] }],
  [0.27, WAVED_IN],
  [0.38, WAVED_OUT],
  [0.49, { ...WAVED_IN, head: [0.1, 0.3, 0] }],
  [0.66, { back: [-0.25, 0.3, 0], head: [-0.2, 0.2, 0], rightHand: [0, 1.1, -0.5, 0, 0.5, 0] }],
  [0.84, { back: [-0.15, -0.25, 0], head: [0, -0.2, 0], rightHand: [0.55, 1.1, -0.32, 0, -0.6, 0] }],
  [1, AKIMBO],
)

const walk = striding(WALK)
const [FIST_UP, FIST_DOWN] = [1.66, 1.46].map((y) => ({ rightHand: [0.34, y, y - 1.82, 1, 0, 0] }))
const FLUNG = { leftHand: [-0.58, 1.3, 0, 0, 0, 0], rightHand: [0.58, 1.36, -0.1, 0, 0, 0] }
const reel = through(
  walk(0),
  [0.11, { ...FLUNG, back: [0.4, 0.3, 0.25], head: [0.4, 0.2, 0.2] }],
  [0.26, { back: [-0.4, 0, -0.1], head: [-0.4, 0, 0], rightHand: [0.4, 1.05, -0.35, 0, 0, 0] }],
  [0.42, { ...FIST_UP, back: [0.05, 0.15, 0], head: [0.1, 0, 0], leftHand: AKIMBO.leftHand }],
  ...[0.49, 0.58, 0.67, 0.76].map((at, i): Key => [at, i % 2 ? FIST_UP : FIST_DOWN]),
  [0.88, { rightHand: [0.36, 1.16, -0.42, 0.5, 0, 0] }],
  [1, walk(0)],
)
/** Reels from a shove and shakes a fist, for two strides of the walk. */
function protest(share: number): Posture {
  const { hips, leftFoot, rightFoot } = walk(2 * share)
  return { ...reel(share), hips, leftFoot, rightFoot }
}

const READY: Posture = {
  ...ASTRIDE,
  hips: [0, 0.84, 0, -0.08, -0.4, 0],
  back: [-0.12, 0.1, 0],
  head: [-0.05, 0, 0],
  leftHand: [-0.14, 1.1, -0.4, 0, 0.15, 0],
  rightHand: [0.33, 1.08, -0.16, 0.9, 0.1, 0],
}
const guard = through(
  READY,
  [0.3, { hips: [-0.015, 0.81, -0.03, -0.1, -0.36, 0], rightHand: [0.34, 1.07, -0.22, 0.75, 0.15, 0] }],
  [0.6, { hips: [0.015, 0.83, 0.02, -0.06, -0.44, 0], leftHand: [-0.13, 1.06, -0.37, 0, 0.2, 0] }],
  [1, READY],
)

const RAISED = { hips: [0.02, 0.85, 0.06, 0.04, -0.6, 0], back: [0.12, -0.35, 0] }
const LUNGING = { hips: [-0.02, 0.78, -0.14, -0.22, 0.1, 0], back: [-0.22, 0.45, 0] }
const strike = through(
  READY,
  [0.22, { ...RAISED, rightHand: [0.36, 1.66, 0.12, 2.3, -0.2, 0] }],
  [0.33, { rightHand: [0.26, 1.56, -0.38, 1.2, 0, 0] }],
  [0.44, { ...LUNGING, leftHand: [-0.42, 0.98, -0.24, 0, 0.9, 0], rightHand: [0.04, 1.08, -0.8, -0.05, 0.25, 0] }],
  [0.6, { rightHand: [-0.08, 0.86, -0.62, -0.55, 0.6, 0] }],
  [1, READY],
)

const STRUCK = {
  hips: [0, 0.83, 0.13, 0.16, -0.25, 0],
  back: [0.3, 0.2, 0.1],
  head: [0.5, 0.3, 0.1],
  leftHand: [-0.22, 1.42, -0.1, 0.4, 0.3, 0],
  rightHand: [0.46, 1.2, 0.06, 1.2, -0.5, 0],
}
const flinch = through(
  READY,
  [0.2, STRUCK],
  [0.5, { hips: [0, 0.79, 0.1, -0.1, -0.35, 0], back: [-0.3, 0, 0], head: [-0.35, 0, 0], leftHand: READY.leftHand }],
  [1, READY],
)

const LYING: Posture = {
  hips: [0, 0.14, 0.5, 1.55, 0, 0],
  back: [0, 0.1, 0],
  head: [1.4, 0, 0.5],
  leftHand: [-0.6, 0.06, 0.7, 1.5, 0, 0],
  rightHand: [0.62, 0.06, 1.1, 0, -1.2, 1.5],
  leftFoot: [-0.16, 0.08, -0.2, 0.5, 0.3, 0],
  rightFoot: [0.26, 0.08, -0.3, 1.1, -0.5, 0],
}
const SITTING = { leftHand: [-0.45, 0.75, 0.3, 0.8, 0.3, 0], rightHand: [0.5, 0.85, 0.4, 0.8, -0.8, 0.6] }
const fall = through(
  READY,
  [0.16, STRUCK],
  [0.36, { hips: [0, 0.62, 0.3, 0.3, -0.1, 0], back: [-0.1, 0.1, 0], rightFoot: [0.2, 0.12, 0.05, 0.2, -0.5, 0] }],
  [0.56, { ...SITTING, hips: [0, 0.17, 0.48, 0.9, 0, 0], back: [-0.3, 0, 0], head: [0.3, 0, 0] }],
  [0.72, { ...LYING, rightFoot: [0.24, 0.3, -0.22, 1.2, -0.4, 0], rightHand: [0.6, 0.25, 1, 0.4, -1.1, 1.2] }],
  [0.84, { back: [-0.14, 0.1, 0], head: [1.2, 0, 0.2] }],
  [1, LYING],
)

/** Each clip's seconds, and its posture at a share of them. All but `fall` end as they begin. */
const MOVES = {
  idle: [5, idle],
  walk: [WALK.seconds, walk],
  run: [RUN.seconds, striding(RUN)],
  hoe: [1.7, hoe],
  gather: [3.2, gather],
  sort: [3.6, sort],
  hawk: [3.4, hawk],
  guard: [1.2, guard],
  strike: [0.6, strike],
  flinch: [0.6, flinch],
  fall: [1.1, fall],
  protest: [2 * WALK.seconds, protest],
} as const

export type ClipName = keyof typeof MOVES

/** The place of each clip among the rig's. */
export const CLIPS = Object.fromEntries(Object.keys(MOVES).map((name, i) => [name, i])) as Record<ClipName, number>

export const HUMANOID = bakeRig({
  nodes: NODES,
  clips: Object.entries(MOVES).map(([name, [seconds, postureAt]]) => ({
    name,
    seconds,
    // Slow clips need fewer frames.
    rate: seconds < 1 ? 60 : seconds <= 2 ? 30 : 20,
    pose: (at, local) => assume(postureAt(at / seconds), local),
  })),
})
