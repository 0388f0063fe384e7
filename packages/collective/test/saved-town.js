// A game with one of everything that a save holds. Its options stand for the game's later versions.
import { createView } from '@farfield/base'
import {
  createPopulation,
  createSaves,
  defineCollective,
  defineEffect,
  defineLeaf,
  savedFields,
} from '@farfield/collective'
import { defineLadder } from '@farfield/lod'
import { createAttentionAxis } from '@farfield/lod/attention'
import { createExpertise } from '@farfield/lod/expertise'
import { lodPlugin } from '@farfield/lod/plugin'
import { createTimeSinceSeenAxis } from '@farfield/lod/time-since-seen'
import { exact, listOf, within } from '@farfield/memento'
import { addPlugin, addRatedSystem, createScheduler, step } from '@farfield/scheduler'
import {
  addRow,
  Clock,
  columnsOf,
  createTable,
  createWorld,
  defineComponent,
  despawn,
  dispose,
  field,
  queryOf,
  spawn,
} from '@farfield/soa'
import { worldPlugin } from '@farfield/soa/plugin'
import fc from 'fast-check'

/** A car's kept fields, each with its fidelity. */
export const CAR = {
  health: [field.u8(9), exact(0, 9)],
  mud: [field.f32(), within(0.5, 0, 100)],
  paint: [field.enum(['red', 'green', 'blue']), exact(0, 2)],
  tows: [field.reference(), 'address'],
}
export const SIGN = {
  words: field.string(),
  colour: field.enum(['red', 'green']),
  at: field.vec2(field.f32()),
  target: field.reference(),
}

const column = (fields, i) => Object.fromEntries(Object.entries(fields).map(([name, pair]) => [name, pair[i]]))

function defineKinds({
  car = CAR,
  body = 'Body',
  cars = 4,
  seats = 2,
  coast = 2,
  refill = { every: 3 },
  look = (draw) => draw('look').integer(0, 3),
  lookIsKept = false,
  paintOf = () => 0,
  conserve = ['health'],
}) {
  const Mind = defineComponent('Mind', { fear: field.u8(), ...(lookIsKept ? { look: field.u8() } : {}) })
  const Person = defineLeaf({
    name: 'person',
    radius: 1,
    kept: Mind,
    memento: { fear: exact(0, 9), ...(lookIsKept ? { look: exact(0, 255) } : {}) },
    forget: { after: 4 },
  })
  const mindOf = (draw) => (lookIsKept ? { look: look(draw) } : {})
  const Wheels = defineComponent('Wheels', { turned: field.f64() })
  const Car = defineLeaf({
    name: 'car',
    radius: 1,
    coast,
    kept: defineComponent(body, column(car, 0)),
    memento: column(car, 1),
    lists: { dents: listOf(exact(0, 99), 4) },
    conserve,
    parts: { kind: Person, count: seats, generate: mindOf },
    transient: [Wheels],
  })
  const Coins = defineLeaf({
    name: 'coins',
    radius: 1,
    kept: defineComponent('Purse', { count: field.u8(1) }),
    memento: { count: exact(1, 200) },
    stack: 'count',
  })
  const rowOf = (name, member, count, z, keptOf, more) =>
    defineCollective({
      name,
      member,
      count,
      traits: (_, { at, slot }) => ({ x: at[0] * 400 + slot * 200 }),
      advance: ({ x }, _, pose) => Object.assign(pose, { x, z, radius: 20 }),
      generate: (draw, slot) => ({ offset: { x: slot * 2, y: 0, z: 0 }, kept: keptOf(draw) }),
      ...more,
    })
  const Lane = rowOf('lane', Car, cars, 0, (draw) => ({ paint: paintOf(draw) }))
  const Street = defineCollective({
    name: 'street',
    member: Lane,
    count: 2,
    traits: (_, { at }) => ({ x: at[0] * 400 + 100 }),
    advance: ({ x }, _, pose) => Object.assign(pose, { x, radius: 120 }),
  })
  return {
    Person,
    Car,
    Coins,
    Lane,
    Street,
    Wheels,
    Crowd: rowOf('crowd', Person, 3, 10, mindOf, refill && { refill }),
  }
}

/** Lanes are 200 m apart along X, and the one that the view faces is live. */
export function createTown(options = {}) {
  const {
    seed = 1,
    capacity = 40,
    hertz = 10,
    sign = SIGN,
    signName = 'Sign',
    streets = [0, -1],
    sections = (all) => all,
    migrations,
    maxBytes,
  } = options
  const kinds = defineKinds(options)
  const { Person, Car, Coins, Lane, Street, Crowd, Wheels } = kinds
  const effects = {
    hit: defineEffect(Car, 'hit', (kept, amount) => {
      kept.health = Math.min(Math.max(kept.health - Math.round(amount), 0), 9)
      return kept.health === 0 ? 'dead' : undefined
    }),
    dent: defineEffect(
      Car,
      'dent',
      (kept, amount) =>
        void Object.assign(kept, { dents: [...kept.dents, Math.abs(Math.round(amount)) % 100].slice(-4) }),
    ),
    scare: defineEffect(Person, 'scare', (kept) => void Object.assign(kept, { fear: (kept.fear + 1) % 3 })),
    write: defineEffect(Car, 'write', (kept) => void Object.assign(kept, written)),
  }
  let written = {}
  const Sign = defineComponent(signName, sign)
  const world = createWorld({ capacity })
  const signs = createTable([Sign], { capacity: options.rows ?? 50 })
  const scheduler = createScheduler({ hertz, maxCatchUp: 100 })
  const view = createView({ z: 40, far: 150 })
  const attention = createAttentionAxis({ capacity: capacity + 1 })
  const unseen = createTimeSinceSeenAxis({ capacity: capacity + 1 })
  const skill = createExpertise({ hits: { sum: 'hit', halfLife: 5 } })
  const player = { score: 0, name: 'Ann', best: [1] }
  const catchUp = (entity) => driving.catchUp(entity)
  const lod = lodPlugin(world, {
    views: [view],
    ladder: defineLadder({ axis: 'attention', finer: 'above', thresholds: [0.5], dwell: 0.3 }),
    axes: { attention },
    catchUp,
  })
  const population = createPopulation(world, {
    name: 'town',
    kinds: [Street, Crowd, Coins],
    seed,
    views: [view],
    budget: 8,
    unfold: { enter: 16, exit: 14, dwell: 0.5, ease: 0.5, perStep: 3 },
    effects: Object.values(effects),
    catchUp,
  })
  for (const plugin of [worldPlugin(world), lod, population]) addPlugin(scheduler, plugin)
  const { turned } = columnsOf(world, Wheels)
  const cars = queryOf(world, [Wheels])
  function drive({ ids, elapsed, count }) {
    for (let i = 0; i < count; i++) {
      if (cars.has(ids[i])) turned[ids[i]] += elapsed[i]
      population.place(ids[i])
    }
  }
  const driving = addRatedSystem(scheduler, drive, {
    hertz: [10, 3],
    buckets: lod.levels,
    clocks: columnsOf(world, Clock).time,
  })
  for (const x of streets) population.addRoot(Street, [x])
  population.addRoot(Crowd, [0])
  const saves = createSaves({
    world,
    scheduler,
    components: [Sign],
    sections: sections({ signs, attention, unseen, skill, player: savedFields(player), view: savedFields(view) }),
    migrations,
    maxBytes,
  })
  return {
    ...saves,
    ...kinds,
    ...{ world, scheduler, view, population, effects, Sign, signs, attention, unseen, skill, player, lod },
    ref: population.referenceTo,
    look: (address) => population.inspect(population.referenceTo(address)),
    play: (seconds) => step(scheduler, seconds),
    /** Sets some of a car's kept values, which takes a step. */
    write(address, values) {
      written = values
      population.send(population.referenceTo(address), effects.write)
      step(scheduler, 1 / hertz)
      written = {}
    },
    lane: (x) => {
      let found
      population.visit(Lane, { x, y: 0, z: 0 }, 1, scheduler.time.now, (lane) => {
        found = lane
      })
      return found
    },
    dispose: () => [world, signs].forEach(dispose),
  }
}

/** By address, since references differ from one run to another. */
export function listLeaves({ population }) {
  const all = [...population.references()]
  const leaves = all.flatMap((leaf) => [leaf, ...population.carriedBy(leaf)])
  return [...new Set(leaves)]
    .map((leaf) => [population.textOf(leaf), population.inspect(leaf)])
    .filter(([, leaf]) => leaf)
    .sort(([a], [b]) => (a < b ? -1 : 1))
}

const at = (x, z = 0) => ({ position: { x, y: 0, z } })
const ACTS = {
  play: (town, _, n) => town.play(0.07 + n * 0.23),
  walk: (town, _, n) => Object.assign(town.view, { x: [0, 200, -400, 0, 5000][n % 5] }),
  hit: ({ population, effects, skill, scheduler }, leaf, n) => {
    population.send(leaf.reference, effects.hit, n % 2 ? 9 : n - 4)
    skill.record('hit', scheduler.time.now)
  },
  dent: ({ population, effects }, leaf, n) =>
    population.send(leaf.reference, leaf.kind.name === 'car' ? effects.dent : effects.scare, n),
  tow: (town, leaf, n, other) =>
    town.write(town.population.textOf(leaf.reference), { tows: other.reference, paint: n % 3, mud: n * 1.7 }),
  touch: ({ population }, leaf) => population.touch(leaf.reference),
  pin: ({ population }, leaf) => population.pin(leaf.reference),
  split: ({ population }, leaf, n) =>
    population.split(leaf.reference, { ...at(n * 20), velocity: { x: n % 3, y: 0, z: 0 } }),
  board: ({ population }, leaf, _, car) =>
    leaf.kind.name !== 'car' && car.kind.name === 'car' && population.join(leaf.reference, car.reference),
  follow: (town, leaf) => {
    town.population.split(leaf.reference, at(201))
    if (town.lane(200)) town.population.join(leaf.reference, town.lane(200))
  },
  drop: ({ population, Coins }, _, n) => population.take(population.create(Coins, at(n), { count: 5 + n }), 2),
  retire: ({ population }, leaf) => population.retire(leaf.reference),
  stream: ({ population, Street }, _, n) => {
    population.addRoot(Street, [population.census().initial + 9], 7)
    if (n % 2) population.removeRoot(Street, [population.census().initial + 2])
  },
  notice: ({ attention, unseen, scheduler, player }, { entity }, n) => {
    attention.raise(entity, 'hit', scheduler.time.now)
    unseen.touch(entity, scheduler.time.now)
    player.score += n
  },
  post: ({ world, signs, Sign }, leaf, n) => {
    const sign = Sign.with({ words: `sign ${n}`, at: [n, -0], target: leaf.reference })
    const posted = queryOf(world, [Sign]).ids()
    if (posted.length > 1) despawn(world, posted[n % posted.length])
    else spawn(world, sign)
    addRow(signs, sign)
  },
}

export const acts = fc.array(
  fc.noBias(
    fc.tuple(
      fc.constantFrom('play', 'play', 'play', 'walk', ...Object.keys(ACTS)),
      fc.nat(999),
      fc.nat(9),
      fc.nat(999),
    ),
  ),
  { maxLength: 25, size: 'max' },
)

export function act(town, script) {
  for (const [name, first, n, second] of script) {
    const leaves = listLeaves(town)
    ACTS[name](town, leaves[first % leaves.length][1], n, leaves[second % leaves.length][1])
  }
}

/** Plays the story that the version 1 fixture was saved from. */
export function tellStory(town) {
  const { population, effects, ref, Sign, Coins, Street } = town
  town.play(1)
  town.write('street(0)/0/0', { health: 5, mud: 31, paint: 2, tows: ref('street(-1)/1/3'), dents: [7, 8] })
  town.write('street(-1)/1/3', { health: 4, mud: 62, paint: 1, tows: ref('street(0)/0/0'), dents: [9] })
  population.send(ref('street(0)/1/1'), effects.hit, 9)
  for (let slot = 0; slot < 4; slot++) population.send(ref(`street(-1)/0/${slot}`), effects.hit, 9)
  population.send(ref('street(0)/1/0/1'), effects.scare)
  population.send(ref('crowd(0)/0'), effects.scare)
  population.retire(ref('street(0)/0/3'))
  population.split(ref('street(-1)/1/0'), { ...at(900), velocity: { x: 2, y: 0, z: 0 } })
  population.split(ref('street(-1)/1/1'), at(203))
  population.join(ref('street(-1)/1/1'), town.lane(200))
  population.join(population.take(population.create(Coins, at(700), { count: 30 }), 12), ref('street(0)/1/2'))
  population.pin(ref('street(0)/1/3'))
  population.addRoot(Street, [2.5], 5)
  const sign = Sign.with({ words: 'Café', colour: 'green', at: [1.5, -0], target: ref('coins()/0') })
  addRow(town.signs, sign)
  const gone = spawn(town.world)
  spawn(town.world, sign)
  town.play(2.15)
  despawn(town.world, gone)
  population.addRoot(town.Crowd, [3])
  population.touch(ref('crowd(3)/0@1'))
  const { entity } = town.look('street(0)/0/0')
  town.attention.raise(entity, 'hit', 3)
  town.unseen.see([entity], 1, 2)
  town.skill.record('hit', 3, 8)
  Object.assign(town.player, { score: 70, name: 'Bo', best: [3, Infinity] })
  population.send(ref('street(0)/1/2'), effects.hit, 2)
  return town
}
