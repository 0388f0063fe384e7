import { deepStrictEqual, ok } from 'node:assert'
import { storageOf } from '@farfield/soa'
import { createGame, createPlayer, type GameOptions, type Input } from '../../../examples/base-defender/sim'
import { HERTZ } from '../../../examples/base-defender/sim/game'
import { type Contender, defineJob, sumOf } from '../job'
import { createPlainDefender } from '../plain-defender'

const STEPS_PER_SECOND = HERTZ[0]

/** What the scripted player does. It is the same at any size that lasts this long, and both sides replay it. */
function record(seed: number, size: number, seconds: number): Input[] {
  const game = createGame({ seed, size, budget: 0 })
  const play = createPlayer(game)
  return Array.from({ length: seconds * STEPS_PER_SECOND }, () => {
    const input = { ...play() }
    game.step(1 / STEPS_PER_SECOND)
    return input
  })
}

function createFarfieldDefender(options: GameOptions) {
  const game = createGame(options)
  return {
    game,
    step: (input: Input) => game.step(1 / STEPS_PER_SECOND, input),
    get totals() {
      const { aimedHits, diceHits } = game.raid
      return { kills: game.population.census().dead, baseDamage: aimedHits + diceHits, diceHits }
    },
  }
}

const SEEDS = 20
/** The budget is tight, so that dice and hits on aircraft that are not live both play their part. */
const SMALL = { size: 2400, budget: 150, seconds: 40 }

function meanTotals(create: (seed: number) => Pick<ReturnType<typeof createPlainDefender>, 'step' | 'totals'>) {
  const totals = Array.from({ length: SEEDS }, (_, seed) => {
    const defender = create(seed)
    for (const input of record(seed, SMALL.size, SMALL.seconds)) defender.step(input)
    return defender.totals
  })
  const meanOf = (key: keyof (typeof totals)[0]): number => sumOf(totals.map((total) => total[key])) / SEEDS
  return { kills: meanOf('kills'), baseDamage: meanOf('baseDamage'), diceHits: meanOf('diceHits') }
}

/** Plays the recorded input, a step per run. */
export function playing<Answer>(
  options: GameOptions,
  seconds: number,
  answer: (figures: object, kills: number) => Answer,
): Contender<Answer> {
  const defender = createFarfieldDefender(options)
  const { world, ticks, scheduler } = defender.game
  const inputs = record(1, 1e5, seconds)
  let liveSteps = 0
  return {
    prepare() {
      liveSteps += storageOf(world).count
    },
    run: () => defender.step(inputs[scheduler.time.steps]),
    answer() {
      const perStep = (total: number): number => Math.round(total / scheduler.time.steps)
      const ticksPerStep = Object.fromEntries(HERTZ.map((hertz, level) => [`${hertz} Hz`, perStep(ticks[level])]))
      return answer({ meanLive: perStep(liveSteps), ticksPerStep }, defender.totals.kills)
    },
  }
}

const frame = defineJob<{ figures?: object; small: ReturnType<typeof meanTotals> }>({
  name: 'world.frame',
  peer: 'full detail on plain bitecs',
  target: 100,
  // The timed part is seconds 10 to 61, from the first raid on.
  runsPerRound: STEPS_PER_SECOND,
  warmUps: 10,
  rounds: 51,
  ours: () =>
    playing({ size: 1e5 }, 61, (figures) => ({
      figures,
      small: meanTotals((seed) => createFarfieldDefender({ ...SMALL, seed })),
    })),
  theirs() {
    const defender = createPlainDefender(1, 1e5)
    const inputs = record(1, 1e5, 61)
    let steps = 0
    return {
      runsPerRound: 3,
      run: () => defender.step(inputs[steps++]),
      answer: () => ({ small: meanTotals((seed) => createPlainDefender(seed, SMALL.size)) }),
    }
  },
  compare(ours, theirs) {
    const notes = { ...ours.figures, [`mean of ${SEEDS} seeds`]: { ours: ours.small, theirs: theirs.small } }
    for (const key of ['kills', 'baseDamage'] as const) {
      ok(
        Math.abs(ours.small[key] / theirs.small[key] - 1) <= 0.05,
        `${key} differs by over 5%: ${JSON.stringify(notes)}`,
      )
    }
    return notes
  },
})

const flat = defineJob<object>({
  name: 'world.flat',
  peer: 'itself',
  target: 0.8,
  runsPerRound: STEPS_PER_SECOND,
  warmUps: 10,
  rounds: 51,
  ours: () => playing({ size: 1e9 }, 61, (figures, kills) => ({ ...figures, kills })),
  theirs: () => playing({ size: 1e5 }, 61, (figures, kills) => ({ ...figures, kills })),
  compare(billion, hundredThousand) {
    deepStrictEqual(billion, hundredThousand)
    return { ...billion }
  },
})

export const worldJobs = [frame, flat]
