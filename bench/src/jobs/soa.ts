import * as soa from '@farfield/soa'
import * as bitecs from 'bitecs'
import * as piecs from 'piecs'
import { type Contender, createRandom, defineJob, randomColumn, sumOf } from '../job'

const ENTITIES = 100_000
const ROWS = 10_000
const DT = 0.02

const Health = soa.defineComponent('Health', { points: soa.field.f32(100), regeneration: soa.field.f32() })
const { Position, Velocity, Radius } = soa

const vectors = (count: number) => ({
  x: new Float64Array(count + 1),
  y: new Float64Array(count + 1),
  z: new Float64Array(count + 1),
})
const healths = (count: number) => ({ points: new Float32Array(count + 1), regeneration: new Float32Array(count + 1) })

function randomize(...columns: (Float32Array | Float64Array)[]): void {
  const random = createRandom(1)
  for (const column of columns) column.set(randomColumn(random, ENTITIES, 0, 9), 1)
}

function ourWorld(...components: soa.Component[]): soa.World {
  const world = soa.createWorld({ capacity: ENTITIES })
  for (let i = 0; i < ENTITIES; i++) soa.spawn(world, ...components)
  return world
}

function theirWorld(...components: object[]): bitecs.World {
  const world = bitecs.createWorld()
  for (let i = 0; i < ENTITIES; i++) bitecs.addEntity(world, ...components)
  return world
}

type Healths = soa.ColumnsOf<typeof Health>

/** The user's own system, the same on both sides. */
function heal({ points, regeneration }: Healths, ids: ArrayLike<number>): void {
  for (let i = 0; i < ids.length; i++) {
    const id = ids[i]
    points[id] = Math.min(points[id] + regeneration[id] * DT, 1000)
  }
}

function healing(health: Healths, select: () => ArrayLike<number>): Contender<number> {
  randomize(health.points, health.regeneration)
  return { run: () => heal(health, select()), answer: () => sumOf(health.points) }
}

const iterate = defineJob({
  name: 'soa.iterate',
  peer: 'bitecs query',
  target: 0.95,
  runsPerRound: 100,
  ours() {
    const query = soa.queryOf(ourWorld(Health, Position), [Health, Position])
    return healing(query.columns[0], () => query.ids())
  },
  theirs() {
    const [health, position] = [healths(ENTITIES), vectors(ENTITIES)]
    const world = theirWorld(health, position)
    return healing(health, () => bitecs.query(world, [health, position]))
  },
})

const integrate = defineJob({
  name: 'soa.integrate',
  peer: 'bitecs query',
  target: 3.5,
  runsPerRound: 100,
  ours() {
    const world = ourWorld(Position, Velocity)
    randomize(...Object.values(soa.columnsOf(world, Velocity)))
    return {
      run: () => soa.integrate(world, DT),
      answer: () => Object.values(soa.columnsOf(world, Position)).map(sumOf),
    }
  },
  theirs() {
    const [position, velocity] = [vectors(ENTITIES), vectors(ENTITIES)]
    const world = theirWorld(position, velocity)
    randomize(...Object.values(velocity))
    return {
      run() {
        const ids = bitecs.query(world, [position, velocity])
        for (let i = 0; i < ids.length; i++) {
          const id = ids[i]
          position.x[id] += velocity.x[id] * DT
          position.y[id] += velocity.y[id] * DT
          position.z[id] += velocity.z[id] * DT
        }
      },
      answer: () => Object.values(position).map(sumOf),
    }
  },
})

/** Adds rows one at a time with their defaults and an x, reads them back, then removes each from a random place. */
const rows = defineJob<number>({
  name: 'soa.rows',
  peer: 'bitecs entities, 5 queries',
  target: 30,
  runsPerRound: 4,
  ours() {
    const table = soa.createTable([Position, Velocity, Radius, Health], { capacity: ROWS })
    const { x } = soa.columnsOf(table, Position)
    const { points } = soa.columnsOf(table, Health)
    const victims = pickVictims()
    let sum = 0
    return {
      run() {
        for (let i = 0; i < ROWS; i++) x[soa.addRow(table)] = i
        for (let i = 0; i < ROWS; i++) {
          sum += (x[victims[i]] + points[victims[i]]) * i
          soa.removeRow(table, victims[i])
        }
      },
      answer: () => sum,
    }
  },
  theirs() {
    const world = bitecs.createWorld()
    const [position, velocity, radius, health] = [
      vectors(ROWS),
      vectors(ROWS),
      { value: new Float32Array(ROWS + 1) },
      healths(ROWS),
    ]
    for (const terms of fiveQueries<object>([position, velocity, radius, health])) bitecs.query(world, terms)
    const victims = pickVictims()
    const ids = new Uint32Array(ROWS)
    let sum = 0
    return {
      run() {
        for (let i = 0; i < ROWS; i++) {
          const id = bitecs.addEntity(world, position, velocity, radius, health)
          position.y[id] =
            position.z[id] =
            velocity.x[id] =
            velocity.y[id] =
            velocity.z[id] =
            health.regeneration[id] =
              0
          radius.value[id] = 1
          health.points[id] = 100
          position.x[id] = i
          ids[i] = id
        }
        for (let i = 0; i < ROWS; i++) {
          const id = ids[victims[i]]
          sum += (position.x[id] + health.points[id]) * i
          bitecs.removeEntity(world, id)
          ids[victims[i]] = ids[ROWS - 1 - i]
        }
        bitecs.commitRemovals(world)
      },
      answer: () => sum,
    }
  },
})

/** Creates entities with their defaults and an x, counts what five queries match, and removes each from a random place. */
function churning(create: (x: number) => number, matches: () => number, remove: (id: number) => number) {
  const victims = pickVictims()
  const ids = new Uint32Array(ROWS)
  const totals = { full: 0, empty: 0, read: 0 }
  return {
    run() {
      for (let i = 0; i < ROWS; i++) ids[i] = create(i)
      totals.full += matches()
      for (let i = 0; i < ROWS; i++) {
        totals.read += remove(ids[victims[i]]) * i
        ids[victims[i]] = ids[ROWS - 1 - i]
      }
      totals.empty += matches()
    },
    answer: () => totals,
  }
}

const fiveQueries = <T>([position, velocity, radius, health]: T[]): T[][] => [
  [position],
  [position, velocity],
  [position, radius],
  [health],
  [position, velocity, radius, health],
]

/** A known loss, with no target. Our entities are those of bitecs, which tests each one against every query. */
const churn = defineJob({
  name: 'soa.churn',
  peer: 'piecs, with a prefabricated archetype',
  target: 0,
  runsPerRound: 4,
  ours() {
    const world = soa.createWorld({ capacity: ROWS })
    const components: soa.Component[] = [Position, Velocity, Radius, Health]
    const queries = fiveQueries(components).map((terms) => soa.queryOf(world, terms))
    const { x } = soa.columnsOf(world, Position)
    const { points } = soa.columnsOf(world, Health)
    return churning(
      (at) => {
        const id = soa.spawn(world, Position, Velocity, Radius, Health)
        x[id] = at
        return id
      },
      () => sumOf(queries.map((query) => query.ids().length)),
      (id) => {
        const read = x[id] + points[id]
        soa.despawn(world, id)
        return read
      },
    )
  },
  theirs() {
    const world = new piecs.World()
    const components = [0, 1, 2, 3].map(() => world.createComponentId())
    const archetype = world.prefabricate(components)
    const [position, velocity, radius, health] = [vectors(ROWS), vectors(ROWS), new Float32Array(ROWS), healths(ROWS)]
    let matches = 0
    const count = (entities: ArrayLike<number>): void => {
      matches += entities.length
    }
    for (const terms of fiveQueries(components))
      world.registerSystem(piecs.createEntitySystem(count, (query) => query.every(...terms)))
    world.initialize()
    return churning(
      (at) => {
        const id = world.createEntity(archetype)
        position.x[id] = at
        position.y[id] = position.z[id] = velocity.x[id] = velocity.y[id] = velocity.z[id] = 0
        radius[id] = 1
        health.points[id] = 100
        health.regeneration[id] = 0
        return id
      },
      () => {
        matches = 0
        world.update()
        return matches
      },
      (id) => {
        const read = position.x[id] + health.points[id]
        world.deleteEntity(id)
        return read
      },
    )
  },
})

function pickVictims(): Uint32Array {
  const random = createRandom(2)
  return Uint32Array.from({ length: ROWS }, (_, i) => Math.floor(random() * (ROWS - i)))
}

export const soaJobs = [iterate, integrate, rows, churn]
