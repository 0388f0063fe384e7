import type { Command } from './commands'
import type { Game, Input } from './game'
import { distanceOf } from './land/land'

/** The seconds of real time after which the script starts again, somewhere else. */
const ROUND = 60

/**
 * A scripted player. In each minute he talks, robs and recruits, sends his band to a town, burns a granary, fights
 * in the nearest battle, and runs time forward from high above. Call the result once for each fixed step of real time.
 */
export function createPlayer({ land, population, player, scheduler, fighting, referenceOf }: Game): () => Input {
  const here = (): number => land.cellAt(player)
  const meet = (type: 'talk' | 'rob' | 'recruit', place: number) => (): Command | undefined => {
    const person = population.group(referenceOf(here()))?.members().at(place)
    return person === undefined ? undefined : { type, person }
  }
  function farTown(): number {
    const beyond = here() + 5
    const town = land.people.findIndex((people, cell) => cell > beyond && people > 0 && land.isTown(cell))
    return town < 0 ? land.cellAt({ x: -player.x, y: 0, z: -player.z }) : town
  }
  function nearestBattle() {
    const places = fighting.battles().map(({ position }) => position)
    return places.sort((a, b) => distanceOf(a, player) - distanceOf(b, player))[0]
  }
  let battle: ReturnType<typeof nearestBattle> | undefined

  const script: Record<number, () => Command | undefined> = {
    1: meet('talk', -1),
    2: meet('rob', -2),
    3: meet('talk', -2),
    4: meet('recruit', -1),
    5: () => ({ type: 'march', village: farTown() }),
    6: () => ({ type: 'burn', village: here() }),
    10() {
      battle = nearestBattle()
      return battle && { type: 'go', to: { ...battle, x: battle.x + 6 } }
    },
  }

  let steps = 0
  return () => {
    const second = (steps++ / scheduler.hertz) % ROUND
    const isAloft = second >= 7 && (second < 10 || second >= 35)
    const walk = battle && second > 10 && !isAloft ? { x: battle.x - player.x, z: battle.z - player.z } : undefined
    return {
      view: { x: player.x, y: isAloft ? 5000 : 8, z: player.z + 30 },
      walk,
      isStriking: walk !== undefined,
      speed: isAloft ? (second < 10 ? 12 : 20) : 1,
      command: script[second]?.(),
    }
  }
}
