import { writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { FarfieldError } from '@farfield/base'
import { seedOf } from '@farfield/memento'
import { plotFairness } from '@farfield/testing'
import { InvalidArgumentError } from 'commander'
import { calibrateBattles } from '../frontier/calibration'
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

export async function fitBattles(seed: number, report: string | null) {
  const calibration = await calibrateBattles(seed)
  if (report === null) return calibration
  try {
    // npm runs scripts in the root, and notes where the command was typed.
    writeFileSync(
      resolve(process.env.INIT_CWD ?? '.', report),
      plotFairness(calibration, { title: "Frontier's battles" }),
    )
  } catch (error) {
    throw new FarfieldError(`${calibration.summary}\nThe report couldn't be written: ${(error as Error).message}`)
  }
  return calibration
}
