// A small living world with a switch for each mistake: villages that farm and breed, and carts that go between them.
import { createView } from '@farfield/base'
import { defineEffect, defineLeaf, lattice, nearerThan } from '@farfield/collective'
import {
  createLiving,
  defineArrival,
  defineEncounter,
  defineParty,
  defineRule,
  defineSettlement,
} from '@farfield/living'
import { createSimulation } from '@farfield/simulation'
import { defineComponent, field } from '@farfield/soa'
import { pointView } from '@farfield/testing'
import fc from 'fast-check'

const RANGE = 12
const SPEED = 25
const Face = defineComponent('Face', { look: field.u32(), coins: field.u8() })
const Stores = defineComponent('Stores', { grain: field.u32() })
const Person = defineLeaf({
  name: 'person',
  radius: 1,
  kept: Face,
  conserve: ['coins'],
  speed: 20,
  generate: (draw) => [Face.with({ look: draw('look').integer(0, 1e9), coins: draw('coins').integer(1, 9) })],
})
const goods = { member: Person, kept: Stores, conserve: ['grain'] }
const Village = defineSettlement({
  name: 'village',
  count: 12,
  members: () => 5,
  state: () => ({ grain: 50 }),
  ...goods,
})
const Cart = defineParty({ name: 'cart', count: 6, ...goods })
const rob = defineEffect(Person, 'rob', (person) => (person.coins-- < 5 ? 'dead' : undefined))

const gapOf = (a, b) => Math.hypot(a.x - b.x, a.z - b.z)

function rulesFor(bug, { greetings, deliveries }) {
  const destinationOf = (group, draw) => group.open(draw('road').pick(group.near(Village, 200)), Village).position
  const greet = (time, group, other) => void greetings.push({ time, group, other })
  const lastPlaces = new Map()
  return [
    defineRule(Village, { name: 'live', every: 1 }, (village, _, draw) => {
      village.kept.grain += bug === 'farms harder when watched' && village.live > 0 ? 2 : 1
      village.kill(draw('deaths').binomial(village.living, bug === 'has no deaths' ? 0 : 0.15))
      village.bear(Math.min(draw('births').binomial(5, 0.2), Math.max(6 - village.living, 0)))
      if (bug === 'raises a scarecrow when watched' && village.live > 0) village.found(Cart, { x: 900, y: 0, z: 0 })
      if (bug === 'has no deaths' && village.time > 3) return
      if (draw('trade').between(0, 1) > 0.3 || village.living < 3) return
      const cart = village.found(Cart)
      village.transfer(cart, 2)
      village.give(cart, 'grain', 5)
      cart.travel([destinationOf(village, draw)], { speed: SPEED })
    }),
    defineRule(Cart, { name: 'waver', every: 0.7 }, (cart, _, draw) => {
      if (cart.destination && draw('waver').between(0, 1) < 0.3)
        cart.travel([destinationOf(cart, draw)], { speed: SPEED })
      if (
        bug === 'delivers when near, and again on arriving' &&
        cart.destination &&
        gapOf(cart.position, cart.destination) < 10
      )
        deliveries.push({ time: cart.time, group: cart.reference })
      if (bug !== 'samples for meetings') return
      const before = lastPlaces.get(cart.reference) ?? []
      const near = cart.near(Cart, RANGE).filter((other) => other > cart.reference)
      for (const other of near) if (!before.includes(other)) greet(cart.time, cart.reference, other)
      lastPlaces.set(cart.reference, near)
    }),
    defineArrival(Cart, (cart) => {
      const village = cart.open(cart.near(Village, 1)[0], Village)
      deliveries.push({ time: cart.time, group: cart.reference })
      cart.give(village, 'grain', cart.kept.grain)
      cart.transfer(village, Math.min(cart.living, Math.max(8 - village.living, 0)))
      cart.kill(cart.living)
      cart.disband()
    }),
    defineEncounter(Cart, Village, {
      name: 'toll',
      within: 8,
      meet: (cart, village) => void cart.give(village, 'grain', 1),
    }),
    defineEncounter(Cart, Cart, {
      name: 'pass',
      within: RANGE,
      meet(a, b) {
        if (bug === 'greets only when watched' && a.live === 0) return
        if (bug === 'greets from both sides') greet(a.time, b.reference, a.reference)
        if (bug !== 'samples for meetings' && bug !== 'keeps the meetings of an old plan')
          greet(a.time, a.reference, b.reference)
      },
    }),
  ]
}

/** Foresees meetings from the routes that carts set out on, and never looks again. */
function foresee({ addSystem }, living, greetings) {
  const plans = new Map()
  living.onEvent(({ type, group, stops }) => {
    if (type === 'route' && !plans.has(group)) plans.set(group, stops)
  })
  function placeAt([from, to], time) {
    const share = (time - from.time) / (to.time - from.time)
    return share <= 1 && { x: from.x + (to.x - from.x) * share, z: from.z + (to.z - from.z) * share }
  }
  living.onEvent((event) => event.type === 'meeting' && event.encounter === 'pass' && greetings.push(event))
  addSystem(function greet({ now }) {
    for (const [group, plan] of plans) {
      for (const [other, theirs] of plans) {
        const [a, b] = [placeAt(plan, now), placeAt(theirs, now)]
        const isNew = !greetings.some((each) => each.group === group && each.other === other)
        if (group < other && isNew && a && b && gapOf(a, b) < RANGE / 2) greetings.push({ time: now, group, other })
      }
    }
  })
}

/** Faults of the living world itself, which a game can only imitate. */
function distort(bug, living) {
  const { population } = living
  const filtered = (tell) => ({ onEvent: (listener) => living.onEvent((event) => tell(event, listener)) })
  const [first, second] = population.group('shire()/0').members()
  return {
    'tells of an arrival twice': filtered((event, tell) => {
      tell(event)
      if (event.type === 'arrival') tell(event)
    }),
    'tells of no parting': filtered((event, tell) => event.type === 'parting' || tell(event)),
    'tells of meetings at the end of the step': filtered((event, tell) =>
      tell(event.type === 'meeting' ? { ...event, time: Math.ceil(event.time * 10) / 10 } : event),
    ),
    'tells of routes that it does not take': filtered((event, tell) =>
      tell(event.stops ? { ...event, stops: event.stops.map((stop, y) => ({ ...stop, y })) } : event),
    ),
    'copies a member': {
      birthOf: (member) => (living.birthOf(member) === member ? member : population.referenceTo('shire()/3/4')),
    },
    'gives a newborn the name of the dead': {
      birthOf(member) {
        const isLate = /shire\(\)\/0\/\d+@|shire\(\)\/0\/1\d/.test(population.textOf(living.birthOf(member)))
        const isEldest = population.group('shire()/0').members().at(-1) === member
        return isLate && isEldest && living.find(first) === null ? first : living.birthOf(member)
      },
    },
    'makes someone else of one who moves': { birthOf: (member) => member, find: (birth) => birth },
    'loses track of one who moves': { find: () => second },
  }[bug]
}

export const shireWith =
  (bug) =>
  ({ seed, budget = 12, kernels, hertz = 10 }) => {
    const view = createView()
    const simulation = createSimulation({
      hertz,
      kernels,
      maxCatchUp: 1,
      capacity: 100,
      views: [view],
      population: {
        root: lattice(Village, { name: 'shire', count: 4, spacing: 50 }),
        kinds: [Cart],
        effects: [rob],
        seed,
        budget,
        unfold: { when: nearerThan(25), dwell: 0.3, ease: 0.2 },
      },
    })
    const { population, scheduler } = simulation
    const reports = { greetings: [], deliveries: [] }
    const living = createLiving(population, { rules: rulesFor(bug, reports) })
    simulation.addPlugin(living)
    const villageAt = (number) => population.group(`shire()/${number}`)
    if (bug === 'keeps the meetings of an old plan') foresee(simulation, living, reports.greetings)
    if (bug === 'remembers whom it has shown')
      population.onUnfold((entity) => population.touch(population.referenceTo(entity)))
    if (bug === 'sends carts out by the count of steps')
      simulation.addSystem(({ steps }) => steps % 9 || living.found(Cart, { x: 900, y: 0, z: 0 }), { name: bug })
    if (bug === 'grows grain outside the ledger')
      simulation.addSystem(() => living.rollsOf(Village)[0].kept.grain[0]++, { name: bug })
    return {
      ...simulation,
      ...reports,
      living: { ...living, ...distort(bug, living) },
      step(dt, { camera, command }) {
        pointView(view, camera)
        const [victim] = command ? villageAt(command.village).members().slice(-1) : []
        if (victim !== undefined) population.send(victim, rob)
        if (command?.sends) {
          const { pose } = villageAt(command.village)
          living.found(Cart, { x: scheduler.time.now, y: 0, z: 0 }, (cart) => cart.travel([pose], { speed: SPEED }))
        }
        simulation.step(dt)
      },
    }
  }

const Hundred = lattice(Village, {
  name: 'hundred',
  count: 2,
  spacing: 40,
  centre: ([x, z]) => ({ x: 100 * x + 50, y: 0, z: 100 * z + 50 }),
})

/** Lazy villages, of which only those in the camera's chunk are in memory. */
export const endlessWith =
  (bug) =>
  ({ seed, budget }) => {
    const view = createView()
    const simulation = createSimulation({
      hertz: 5,
      maxCatchUp: 1,
      capacity: 100,
      views: [view],
      population: { chunks: { size: 100, roots: [Hundred] }, seed, budget, unfold: { when: nearerThan(60) } },
    })
    const { population } = simulation
    const breed = defineRule(Village, { name: 'breed', every: 1, local: true }, (village, _, draw) => {
      village.kept.grain++
      village.kill(draw('deaths').binomial(village.living, 0.2))
      village.bear(draw('births').binomial(village.room, 0.2))
    })
    const living = createLiving(population, { rules: [breed] })
    simulation.addPlugin(living)
    const pages = new Map()
    let loaded = null

    function step(dt, { camera }) {
      const chunk = [camera.x, camera.z].map((metres) => Math.floor(metres / 100))
      if (String(chunk) !== String(loaded)) {
        if (loaded) population.unloadChunk(loaded, (page) => pages.set(String(loaded), page))
        population.loadChunk(chunk, pages.get(String(chunk)))
        loaded = chunk
      }
      const { reference, live } = population.group(`hundred(${chunk})/0`)
      if (bug === 'culls what it shows' && live > 0) living.change(reference, Village, (village) => village.kill(1))
      pointView(view, camera)
      simulation.step(dt)
    }
    return { ...simulation, step }
  }

export const play = {
  settings: { budget: 12 },
  camera: { reach: 80 },
  commands: fc.record({ village: fc.nat(3), sends: fc.boolean() }),
  input: (moment) => moment,
  frameTimes: fc.constantFrom([0.1], [0.05, 0.3]),
  frames: 15,
  otherHertz: 3,
  expiry: 15,
  reported: [
    { name: 'greeting', kinds: ['cart', 'cart'], within: RANGE, list: (game) => game.greetings },
    { name: 'delivery', kinds: ['cart'], list: (game) => game.deliveries },
  ],
}
