import { seedOf } from '@farfield/memento'
import { InvalidArgumentError } from 'commander'
import { createArena, type Fixture } from '../frontier/sim'

/** The sizes that frontier's dice are calibrated for. */
const [SMALLEST, LARGEST] = [20, 200]

export function readSizes(text: string): number[] {
  const sizes = /^\s*\d+\s*,\s*\d+\s*$/.test(text) ? text.split(',').map(Number) : [0]
  if (sizes.every((size) => size >= SMALLEST && size <= LARGEST)) return sizes
  throw new InvalidArgumentError(`It must be two whole numbers from ${SMALLEST} to ${LARGEST}, such as 60,45.`)
}

/** No two seeds, and no two ways of watching, share a run's dice, so samples of them are independent. */
export function playBattles({ sizes, watch, seed }: Fixture, count: number) {
  const { play } = createArena()
  const runs = Array.from({ length: count }, (_, run) => {
    const { winner, survivors, seconds } = play({ sizes, watch, seed: seedOf(seed, watch, run) })
    return { winner, survivors, seconds }
  })
  return { runs }
}
