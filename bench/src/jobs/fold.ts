import { deepStrictEqual, ok } from 'node:assert'
import { cos, createView, sin } from '@farfield/base'
import {
  type Collective,
  defineCollective,
  defineEffect,
  defineLeaf,
  Listed,
  lattice,
  nearerThan,
  type Pose,
} from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'
import { columnsOf, defineComponent, field, Orientation, Position } from '@farfield/soa'
import { addComponent, addEntity, createWorld, removeEntity } from 'bitecs'
import { type Contender, defineJob, sumOf } from '../job'

const DT = 1 / 50
const Health = defineComponent('Health', { points: field.u8(100) })
const Wolf = defineLeaf({ name: 'wolf', radius: 1, kept: Health })

const PACKS = 50_000
const WOLVES = 8
const SPACING = 50
const ROAM = 40
const PACK_RADIUS = 5

/** Each digit of a pack's number is a step along X or Z in turn, so that nesting by tens keeps neighbours together. */
function denOf(pack: number): { x: number; z: number } {
  const digit = (place: number): number => Math.floor(pack / 10 ** place) % 10
  return { x: SPACING * (digit(0) + 10 * digit(2) + 100 * digit(4)), z: SPACING * (digit(1) + 10 * digit(3)) }
}

const Pack = defineCollective({
  name: 'pack',
  member: Wolf,
  count: WOLVES,
  traits: (_, { first }) => ({ ...denOf(first / WOLVES), phase: first }),
  advance({ x, z, phase }, time, pose) {
    pose.x = x + ROAM * cos(phase + time / 10)
    pose.z = z + ROAM * sin(phase + time / 10)
    pose.radius = PACK_RADIUS
  },
  topSpeed: ROAM / 10,
})

/** The tightest that holds the spheres of so many packs' tens, or hundreds, and so on. */
function sphereOf(first: number, packs: number): { x: number; z: number; radius: number } {
  const [low, high] = [denOf(first), denOf(first + packs - 1)]
  const [x, z] = [(low.x + high.x) / 2, (low.z + high.z) / 2]
  if (packs === 1) return { x, z, radius: ROAM + PACK_RADIUS }
  const outermost = sphereOf(first, 10 ** Math.ceil(Math.log10(packs) - 1))
  return { x, z, radius: Math.hypot(outermost.x - x, outermost.z - z) + outermost.radius }
}

const nest = (member: Collective, count: number, level: number): Collective =>
  defineCollective({
    name: `level ${level}`,
    member,
    count,
    traits: (_, { first, size }) => sphereOf(first / WOLVES, size / WOLVES),
    advance({ x, z, radius }, _, pose) {
      pose.x = x
      pose.z = z
      pose.radius = radius
    },
  })

function roaming(root: Collective): Contender<number[]> {
  const view = createView({ x: 7000, y: 2, z: 4900 })
  const game = createSimulation({ views: [view], population: { root, seed: 1, budget: 500 } })
  return {
    run() {
      view.z -= 10 * DT
      game.step(DT)
    },
    answer: () => game.population.observers[0].live().sort((a, b) => a - b),
  }
}

const wide = defineJob<number[]>({
  name: 'fold.wide',
  peer: 'the same packs nested by tens',
  target: 0.5,
  runsPerRound: 600,
  ours: () => roaming(defineCollective({ name: 'wild', member: Pack, count: PACKS })),
  theirs: () => roaming([10, 10, 10, 10, 5].reduce(nest, Pack as Collective)),
  compare(ours, theirs) {
    deepStrictEqual(ours, theirs)
    ok(ours.length > 0)
    return { live: ours.length }
  },
})

/** A run is as many steps as make 500 observers' turns. */
export function observing(count: number): Contender<number> {
  const Herd = defineCollective({ name: 'herd', member: Wolf, count: WOLVES })
  const root = lattice(Herd, { count: 1_000_000, spacing: 50 })
  const game = createSimulation({ population: { root, seed: 1, budget: 60 * count, unfold: { perStep: 2 * count } } })
  const places = Array.from({ length: count }, (_, i) => ({ x: (i % 25) * 1501 - 20_000, y: 0, z: i * 60.1 - 20_000 }))
  for (const position of places) game.population.observe({ position, range: 60, budget: 60 })
  return {
    run() {
      for (let turns = 0; turns < 500; turns += count) {
        for (const place of places) place.z += 3 * DT
        game.step(DT)
      }
    },
    answer: () => game.population.census().live / count,
  }
}

const observers = defineJob<number>({
  name: 'fold.observers',
  peer: 'itself',
  target: 0.8,
  runsPerRound: 20,
  warmUps: 5,
  ours: () => observing(500),
  theirs: () => observing(50),
  compare(many, few) {
    ok(Math.abs(many / few - 1) < 0.1, `Each observer has ${many} leaves among 500, and ${few} among 50.`)
    return { leavesEach: Math.round(many) }
  },
})

const CHURNED = 10_000
const KEPT = [
  Health,
  defineComponent('Hunger', { level: field.f32() }),
  defineComponent('Purse', { coins: field.u32() }),
  defineComponent('Mood', { anger: field.u8(), fear: field.u8() }),
] as const
const woundsOf = (leaf: number): number => 1 + (leaf % 50)

const churn = defineJob<number>({
  name: 'fold.churn',
  peer: 'adding and removing the same bitecs entities',
  target: 0.6,
  runsPerRound: 2,
  ours() {
    const Person = defineLeaf({ name: 'person', radius: 1, kept: KEPT })
    const wound = defineEffect(Person, 'wound', (person, amount) => {
      person.Health.points -= amount
    })
    const root = lattice(Person, { count: CHURNED, spacing: 2 })
    const unfold = { when: nearerThan(1000), dwell: 0, ease: 0, lag: 0, perStep: CHURNED }
    const view = createView({ z: 5000 })
    const game = createSimulation({
      views: [view],
      population: { root, seed: 1, budget: CHURNED, unfold, effects: [wound] },
    })
    for (let leaf = 0; leaf < CHURNED; leaf++) game.population.send(leaf, wound, woundsOf(leaf))
    game.step(DT)
    const { points } = columnsOf(game.world, Health)
    let sum = 0
    game.population.onUnfold((entity) => {
      sum += points[entity]
    })
    return {
      run() {
        for (view.z = 0; view.z <= 5000; view.z += 5000) game.step(DT)
        view.z = 5000
      },
      answer: () => (game.population.census().live === 0 ? sum : Number.NaN),
    }
  },
  theirs() {
    const world = createWorld()
    const columns = (count: number) => ({
      fields: Array.from({ length: count }, () => new Float64Array(CHURNED + 1)),
    })
    // Position, Velocity, Orientation, Clock, LogicLevel and Deviation, as a live leaf has, and then the four.
    const components = [3, 3, 4, 1, 1, 6, 1, 1, 1, 2].map(columns)
    const live = [components[0], ...components.slice(6)].flatMap(({ fields }) => fields)
    const stored = live.map(() => Float64Array.from({ length: CHURNED }, (_, leaf) => 100 - woundsOf(leaf)))
    const entities = new Uint32Array(CHURNED)
    let sum = 0
    return {
      run() {
        for (let leaf = 0; leaf < CHURNED; leaf++) {
          const entity = addEntity(world)
          for (const component of components) addComponent(world, entity, component)
          for (let i = 0; i < live.length; i++) live[i][entity] = stored[i][leaf]
          entities[leaf] = entity
          sum += live[3][entity]
        }
        for (let leaf = 0; leaf < CHURNED; leaf++) {
          for (let i = 0; i < live.length; i++) stored[i][leaf] = live[i][entities[leaf]]
          removeEntity(world, entities[leaf])
        }
      },
      answer: () => sum,
    }
  },
})

const LISTED = 3000
const roundOf = (walker: number) => ({ x: (walker % 60) * 5, z: Math.floor(walker / 60) * 5, phase: walker })

function walk({ x, z, phase }: ReturnType<typeof roundOf>, time: number, pose: Pose): void {
  const angle = phase + time / 4
  pose.x = x + 4 * cos(angle)
  pose.z = z + 4 * sin(angle)
  pose.qy = sin(-angle / 2)
  pose.qw = cos(-angle / 2)
}

const list = defineJob<number[]>({
  name: 'fold.list',
  peer: 'a plain loop over the same path',
  target: 0.5,
  runsPerRound: 200,
  ours() {
    const Walker = defineLeaf({
      name: 'walker',
      radius: 1,
      kept: Health,
      traits: ({ slot }) => roundOf(slot),
      path: walk,
      topSpeed: 1,
    })
    const wound = defineEffect(Walker, 'wound', (walker, amount) => {
      walker.points -= amount
    })
    const root = defineCollective({ name: 'town', member: Walker, count: LISTED })
    const game = createSimulation({
      population: { root, seed: 1, budget: 0, effects: [wound] },
      tables: { shown: { components: [Position, Orientation, Listed, Health], capacity: LISTED } },
    })
    for (let leaf = 0; leaf < LISTED; leaf++) game.population.send(leaf, wound, woundsOf(leaf))
    game.step(DT)
    const view = createView({ x: 150, z: 800 })
    const { shown } = game.tables
    let time = 0
    return {
      run() {
        time += DT
        game.population.list(view, time, shown)
      },
      answer: () =>
        [columnsOf(shown, Position).x, columnsOf(shown, Health).points].map((column) =>
          Math.round(sumOf(column.subarray(0, shown.count))),
        ),
    }
  },
  theirs() {
    const rounds = Array.from({ length: LISTED }, (_, walker) => roundOf(walker))
    const health = Uint8Array.from(rounds, (_, walker) => 100 - woundsOf(walker))
    const [x, y, z] = [0, 1, 2].map(() => new Float64Array(LISTED))
    const [qx, qy, qz, qw] = [0, 1, 2, 3].map(() => new Float32Array(LISTED))
    const points = new Uint8Array(LISTED)
    const pose = { x: 0.5, y: 0, z: 0.5, qx: 0, qy: 0.5, qz: 0, qw: 0.5, radius: 0 }
    let time = 0
    return {
      run() {
        time += DT
        for (let i = 0; i < LISTED; i++) {
          walk(rounds[i], time, pose)
          x[i] = pose.x
          y[i] = pose.y
          z[i] = pose.z
          qx[i] = pose.qx
          qy[i] = pose.qy
          qz[i] = pose.qz
          qw[i] = pose.qw
          points[i] = health[i]
        }
      },
      answer: () => [x, points].map((column) => Math.round(sumOf(column))),
    }
  },
})

export const foldJobs = [wide, observers, churn, list]
