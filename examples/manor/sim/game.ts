import { checkInteger, checkNumber, createArena, type Kernels } from '@farfield/base'
import { createBudget, createLevels, defineLadder } from '@farfield/lod'
import { seedOf } from '@farfield/memento'
import { addSystem, createScheduler, step } from '@farfield/scheduler'
import { bakePvs, createAwakeCells, createCells, createCellTracker } from '@farfield/spatial'
import { createDoors } from './doors'
import { furnish } from './furniture'
import { clamp, createHouse } from './house'
import { createLife } from './life'
import { createMusic } from './music'
import { createWalker, type Input, WALKER } from './walker'

export interface GameOptions {
  seed?: number
  /** Rooms. */
  size?: number
  /** The most rooms that run their logic at once. */
  budget?: number
  /** Runs every room, which is what the usual game is compared with. */
  fullDetail?: boolean
  kernels?: Kernels
}

export type Game = ReturnType<typeof createGame>

const MOST_ROOMS = 10_000
/** An awake room's rank is its place in the search from the walker, so the budget goes to the nearest. */
const ASLEEP = MOST_ROOMS * 4
const LADDER = defineLadder({ axis: 'rank', finer: 'below', thresholds: [MOST_ROOMS * 2] })

export function createGame({ seed = 1, size = 320, budget = 48, fullDetail = false, kernels }: GameOptions = {}) {
  checkInteger('The size', size, 4, MOST_ROOMS)
  const limit = fullDetail ? size : checkInteger('The budget', budget, 1, MOST_ROOMS)
  const arena = createArena({ bytes: 100_000 + size * 200, kernels })
  const scheduler = createScheduler({ hertz: 60 })
  const house = createHouse(seed, size)
  const furniture = furnish(house)
  const cells = createCells(house.layout)
  const pvs = bakePvs(house.layout)
  const awake = createAwakeCells({ pvs, graph: house.layout, isOpen: (portal) => cells.isOpen(portal) })
  const musicRooms = [...house.rooms.keys()].filter((room) => furniture.contents[room].record >= 0)
  const tracker = createCellTracker({ cells, capacity: 1 + musicRooms.length })
  const doors = createDoors(house, cells, furniture)
  const walker = createWalker(house, tracker, doors)
  const music = createMusic(house, musicRooms, tracker, arena)
  const life = createLife(house, furniture, walker.eye)
  const levels = createLevels({ ladder: LADDER, capacity: size, arena, budget: createBudget({ counts: [limit] }) })
  const ranks = arena.allocate(Float32Array, size).fill(fullDetail ? 1 : ASLEEP)
  const viewers = tracker.cell.subarray(WALKER, WALKER + 1)
  const controls = { forward: 0, right: 0, turn: 0 }
  const tally = { peakLive: 0, visited: new Set<number>() }

  function plan(): void {
    awake.update(viewers)
    for (let i = 0; i < awake.count; i++) ranks[awake.cells[i]] = i + 1
    levels.choose(ranks)
    tally.peakLive = Math.max(tally.peakLive, levels.counts[0])
    music.listen()
  }

  function live({ now }: { now: number }): void {
    for (let i = 0; i < levels.counts[0]; i++) life.animate(levels.members[0][i], now)
    for (let i = 0; i < music.levels.counts[0]; i++) life.spinRecord(musicRooms[music.levels.members[0][i]], now)
  }

  const walk = ({ dt }: { dt: number }): void => walker.walk(controls.forward, controls.right, controls.turn, dt)
  addSystem(scheduler, walk, { name: 'walk', phase: 'input' })
  addSystem(scheduler, doors.slide, { name: 'doors', phase: 'input', after: 'walk' })
  addSystem(scheduler, plan, { name: 'plan', phase: 'plan' })
  addSystem(scheduler, live, { name: 'live' })
  awake.onSleep((room) => {
    if (!fullDetail) ranks[room] = ASLEEP
  })
  tracker.onEnter((id, room) => id === WALKER && tally.visited.add(room))
  levels.resize(size)
  walker.jumpTo(0)
  for (let room = 0; room < size; room++) life.animate(room, 0)
  plan()

  return {
    arena,
    scheduler,
    house,
    furniture,
    cells,
    pvs,
    awake,
    tracker,
    doors,
    walker,
    music,
    levels,
    tally,
    budget: limit,
    step(dt: number, { forward = 0, right = 0, turn = 0, use, room }: Input = {}): number {
      checkNumber("The sum of an input's forward, right and turn", forward + right + turn)
      if (room !== undefined) walker.jumpTo(checkInteger("An input's room", room, 0, size - 1))
      if (use) walker.useNearestDoor()
      controls.forward = clamp(forward, -1, 1)
      controls.right = clamp(right, -1, 1)
      controls.turn = clamp(turn, -1, 1)
      return step(scheduler, dt)
    },
    hash(): number {
      const { tree } = furniture
      let hash = seedOf(walker.eye.x, walker.eye.z, walker.yaw, walker.room)
      tree.refit()
      for (let node = 0; node < tree.count; node++)
        hash = seedOf(hash, tree.position.x[node], tree.position.z[node], tree.orientation.y[node])
      return hash
    },
    dispose: (): void => arena.dispose(),
  }
}
