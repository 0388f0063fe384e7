// Finds a place in the melee for each soldier who has none. If they all formed fresh ranks on unfolding, a glance away
// would stop the fighting, so those who are in the front go back to a line that is already at blows.
import type { Entity } from '@farfield/collective'
import { Fighter, type Melee } from '@farfield/living'
import { columnsOf, Position, type World } from '@farfield/soa'
import { BEAT, PACE, Stance } from './soldier'

/** Between neighbours, and between the two first ranks. */
const SPACING = 1.3
const CLEARANCE = 0.9
/** A band forms up this many times as wide as it is deep. */
const ASPECT = 4

export function createRanks(world: World) {
  const [stance, fighter, position] = [columnsOf(world, Stance), columnsOf(world, Fighter), columnsOf(world, Position)]
  const { x, z, placedAt } = stance
  const priorityOf = (entity: Entity): number => fighter.wounds[entity] + fighter.isInFront[entity]
  const meanOf = (entities: Entity[], column: Float64Array): number =>
    entities.reduce((sum, entity) => sum + column[entity], 0) / entities.length

  return function deploy({ sides, forward, time, sinceContact, ...melee }: Melee): void {
    const isPlaced = (entity: Entity): boolean => time - placedAt[entity] < 1.5 * BEAT
    if (sides.every(({ entities }) => entities.every(isPlaced))) return
    const placed = sides.flatMap(({ entities }) => entities.filter(isPlaced))
    const atBlows = placed.filter((entity) => fighter.isInFront[entity])
    const centre = atBlows.length > 0 ? { x: meanOf(atBlows, x), z: meanOf(atBlows, z) } : melee.position
    const isJoined = sinceContact > BEAT
    const standsBack = SPACING / 2 + PACE * Math.max(BEAT - sinceContact, 0)
    const frontages = sides.map(({ frontage }) => frontage)
    const ahead = (entity: Entity) => position.x[entity] * forward.x + position.z[entity] * forward.z
    const across = (entity: Entity) => position.x[entity] * forward.z - position.z[entity] * forward.x
    const isFree = (spot: { x: number; z: number }) =>
      placed.every((other) => Math.abs(x[other] - spot.x) > CLEARANCE || Math.abs(z[other] - spot.z) > CLEARANCE)

    for (const [i, { entities }] of sides.entries()) {
      const back = 2 * i - 1
      const waiting = entities.filter((entity) => !isPlaced(entity))
      waiting.sort((a, b) => priorityOf(b) - priorityOf(a) || back * (ahead(a) - ahead(b)))
      const files = Math.ceil(isJoined ? Math.sqrt(frontages[0] * frontages[1]) : Math.sqrt(ASPECT * entities.length))
      const first = isJoined ? Math.floor(frontages[i] + melee.draw(`files ${i}`).between(0, 1)) : files
      const vacancies = first - entities.filter((entity) => isPlaced(entity) && fighter.isInFront[entity]).length
      for (let rank = 0; waiting.length > 0; rank++) {
        const count = rank === 0 ? first : files
        const depth = back * (standsBack + rank * SPACING)
        const spots = Array.from({ length: count }, (_, file) => {
          const side = ((file + 0.5) / count - 0.5) * files * SPACING
          const [dx, dz] = [forward.x * depth + forward.z * side, forward.z * depth - forward.x * side]
          return { side, x: centre.x + dx, z: centre.z + dz }
        })
        const free = spots.filter(isFree).sort((a, b) => Math.abs(a.side) - Math.abs(b.side))
        const row = waiting.splice(0, Math.min(free.length, rank === 0 ? Math.max(vacancies, 0) : count))
        const taken = free.slice(0, row.length).sort((a, b) => a.side - b.side)
        for (const [k, entity] of row.sort((a, b) => across(a) - across(b)).entries()) {
          x[entity] = taken[k].x
          z[entity] = taken[k].z
          placedAt[entity] = time
          stance.target[entity] = 0
        }
      }
    }
  }
}
