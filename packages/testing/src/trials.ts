// The ways in which a story is played. Each has games of its own, so that one check can't disturb another.
import { DEFAULT_REACH } from './camera'
import { checkCulling } from './culling'
import { firstDifference } from './difference'
import { findDifference } from './find-difference'
import type { Law } from './laws'
import { Playthrough, playScenes, type Trial } from './playthrough'
import { farthestOf, towardEdge } from './seek/edges'
import { seekThresholds } from './seek/thresholds'
import { glance, type Moment, momentsOf } from './story'
import { messageOf } from './text'
import { playAtOtherStep, playUntouched } from './untouched'
import { watchAll } from './watch/all'

const WATCHED: Law[] = [
  'conservation',
  'identity',
  'round trip',
  'no flicker',
  'pairing',
  'budget',
  'time',
  'completeness',
]

/** How often the camera corrects its aim at an edge. */
const MOST_TURNS = 5

const scenesOf = ({ story, options }: Trial) => momentsOf(story.scenes, options.camera)

async function playWatched(trial: Trial): Promise<void> {
  const { referee, options } = trial
  if (!options.rules && !WATCHED.some((law) => referee.checks(law))) return
  const run = await Playthrough.start(trial)
  const watcher = watchAll(run, referee, options)

  function checkRules(): void {
    for (const [name, rule] of Object.entries(options.rules ?? {})) {
      referee.meet(name, 'a frame ended')
      try {
        if (rule(run.game) === false) referee.fail(name, 'the game', 'the rule returned false')
      } catch (error) {
        referee.fail(name, 'the game', messageOf(error))
      }
    }
  }

  const frame = async (moment: Moment<unknown>): Promise<void> => {
    await run.play(moment)
    watcher.afterFrame(moment.dt)
    checkRules()
  }
  await playScenes(trial, scenesOf(trial), frame, watcher.afterScene)

  // Every other story ends so, since it takes about as long as the rest of one.
  const { seed } = trial.story
  if (!options.camera || !referee.checks('no flicker') || referee.jitter === 0 || seed % 2 === 0) return
  const search = { referee, yaw: seed, reach: options.camera.reach ?? DEFAULT_REACH, dt: run.dt }
  referee.aside = 'waver on a threshold'
  for (const camera of referee.violation ? [] : seekThresholds(run.subjects, seed >> 1, search)) {
    await frame(glance(camera, run.dt))
    if (referee.violation) break
  }
  referee.aside = null
}

/** Law 9. The replay runs on the scalar twins, and partway through it moves to a game that loaded its save. */
async function playTwice(trial: Trial): Promise<void> {
  const { referee, options, story } = trial
  if (!referee.checks('determinism')) return
  const first = await Playthrough.start(trial)
  let second = await Playthrough.start(trial, { kernels: 'scalar' })
  let replay = 'a replay on the scalar twins'

  const stateOf = ({ game, subjects: { populations, levels } }: Playthrough): unknown => ({
    state: options.state?.(game),
    // Cloning a column would copy its whole arena.
    ...Object.fromEntries(
      levels.map(([name, { level }]) => [name, { level: typeof level === 'number' ? level : level.slice() }]),
    ),
    ...Object.fromEntries(populations.map(([name, each]) => [name, { ...each.census(), hash: each.hash() }])),
    hash: game.hash?.(),
  })
  let before = structuredClone(stateOf(first))

  async function compare(scene: number): Promise<void> {
    const state = structuredClone(stateOf(first))
    const rough = firstDifference(state, stateOf(second))
    const difference = rough && (findDifference(first.subjects, second.subjects) ?? rough)
    if (difference)
      referee.fail('determinism', difference.field, `it is ${difference.first}, but ${difference.second} in ${replay}`)
    if (firstDifference(before, state)) referee.meet('determinism', `the state moved on in ${replay}`)
    before = state
    if (difference || scene !== story.reloadAfter % story.scenes.length || !second.game.save || !second.game.load)
      return
    const saved = structuredClone(await second.game.save())
    second = await Playthrough.start(trial)
    await second.game.load?.(saved as never)
    replay = 'a game that was saved and loaded'
    await compare(-1)
  }

  const frame = async (moment: Moment<unknown>): Promise<void> => {
    await second.play(moment)
    await first.play(moment)
  }
  await playScenes(trial, scenesOf(trial), frame, compare)
}

/** Law 4, against the same game at full detail. */
async function playWithTwin(trial: Trial): Promise<void> {
  const { referee, options } = trial
  const { twin } = options
  if (!twin || !referee.checks('path independence')) return
  const full = await Playthrough.start(trial, { fullDetail: true })
  const usual = await Playthrough.start(trial)
  const start = structuredClone(twin.state(usual.game))
  await playScenes(trial, scenesOf(trial), async (moment) => {
    await full.play(moment)
    await usual.play(moment)
    const state = twin.state(usual.game)
    const difference = firstDifference(state, twin.state(full.game), twin.tolerance)
    if (firstDifference(start, state))
      referee.meet('path independence', 'a changed state was compared with full detail')
    if (difference)
      referee.fail(
        'path independence',
        difference.field,
        `it is ${difference.first}, but ${difference.second} at full detail`,
      )
  })
}

async function playAndLook(trial: Trial): Promise<void> {
  const { referee, options } = trial
  const { visible } = options
  if (!visible || !referee.checks('conservative culling')) return
  const run = await Playthrough.start(trial)
  const scenes = scenesOf(trial)

  const look = async (scene: number): Promise<void> => {
    let seen = visible(run.game)
    checkCulling(seen, referee)
    const id = options.camera ? farthestOf(seen) : -1
    let { camera } = scenes[scene][scenes[scene].length - 1]
    referee.aside = 'turn until something is at the edge of the view'
    for (let turn = 0; id >= 0 && turn <= MOST_TURNS && !referee.violation; turn++) {
      const [next, isThere] = towardEdge(camera, seen, id, trial.story.seed + scene)
      if (isThere) referee.meet('conservative culling', 'something was at the edge of the view')
      if (isThere || turn === MOST_TURNS) break
      camera = next
      await run.play(glance(camera, run.dt))
      seen = visible(run.game)
      checkCulling(seen, referee)
    }
    referee.aside = null
  }
  await playScenes(trial, scenes, (moment) => run.play(moment), look)
}

export const TRIALS = [playWatched, playTwice, playUntouched, playAtOtherStep, playWithTwin, playAndLook]
