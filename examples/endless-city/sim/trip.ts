// The scripted drive with no page, and with loads that take simulated time.
import { createGame, type GameOptions } from './game'
import { CHUNK, LOGIC_RADIUS, lengthOf, SKYLINE_RADIUS } from './grid'
import { createPlayer } from './player'

export interface TripOptions extends Omit<GameOptions, 'scenery' | 'clock'> {
  /** The seconds that each load takes. */
  latency?: number
  isBusy?: boolean
}

/** Resolves once the first view is loaded, as after a loading screen. Await `settle` after each `step`. */
export async function createTrip({ latency = 0.2, isBusy, ...options }: TripOptions = {}) {
  const loads: { due: number; finish(data: null): void }[] = []
  let frames = 0
  const clock = (): number => frames * dt
  const load = () =>
    latency > 0 ? new Promise<null>((finish) => loads.push({ due: clock() + latency, finish })) : null
  const game = createGame({ ...options, clock, scenery: { load, onProblem: () => faults.problems++ } })
  const { driver, stream, scheduler } = game
  const { dt } = scheduler.time
  const play = createPlayer(game, isBusy)
  const faults = { stalls: 0, missing: 0, problems: 0 }

  /** Lets a frame's time pass, and what has arrived be heard. */
  async function settle(): Promise<void> {
    frames++
    while (loads.length > 0 && loads[0].due < clock() + dt / 2) loads.shift()?.finish(null)
    for (let turn = 0; turn < 8; turn++) await null
  }

  const gapTo = (cell: number, at: number): number => Math.max(Math.abs((cell + 0.5) * CHUNK - at) - CHUNK / 2, 0)
  /** Counts the chunks in range that the stream lacks, from the ranges alone. */
  function countMissing(): number {
    let missing = 0
    for (const [level, radius] of [LOGIC_RADIUS, SKYLINE_RADIUS].entries()) {
      const isInRange = (x: number, z: number): boolean => lengthOf(gapTo(x, driver.x), gapTo(z, driver.z)) < radius
      const [x, z] = [driver.x, driver.z].map((at) => Math.floor(at / CHUNK))
      const reach = Math.ceil(radius / CHUNK)
      for (let i = -reach; i <= reach; i++) for (let j = -reach; j <= reach; j++) missing += +isInRange(x + i, z + j)
      for (const { id, state } of stream.chunks) {
        if (id.level === level && state === 'loaded' && isInRange(id.x, id.z)) missing--
      }
    }
    return missing
  }

  const start = stream.preload(driver)
  let isReady = false
  start.ready.then(() => {
    isReady = true
  })
  while (!isReady) await settle()
  start.release()

  return {
    game,
    faults,
    step(): void {
      game.step(dt, play())
    },
    async settle(): Promise<void> {
      faults.stalls += Number(scheduler.time.isStalled)
      faults.missing += countMissing()
      await settle()
    },
  }
}
