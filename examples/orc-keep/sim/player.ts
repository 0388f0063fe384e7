import { columnsOf, entityOf, has, Position } from '@farfield/soa'
import { Waypoint } from './components'
import type { Input } from './fighting'
import type { Game } from './game'

/** A scripted player, which follows the layout's waypoints from `way1`, and stands to fight any orc that comes near. */
export function createPlayer({ world, stage, ground, hunters }: Game): () => Input {
  const { x, z } = columnsOf(world, Position)
  let goal = stage.find('way1')
  return () => {
    const hero = ground.hero()
    if (hunters.ids().some((id) => ground.distance(hero, id) < 2.1)) return { isStriking: true }
    if (ground.distance(hero, goal) < 0.5) goal = entityOf(world, columnsOf(world, Waypoint).next[goal])
    return has(world, goal, Waypoint) ? { x: 2 * (x[goal] - x[hero]), z: 2 * (z[goal] - z[hero]) } : {}
  }
}
