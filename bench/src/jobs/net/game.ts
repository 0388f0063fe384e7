// The game that both sides run: a million wolves that prowl in packs, and hunters who walk about and hit them.
import { atan2, cos, sin } from '@farfield/base'
import { Deviation, defineCollective, defineEffect, defineLeaf, lattice, type Reference } from '@farfield/collective'
import { argument, defineAction, defineProtocol, defineSteering } from '@farfield/net'
import { addSystem } from '@farfield/scheduler'
import { createSimulation } from '@farfield/simulation'
import { columnsOf, defineComponent, field } from '@farfield/soa'

export const HERTZ = 20
export const DT = 1 / HERTZ
export const RANGE = 50
/** Enough for every wolf and hunter that a player perceives, in a crowd too. */
export const PERCEIVED = 400
/** A population's budget for each player, if all that he perceives is live, and if only what he disturbs is. */
export const [LIVE_EACH, DISTURBED_EACH] = [130, 6]
export const SPEED = 4

export const WOLVES = 8
export const [COLUMNS, ROWS, SPACING] = [500, 250, 28]
const [PROWL, PROWL_SPEED] = [6, 1.5]
const [BOLT_METRES, BOLT_SECONDS] = [2, 2]

export const Health = defineComponent('Health', { points: field.u16(1000) })
export const Wolf = defineLeaf({ name: 'wolf', radius: 0.5, stray: BOLT_METRES + 1, kept: Health })
export const Hunter = defineLeaf({ name: 'hunter', radius: 0.5, kept: Health })

const Pack = defineCollective({
  name: 'pack',
  member: Wolf,
  count: WOLVES,
  topSpeed: PROWL_SPEED,
  traits: (draw) => draw('phase').between(0, 2 * Math.PI),
  advance(phase, time, pose) {
    pose.x = PROWL * cos(phase + (time * PROWL_SPEED) / PROWL)
    pose.z = PROWL * sin(phase + (time * PROWL_SPEED) / PROWL)
    pose.radius = 5
  },
})
const Moor = lattice(Pack, { count: COLUMNS * ROWS, columns: COLUMNS, spacing: SPACING, reach: PROWL + 5 })

/** No wolf dies of it within a run, so a crowd has as many round it at the end as at the start. */
export const wound = defineEffect(Wolf, 'wound', (health) => {
  health.points--
})

export const steering = defineSteering({
  input: { x: argument.number(-1, 1), z: argument.number(-1, 1) },
  move(motion, { x, z }, dt) {
    motion.vx = SPEED * x
    motion.vz = SPEED * z
    motion.x += motion.vx * dt
    motion.z += motion.vz * dt
    if (x !== 0 || z !== 0) motion.yaw = atan2(x, z)
  },
})

export const protocol = defineProtocol({ name: 'moor', steering, actions: { hit: defineAction({ effect: wound }) } })

export const settingsFor = (budget: number) => ({
  hertz: HERTZ,
  population: { root: Moor, kinds: [Hunter], effects: [wound], seed: 1, budget, unfold: { perStep: budget + 1 } },
})

/** A wolf that is hit bolts from its place and comes back, which no client can generate. */
export function createGame(budget: number) {
  const game = createSimulation(settingsFor(budget))
  const { population, scheduler, world } = game
  const deviation = columnsOf(world, Deviation)
  const bolts = new Map<Reference, { start: number; entity: number }>()
  population.onEffect(({ reference, entity }) => {
    if (bolts.has(reference)) return
    population.pin(reference)
    bolts.set(reference, { start: scheduler.time.steps, entity })
  }, Wolf)
  function bolt(): void {
    for (const [wolf, each] of bolts) {
      const share = (scheduler.time.steps - each.start) / (BOLT_SECONDS * HERTZ)
      const metres = share < 1 ? BOLT_METRES * sin(Math.PI * share) : 0
      each.entity ||= population.inspect(wolf)?.entity ?? 0
      deviation.x[each.entity] = metres * cos(wolf % 44)
      deviation.z[each.entity] = metres * sin(wolf % 44)
      if (share < 1) continue
      bolts.delete(wolf)
      population.unpin(wolf)
    }
  }
  addSystem(scheduler, bolt)
  return game
}
