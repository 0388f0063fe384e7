import { checkInteger, checkNumber, type Kernels } from '@farfield/base'
import { allOf, inSightThrough, nearerThan, savedFields } from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'
import { bakePvs, createCells, createCellTracker, createDoorSight } from '@farfield/spatial'
import { createDoors } from './doors'
import { furnish } from './furniture'
import { clamp, createHouse } from './house'
import { createLife } from './life'
import { createMusic } from './music'
import { defineStaff, offersGlass, Servant, takeGlass } from './servants'
import { createWalker, type Input } from './walker'

export interface GameOptions {
  seed?: number
  /** Rooms. */
  size?: number
  /** The most servants that are entities at once. */
  budget?: number
  /** Runs every room and every servant, which is what the usual game is compared with. */
  fullDetail?: boolean
  kernels?: Kernels
}

export type Game = ReturnType<typeof createGame>

/** Farther than the largest house is wide. It only ranks servants, so that a tight budget goes to the nearest. */
const ANYWHERE = 2000

export function createGame({ seed = 1, size = 320, budget = 48, fullDetail, kernels }: GameOptions = {}) {
  const house = createHouse(seed, checkInteger('The size', size, 4, 10_000))
  const furniture = furnish(house)
  const cells = createCells(house.layout)
  const pvs = bakePvs(house.layout)
  const doorSight = createDoorSight({ cells, pvs })
  const musicRooms = [...house.rooms.keys()].filter((room) => furniture.contents[room].record >= 0)
  const tracker = createCellTracker({ cells, capacity: 1 + musicRooms.length })
  const doors = createDoors(house, cells, furniture)
  const walker = createWalker(house, tracker, doors)
  // A door may open again at any moment, so a servant has no dwell to wait out.
  const unfold = { when: allOf(inSightThrough(cells, doorSight), nearerThan(ANYWHERE)), dwell: 0, ease: 0 }
  const simulation = createSimulation({
    hertz: 60,
    fullDetail,
    kernels,
    views: [walker.eye],
    population: { root: defineStaff(house), seed, budget, unfold, effects: [takeGlass] },
  })
  const { population, addSystem } = simulation
  const music = createMusic(house, musicRooms, tracker, simulation.arena)
  const life = createLife(house, furniture, walker.eye)
  const awake = { rooms: Uint32Array.from(house.rooms.keys()), count: size }
  const controls = { forward: 0, right: 0, turn: 0, use: false, room: -1 }

  function walk({ dt }: { dt: number }): void {
    if (controls.room >= 0) walker.jumpTo(controls.room)
    const { servant } = house.rooms[walker.room]
    if (controls.use && offersGlass(population, servant, walker.eye)) population.send(servant, takeGlass)
    else if (controls.use) walker.useNearestDoor()
    controls.use = false
    controls.room = -1
    walker.walk(controls.forward, controls.right, controls.turn, dt)
  }

  function live({ now }: { now: number }): void {
    if (!fullDetail) awake.count = doorSight.visibleFrom(walker.room, awake.rooms)
    for (let i = 0; i < awake.count; i++) life.animate(awake.rooms[i], now)
    for (let i = 0; i < music.levels.counts[0]; i++) life.spinRecord(musicRooms[music.levels.members[0][i]], now)
  }

  addSystem(walk, { name: 'walk', phase: 'input' })
  addSystem(doors.slide, { name: 'doors', phase: 'input' })
  addSystem(music.listen, { name: 'listen', phase: 'plan' })
  addSystem(live, { name: 'live' })
  simulation.addSections({
    tracker,
    doors,
    music: music.levels,
    walker: savedFields(walker),
    controls: savedFields(controls),
  })
  population.onEffect(({ kept }) => {
    walker.glasses += kept.glasses
  }, Servant)
  walker.jumpTo(0)
  music.listen()
  for (let room = 0; room < size; room++) life.animate(room, 0)

  return {
    ...simulation,
    house,
    furniture,
    cells,
    pvs,
    doorSight,
    awake,
    tracker,
    doors,
    walker,
    music,
    /** A jump or a use waits for the next fixed step, so that servants are planned for it before it is drawn. */
    step(dt: number, { forward = 0, right = 0, turn = 0, use = false, room }: Input = {}): number {
      checkNumber("The sum of an input's forward, right and turn", forward + right + turn)
      if (room !== undefined) controls.room = checkInteger("An input's room", room, 0, size - 1)
      controls.use ||= use
      controls.forward = clamp(forward, -1, 1)
      controls.right = clamp(right, -1, 1)
      controls.turn = clamp(turn, -1, 1)
      return simulation.step(dt)
    },
  }
}
