import type { Arena } from '@farfield/base'
import { createBudget, createLevels, defineLadder } from '@farfield/lod'
import { PLAYER, type Race } from './cars'

/** In sectors from the player. Level 0 has a body, and the others are only rows. */
const LADDER = defineLadder({
  axis: 'sectors',
  finer: 'below',
  thresholds: [
    { enter: 10.5, exit: 12.5 },
    { enter: 36.5, exit: 38.5 },
  ],
})

/** Gives each car a level by its sector distance from the player. When too many are near, the nearest get bodies. */
export function createDetail(race: Race, limit: number, fullDetail: boolean, arena: Arena) {
  const { cars, course, size } = race
  const distances = new Float32Array(course.track.sectorCount)
  const axis = arena.allocate(Float32Array, size)
  const levels = createLevels({ ladder: LADDER, capacity: size, arena, budget: createBudget({ counts: [limit] }) })
  levels.resize(size)
  levels.pin(PLAYER)

  function choose(): void {
    if (!fullDetail) course.track.distancesFrom(cars.sector[PLAYER], distances)
    for (let car = 0; car < size; car++) axis[car] = distances[cars.sector[car]]
    levels.choose(axis)
  }

  return { levels, choose }
}
