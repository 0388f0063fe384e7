// Stage 3: the same entities and the same tick, run less often for far sheep.
import { createArena, createView } from '@farfield/base'
import { createLevels, defineLadder } from '@farfield/lod'
import { createDistanceAxis } from '@farfield/lod/distance'
import { addRatedSystem, addSystem, createScheduler, type Due, step } from '@farfield/scheduler'
import { createPlainGame } from './plain'
import { fly, type GameOptions, HERTZ, type Input } from './rules'

const TICK_RATES = defineLadder({ finer: 'below', thresholds: [60, 200] })

export function createRatedGame(options: GameOptions) {
  const game = createPlainGame(options)
  const { rows, saucer } = game
  const scheduler = createScheduler({ hertz: HERTZ })
  const arena = createArena({ bytes: 1_000_000 + rows * 100 })
  const distance = createDistanceAxis({ capacity: rows, arena })
  const levels = createLevels({ capacity: rows, arena, ladder: TICK_RATES })
  const views = [createView()]
  const input = { steer: 0, throttle: 0 }
  for (let entity = 1; entity < rows; entity++) levels.add(entity)
  for (const gone of game.caught) levels.delete(gone + 1)

  function chooseRates(): void {
    views[0].x = saucer.x
    views[0].z = saucer.z
    levels.choose(distance.measure(views, game.Position, rows))
  }

  function graze({ ids, elapsed, count }: Due): void {
    for (let i = 0; i < count; i++) if (game.tick(ids[i], elapsed[i])) levels.delete(ids[i])
  }

  addSystem(scheduler, chooseRates, { name: 'rates', phase: 'plan' })
  addSystem(scheduler, ({ dt }) => fly(saucer, input, dt), { name: 'fly' })
  addRatedSystem(scheduler, graze, {
    name: 'graze',
    hertz: [HERTZ, 15, 2],
    buckets: levels,
    clocks: new Float64Array(rows),
  })

  return {
    ...game,
    scheduler,
    tickRates: levels,
    step(wanted: Input): void {
      Object.assign(input, wanted)
      step(scheduler, scheduler.time.dt)
    },
    dispose: () => arena.dispose(),
  }
}
