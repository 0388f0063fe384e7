import { createView, type Kernels } from '@farfield/base'
import { type Snapshot, savedFields } from '@farfield/collective'
import { createRegrouping } from '@farfield/living'
import { defineLadder } from '@farfield/lod'
import { seedOf, uniform } from '@farfield/memento'
import type { Due, Time } from '@farfield/scheduler'
import { createSimulation } from '@farfield/simulation'
import { columnsOf, Position } from '@farfield/soa'
import { Aircraft, Airframe, Armada, type Kept, Squadron } from './armada'
import { createDebris } from './debris'
import { DICE, type Dice } from './dice'
import { createFlock } from './flock'
import { type Input, pointView } from './input'
import { createRaid, STILL } from './raid'
import { RE_FORMING } from './re-forming'
import { alarm, bailsOut, bank, flak, steer } from './rules'
import { createTurret, TURRET } from './turret'

export interface GameOptions {
  seed?: number
  /** Aircraft in the world, up to a billion. */
  size?: number
  /** The most aircraft that are entities at once. */
  budget?: number
  /** The entities that the world has room for, which a budget that is raised in play can't go past. */
  capacity?: number
  /** Makes every aircraft an entity that ticks at 50 Hz, which is what the usual game is compared with. */
  fullDetail?: boolean
  kernels?: Kernels
  /** Other than the fitted ones, for calibration to try. */
  dice?: Dice
}

export type Game = ReturnType<typeof createGame>

export const HERTZ = [50, 10, 1]
const TICK_RATES = defineLadder({ axis: 'distance', finer: 'below', thresholds: [700, 1500], dwell: 0.3 })
/** An aircraft is drawn and can be hit while it is folded, so half a second's wait for its entity doesn't show. */
const UNFOLD = { enter: 3.2, exit: 2.6, lag: 0.5 }
const ATTACK_RANGE = 700

export function createGame(options: GameOptions = {}) {
  const { seed = 1, size = 100_000, budget = 2000, capacity, fullDetail = false, kernels, dice = DICE } = options
  const view = createView({ ...TURRET, near: 1, far: 9000 })
  const simulation = createSimulation({
    hertz: HERTZ[0],
    capacity,
    fullDetail,
    kernels,
    views: [view],
    population: { root: Armada, size, seed, budget, unfold: UNFOLD, effects: [flak] },
    lod: { ladder: TICK_RATES, tick: { name: 'fly', run: fly, hertz: HERTZ } },
  })
  const { arena, world, population, addSystem } = simulation
  const { time } = simulation.scheduler
  const debris = createDebris(arena)
  const raid = createRaid(time, debris)
  const ticks = HERTZ.map(() => 0)
  const aim = { yaw: 0, pitch: 0, fire: false }

  population.onEffect((before, kept) => {
    if (kept.lostWing !== before.kept.lostWing) shed('wing', before)
  }, Aircraft)
  population.onDeath((aircraft) => {
    shed('fuselage', aircraft)
    if (bailsOut(aircraft.kept.pilot)) shed('pilot', aircraft)
  }, Aircraft)

  const position = columnsOf(world, Position)
  const { isRaider } = columnsOf(world, Airframe)
  const flock = createFlock(world, arena)
  const turret = createTurret(
    seedOf(seed, 'turret'),
    {
      withinRadius: population.withinRadius,
      hit,
      threaten: (x, y, z) => alarm(flock, x, y, z),
      burst: (at) => debris.add('burst', at, STILL, time.now),
    },
    arena,
  )

  function hit(target: number): void {
    const isExposed = uniform(seedOf(seed, 'exposure', time.steps), target) < dice.exposure
    if (isExposed || population.inspect(target)?.status === 'live') population.send(target, flak, 1)
  }

  function shed(kind: 'wing' | 'fuselage' | 'pilot', { position, velocity }: Snapshot<Kept>): void {
    debris.add(kind, position, kind === 'pilot' ? { ...velocity, y: 45 } : velocity, time.now)
  }

  function fly({ ids, elapsed, count, level }: Due, { now }: Time): void {
    ticks[level] += count
    for (let i = 0; i < count; i++) {
      const id = ids[i]
      steer(flock, id, elapsed[i], now)
      bank(flock, id, population.place(id))
      if (isRaider[id]) raid.attack(population.groupOf(id, Squadron), flock.pilot[id], position, id, elapsed[i])
    }
  }

  addSystem(({ now }) => flock.locate(now), { name: 'locate', before: 'fly' })
  addSystem(() => population.visit(Squadron, TURRET, ATTACK_RANGE, time.now, raid.rollDice), { name: 'dice' })
  addSystem(() => turret.update(aim, view, time), { name: 'shoot', after: 'fly' })
  addSystem(debris.update, { name: 'fall' })
  simulation.addPlugin(createRegrouping(population, RE_FORMING))

  simulation.addSections({
    flock,
    shells: turret.shells,
    pieces: debris.pieces,
    wrecks: debris.wrecks,
    debris: savedFields(debris.counts),
    turret: savedFields(turret),
    raid: savedFields(raid),
    view: savedFields(view),
    aim: savedFields(aim),
  })

  return {
    ...simulation,
    view,
    turret,
    debris,
    raid,
    /** How many aircraft ticks each level has run. */
    ticks,
    step(dt: number, input?: Input): number {
      if (input) {
        pointView(view, input)
        aim.yaw = input.yaw
        aim.pitch = input.pitch
        aim.fire = input.fire
      }
      return simulation.step(dt)
    },
  }
}
