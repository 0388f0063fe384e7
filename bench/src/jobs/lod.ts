import { ok } from 'node:assert'
import { createArena, createView, type Point, type Points } from '@farfield/base'
import { createLevels, defineLadder } from '@farfield/lod'
import { createDistanceAxis } from '@farfield/lod/distance'
import { createStaticLevels } from '@farfield/lod/static'
import * as bitecs from 'bitecs'
import { type Contender, createRandom, defineJob, randomColumn, sumOf } from '../job'

export const THINGS = 1_000_000
export const DISTANCES = [200, 600, 1500]
// The default of three.js is no hysteresis.
const ladder = defineLadder({ axis: 'distance', finer: 'below', thresholds: DISTANCES, band: 0 })

/** A run of three.js takes a fifth of a second. */
const FEW_ROUNDS = { rounds: 9, warmUps: 2 }

/** Things that drift through a 4 km square at up to 25 m/s. Moving them is not timed. */
export function createDrift(allocate: () => Float64Array) {
  const random = createRandom(3)
  const [x, y, z] = [2000, 100, 2000].map((reach) => {
    const column = allocate()
    column.set(randomColumn(random, THINGS, -reach, reach))
    return column
  })
  const [stepX, stepZ] = [0, 1].map(() => Float32Array.from(randomColumn(random, THINGS, -0.35, 0.35)))
  function move(): void {
    for (let i = 0; i < THINGS; i++) {
      x[i] += stepX[i]
      z[i] += stepZ[i]
    }
  }
  return { x, y, z, move }
}

/** Sharing the level objects, and leaving updateMatrixWorld untimed, both favour three.js. */
async function createThreeLods() {
  const { LOD, Object3D, PerspectiveCamera } = await import('three')
  const camera = new PerspectiveCamera()
  const objects = [0, ...DISTANCES].map((distance) => ({ distance, object: new Object3D() }))
  const lods = Array.from({ length: THINGS }, () =>
    objects.reduce((lod, { object, distance }) => lod.addLevel(object, distance), new LOD()),
  )
  return {
    camera,
    place({ x, y, z }: Points): void {
      for (let i = 0; i < THINGS; i++) lods[i].matrixWorld.setPosition(x[i], y[i], z[i])
    },
    run(): void {
      for (let i = 0; i < THINGS; i++) lods[i].update(camera)
    },
    answer: () => Uint8Array.from(lods, (lod) => lod.getCurrentLevel()),
  }
}

/** Our distances are f32, so a thing within 0.1 mm of a threshold may fall on its other side. */
export function compareLevels(ours: Uint8Array, theirs: Uint8Array): undefined {
  const different = ours.filter((level, i) => level !== theirs[i]).length
  ok(different <= 3 && new Set(ours).size === 4, `${different} things have different levels.`)
}

export function ourMovingLevels(): Contender<Uint8Array> {
  const arena = createArena()
  const things = createDrift(() => arena.allocate(Float64Array, THINGS))
  const axis = createDistanceAxis({ capacity: THINGS, arena })
  const levels = createLevels({ ladder, capacity: THINGS, arena })
  const views = [createView()]
  levels.resize(THINGS)
  return {
    prepare: things.move,
    run: () => axis.choose(levels, views, things, THINGS),
    answer: () => levels.level.slice(),
  }
}

const moving = defineJob<Uint8Array>({
  name: 'lod.moving',
  peer: 'three.js LOD.update',
  target: 150,
  runsPerRound: 4,
  ...FEW_ROUNDS,
  ours: ourMovingLevels,
  async theirs() {
    const things = createDrift(() => new Float64Array(THINGS))
    const { place, run, answer } = await createThreeLods()
    return {
      prepare() {
        things.move()
        place(things)
      },
      run,
      answer,
    }
  },
  compare: compareLevels,
})

/** Flies round a circle of 400 m at 60 m/s and 60 frames a second, so every threshold stays inside the square. */
function createFlight(): () => Point {
  let frame = 0
  return () => {
    const angle = frame++ / 400
    return { x: 400 * Math.cos(angle), y: 20, z: 400 * Math.sin(angle) }
  }
}

const fixed = defineJob<Uint8Array>({
  name: 'lod.static',
  peer: 'three.js LOD.update',
  target: 280,
  runsPerRound: 4,
  ...FEW_ROUNDS,
  ours() {
    const things = createDrift(() => new Float64Array(THINGS))
    const levels = createStaticLevels({ ladder, things, count: THINGS })
    const views = [createView()]
    const fly = createFlight()
    return {
      prepare: () => Object.assign(views[0], fly()),
      run: () => levels.choose(views),
      answer: () => levels.level.slice(),
    }
  },
  async theirs() {
    const { camera, place, run, answer } = await createThreeLods()
    const fly = createFlight()
    place(createDrift(() => new Float64Array(THINGS)))
    return {
      prepare() {
        const { x, y, z } = fly()
        camera.matrixWorld.setPosition(x, y, z)
      },
      run,
      answer,
    }
  },
  compare: compareLevels,
})

const POPULATION = 100_000
const CHANGES = 10_000

/** Each batch sends 10,000 different things to another level. */
function createChanges() {
  const random = createRandom(4)
  const order = Uint32Array.from({ length: POPULATION }, (_, i) => i)
  const level = new Uint8Array(POPULATION).fill(3)
  const [from, to] = [new Uint8Array(CHANGES), new Uint8Array(CHANGES)]
  function prepare(): void {
    for (let i = 0; i < CHANGES; i++) {
      const other = i + Math.floor(random() * (POPULATION - i))
      ;[order[i], order[other]] = [order[other], order[i]]
      from[i] = level[order[i]]
      to[i] = level[order[i]] = (from[i] + 1 + Math.floor(random() * 3)) % 4
    }
  }
  return { ids: order.subarray(0, CHANGES), from, to, prepare }
}

const change = defineJob<number[]>({
  name: 'lod.change',
  peer: 'bitecs tags, 5 queries',
  target: 120,
  runsPerRound: 8,
  ours() {
    const { ids, to, prepare } = createChanges()
    const levels = createLevels({ ladder, capacity: POPULATION })
    levels.resize(POPULATION)
    return {
      prepare,
      run: () => levels.setAll(ids, to, CHANGES),
      answer: () => levels.members.map((members, level) => sumOf(members.subarray(0, levels.counts[level]))),
    }
  },
  theirs() {
    const { ids, from, to, prepare } = createChanges()
    const world = bitecs.createWorld()
    const [position, ...tags] = [{}, {}, {}, {}, {}]
    for (let i = 0; i < POPULATION; i++) bitecs.addEntity(world, position, tags[3])
    const queries = [...tags.map((tag) => [position, tag]), [position]]
    for (const terms of queries) bitecs.query(world, terms)
    return {
      prepare,
      run() {
        for (let i = 0; i < CHANGES; i++) {
          bitecs.removeComponent(world, ids[i] + 1, tags[from[i]])
          bitecs.addComponent(world, ids[i] + 1, tags[to[i]])
        }
        bitecs.commitRemovals(world)
      },
      answer: () => tags.map((tag) => sumOf(Array.from(bitecs.query(world, [position, tag]), (id) => id - 1))),
    }
  },
})

export const lodJobs = [moving, fixed, change]
