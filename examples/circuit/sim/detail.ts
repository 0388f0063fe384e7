import type { Arena } from '@farfield/base'
import { allot, createLevels, defineLadder, nextLevel } from '@farfield/lod'
import { PLAYER, type Race } from './cars'

/** In sectors from the player. Level 0 has a body, and the others are only rows. */
const NEAR = { enter: 10.5, exit: 12.5 }
const LADDER = defineLadder({ finer: 'below', thresholds: [NEAR, { enter: 36.5, exit: 38.5 }] })

/** Gives each car a level by its sector distance from the player. When too many are near, the nearest get bodies. */
export function createDetail(race: Race, limit: number, fullDetail: boolean, arena: Arena) {
  const { cars, course, size } = race
  const distances = new Float32Array(course.track.sectorCount)
  const axis = arena.allocate(Float32Array, size)
  const budget = { limit, margin: 0.25 }
  const claims = Array.from(axis, (_, car) => {
    return { significance: 0, wanted: 0, held: 0, dwelling: 0, pinned: Number(car === PLAYER), granted: 0 }
  })
  const levels = createLevels({
    ladder: LADDER,
    capacity: size,
    arena,
    onEnter: (car, level) => level === 0 && race.embody(car),
    onExit: (car, level) => level === 0 && race.disembody(car),
  })
  levels.resize(size)

  function choose(catchUp: (car: number) => void): void {
    if (!fullDetail) course.track.distancesFrom(cars.sector[PLAYER], distances)
    for (let car = 0; car < size; car++) {
      axis[car] = distances[cars.sector[car]]
      claims[car].significance = 1 / (1 + axis[car])
      claims[car].wanted = Number(nextLevel(LADDER, axis[car], levels.level[car]) === 0)
      claims[car].held = Number(levels.level[car] === 0)
    }
    allot(budget, claims)
    for (let car = 0; car < size; car++) {
      const { granted, held } = claims[car]
      if (!granted) axis[car] = Math.max(axis[car], NEAR.exit)
      if (nextLevel(LADDER, axis[car], levels.level[car]) !== levels.level[car]) catchUp(car)
      // Bodies are given up first, so that there is room for the new ones.
      if (held && !granted) levels.set(car, 1)
    }
    levels.choose(axis)
  }

  return { levels, choose }
}
