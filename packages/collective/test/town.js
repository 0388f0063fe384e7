// A game with one of everything. Each district has ambient cars with occupants, residents, a crowd and a yard of goods.
import { createView, setRotation } from '@farfield/base'
import {
  createPopulation,
  createSaves,
  Deviation,
  defineCollective,
  defineEffect,
  defineLeaf,
  savedFields,
} from '@farfield/collective'
import { defineLadder } from '@farfield/lod'
import { lodPlugin } from '@farfield/lod/plugin'
import { exact, listOf, within } from '@farfield/memento'
import { addPlugin, addRatedSystem, createScheduler, step } from '@farfield/scheduler'
import { Clock, columnsOf, createWorld, defineComponent, dispose, field } from '@farfield/soa'

export const DISTRICTS = [0, 1]
export const BLOCK = 150

export const Person = defineLeaf({
  name: 'person',
  radius: 0.5,
  stray: 2,
  pastStray: 'split',
  coast: 2,
  kept: defineComponent('Life', { health: field.u8(3), cash: field.u32(), friend: field.reference() }),
  memento: { health: exact(0, 3), cash: exact(0, 1e6), friend: 'address' },
  lists: { skills: listOf(exact(0, 9), 3) },
  conserve: ['cash'],
})

export const Car = defineLeaf({
  name: 'car',
  radius: 2,
  stray: 1,
  coast: 1,
  kept: defineComponent('Chassis', { health: field.u8(3), plate: field.u32() }),
  memento: { health: exact(0, 3), plate: exact(0, 0xffffffff) },
  forget: { after: 4 },
  parts: {
    kind: Person,
    count: 2,
    generate: (draw, seat) => (seat === 0 || draw('taken').chance(0.5) ? { cash: draw('cash').integer(0, 99) } : null),
  },
})

export const Goods = defineLeaf({
  name: 'goods',
  radius: 0.4,
  kept: defineComponent('Pile', { count: field.u8(1), sort: field.u8(), wear: field.f32() }),
  memento: { count: exact(1, 20), sort: exact(0, 1), wear: within(0.5, 0, 9) },
  stack: 'count',
  forget: { after: 2 },
})

/** Leaves in a ring that turns, around a centre that sways. */
const ringOf = (name, member, { count, z, keptOf, refill }) =>
  defineCollective({
    name,
    member,
    count,
    refill,
    traits: (_, { first, at }) => ({ x: at[0] * BLOCK + (first / count) * 12 }),
    advance({ x }, time, pose) {
      Object.assign(pose, { x: x + 2 * Math.sin(time / 2), z, radius: 10 })
      setRotation(pose, time / 10, 0)
    },
    generate: (draw) => ({ offset: draw('offset').inDisc(9), kept: keptOf(draw) }),
  })

const pairOf = (name, member, z) =>
  defineCollective({
    name,
    member,
    count: 2,
    traits: (_, { first, size, at }) => ({ x: at[0] * BLOCK + (first / 2) * 12, radius: size * 6 + 2 }),
    advance: ({ x, radius }, _, pose) => Object.assign(pose, { x, z, radius }),
  })

const someone = (draw) => ({ cash: draw('cash').integer(0, 99), skills: [draw('skill').integer(0, 9)] })
const someCar = (draw) => ({ plate: draw('plate').integer(0, 0xffffffff) })
const somePile = (draw) => ({
  count: draw('count').integer(1, 20),
  sort: draw('sort').integer(0, 1),
  wear: draw('wear').between(2.6, 3.4),
})

export const Lane = ringOf('lane', Car, { count: 2, z: 10, keptOf: someCar, refill: { every: 3 } })
export const Family = ringOf('family', Person, { count: 2, z: 0, keptOf: someone })
export const Crowd = ringOf('crowd', Person, { count: 3, z: -5, keptOf: someone, refill: { every: 2, unseenFor: 0.5 } })
export const Yard = ringOf('yard', Goods, { count: 3, z: 5, keptOf: somePile })
export const Street = pairOf('street', Lane, 10)
export const Estate = pairOf('estate', pairOf('house', Family, 0), 0)
export const ROOTS = [Street, Estate, Crowd, Yard]
export const KINDS = [Person, Car, Goods]

function harm(kept, amount) {
  kept.health = Math.max(0, Math.min(3, kept.health - amount))
  return kept.health === 0 ? 'dead' : undefined
}

export const EFFECTS = {
  wound: defineEffect(Person, 'wound', harm),
  dent: defineEffect(Car, 'dent', harm),
  pay: defineEffect(
    Person,
    'pay',
    (life, amount) => void Object.assign(life, { cash: Math.max(0, life.cash + amount) }),
  ),
  teach: defineEffect(
    Person,
    'teach',
    ({ skills }, amount) => void (amount < 0 ? skills.pop() : skills.splice(2, 1, amount)),
  ),
}

/** A person is 12 pixels across at 52 m, and a car at 208 m. The view starts far off, facing away. */
export function createTown({ seed = 1, budget = 14, hertz = [10, 3], bailsOut = true, unfold, ...options } = {}) {
  const world = createWorld({ capacity: 200 })
  const scheduler = createScheduler({ hertz: 10, maxCatchUp: 100 })
  const view = createView({ z: -3000 })
  const deviation = columnsOf(world, Deviation)
  const catchUp = (entity) => walking.catchUp(entity)
  const lod = lodPlugin(world, {
    views: [view],
    ladder: defineLadder({ axis: 'distance', finer: 'below', thresholds: [30] }),
    catchUp,
  })
  const population = createPopulation(world, {
    kinds: ROOTS,
    seed,
    views: [view],
    budget,
    unfold: { enter: 12, exit: 10, notice: 3, dwell: 0.5, ease: 0.5, perStep: 6, ...unfold },
    effects: Object.values(EFFECTS),
    catchUp,
    ...options,
  })
  for (const district of DISTRICTS) for (const kind of ROOTS) population.addRoot(kind, [district])
  population.onDeath(({ reference }) => {
    const [first] = population.carriedBy(reference)
    if (bailsOut && first !== undefined) population.split(first)
  }, Car)
  addPlugin(scheduler, lod)
  addPlugin(scheduler, population)

  function walk({ ids, elapsed, count }) {
    for (let i = 0; i < count; i++) {
      deviation.x[ids[i]] += deviation.vx[ids[i]] * elapsed[i]
      population.place(ids[i])
    }
  }
  const walking = addRatedSystem(scheduler, walk, { hertz, buckets: lod.levels, clocks: columnsOf(world, Clock).time })

  /** A bit for each root. */
  const roots = { removed: 0 }

  return {
    ...createSaves({ world, scheduler, sections: { view: savedFields(view), roots: savedFields(roots) } }),
    roots,
    world,
    scheduler,
    view,
    population,
    /** Returns the census. */
    play(seconds, move) {
      Object.assign(view, move)
      step(scheduler, seconds)
      return population.census()
    },
    dispose: () => dispose(world),
  }
}
