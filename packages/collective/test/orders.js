// Everything that can be done to the town. A wish is some random numbers, and an order is what it means just now.
import { Deviation } from '@farfield/collective'
import { columnsOf, despawn } from '@farfield/soa'
import fc from 'fast-check'
import { BLOCK, DISTRICTS, EFFECTS, Family, Goods, KINDS, Lane, Person, ROOTS, Yard } from './town.js'

const WEIGHTS = {
  send: 6,
  blast: 2,
  split: 3,
  board: 5,
  enlist: 4,
  create: 2,
  retire: 1,
  take: 2,
  merge: 3,
  pin: 2,
  unpin: 3,
  touch: 1,
  befriend: 2,
  shove: 3,
  despawn: 2,
  budget: 1,
  toggle: 1,
  reset: 0.5,
}
const VERBS = Object.entries(WEIGHTS).flatMap(([verb, weight]) => Array(weight * 2).fill(verb))
export const ALL_VERBS = Object.keys(WEIGHTS)

export const wishes = fc.noBias(
  fc.record({ verb: fc.constantFrom(...VERBS), a: fc.nat(9999), b: fc.nat(9999), c: fc.nat(9999) }),
)

export const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z)
const pick = (list, n) => list[n % list.length]

/** Every living leaf that the census counts, with the parts still inside them. */
export function livingOf(population) {
  const references = [...population.references()].flatMap((each) => [each, ...population.carriedBy(each)])
  return [...new Set(references)].flatMap((each) => population.inspect(each) ?? [])
}

function groupsAt({ population, scheduler }, kind, position) {
  const found = []
  population.visit(
    kind,
    position,
    0,
    scheduler.time.now,
    (group) => gap(group.pose, position) < 9.9 && found.push(group),
  )
  return found
}

/** Names leaves by their addresses, so that another town can follow it. Null if there is nothing to do it to. */
export function orderFor(town, { verb, a, b, c }) {
  const { population } = town
  const all = livingOf(population)
  const nameOf = (leaf) => population.textOf(leaf.reference)
  // Half of all orders go to leaves that earlier ones left their mark on, so that they pile up.
  const marked = all.filter(({ status, carrier }) => status !== 'implicit' || carrier !== null)
  const choose = (n, test = () => true) => pick((n % 2 && marked.some(test) ? marked : all).filter(test), n >> 1)
  const on = (leaf, more) => (leaf ? { verb, leaf: nameOf(leaf), ...more } : null)
  const place = { x: pick(DISTRICTS, b) * BLOCK + (c % 37), y: 0, z: (b % 21) - 10 }
  const motion = { position: place, velocity: { x: (c % 5) - 2, y: 0, z: (b % 3) - 1 } }
  const [effect, { kind: target }] = pick(Object.entries(EFFECTS), b)
  const amount = pick([1, -1, 3, 3], c)
  const isGoods = ({ kind }) => kind === Goods
  // A listener may be called while a carrier is ending, and nothing in that can be boarded.
  const canHold = (host, leaf) =>
    host !== null &&
    host.reference !== leaf.reference &&
    (host.carrier === null || canHold(population.inspect(host.carrier), leaf))

  switch (verb) {
    case 'send':
      return on(
        choose(a, ({ kind }) => kind === target),
        { effect, amount },
      )
    case 'blast':
      return { verb, centre: place, radius: a % 14, effect, amount }
    case 'split':
      return on(choose(a), b % 2 ? { motion } : {})
    case 'board': {
      const leaf = choose(a)
      const host = leaf && choose(b, (other) => canHold(other, leaf))
      return host ? on(leaf, { host: nameOf(host) }) : null
    }
    case 'enlist': {
      const leaf = choose(a)
      const kind = pick([Lane, Family, Yard], b)
      // Joining its own collective is going home, which the village's model covers.
      const isOther = ({ reference }) => nameOf(leaf).replace(/\/\d+(@\d+)?$/, '') !== population.textOf(reference)
      const group = leaf && pick(groupsAt(town, kind, leaf.position).filter(isOther), c)
      return group ? on(leaf, { kind, district: group.at[0], first: group.first }) : null
    }
    case 'create':
      return {
        verb,
        kind: pick(KINDS, a),
        motion,
        kept: [{ cash: c, skills: [1, 2] }, { plate: c }, { count: 7, wear: 3 }][a % 3],
      }
    case 'take': {
      const leaf = choose(a, isGoods)
      return on(leaf, { count: 1 + (b % leaf?.kept.count), ...(c % 2 ? { motion } : {}) })
    }
    case 'merge':
      return on(choose(a, isGoods), { into: all.some(isGoods) && nameOf(choose(b, isGoods)) })
    case 'unpin':
      return on(choose(a, ({ reference }) => population.explain(reference).pins > 0))
    case 'befriend':
      return on(
        choose(a, ({ kind, entity }) => kind === Person && entity !== 0),
        { friend: all.length > 0 && nameOf(choose(b)) },
      )
    case 'shove':
    case 'despawn':
      return on(
        choose(a, ({ entity }) => entity !== 0),
        { speed: pick([-3, 1.3, 3], b) },
      )
    case 'budget':
      return { verb, budget: a % 25 }
    case 'toggle':
      return { verb, kind: pick(ROOTS, a), district: pick(DISTRICTS, b) }
    case 'reset':
      return { verb }
    default:
      return on(choose(a))
  }
}

/** Returns what the population returned. */
export function obey(town, order) {
  const { population, world } = town
  const { verb, kind, district, motion, amount } = order
  const leaf = order.leaf && population.referenceTo(order.leaf)
  const entity = () => population.explain(leaf).entity
  const acts = {
    send: () => population.send(leaf, EFFECTS[order.effect], amount),
    blast: () => population.sendWithin(order.centre, order.radius, EFFECTS[order.effect], amount),
    split: () => population.split(leaf, motion),
    board: () => population.join(leaf, population.referenceTo(order.host)),
    enlist() {
      const groups = groupsAt(town, kind, population.inspect(leaf).position)
      population.join(
        leaf,
        groups.find(({ at, first }) => at[0] === district && first === order.first),
      )
    },
    create: () => population.create(kind, motion, order.kept),
    take: () => population.take(leaf, order.count, motion),
    merge: () => population.merge(leaf, population.referenceTo(order.into)),
    befriend() {
      population.touch(leaf)
      columnsOf(world, Person.kept).friend[entity()] = population.referenceTo(order.friend)
    },
    shove() {
      columnsOf(world, Deviation).vx[entity()] = order.speed
    },
    despawn: () => despawn(world, entity()),
    budget() {
      population.budget = order.budget
    },
    toggle() {
      const bit = ROOTS.indexOf(kind) + district * ROOTS.length
      town.roots.removed ^= 1 << bit
      population[(town.roots.removed >> bit) & 1 ? 'removeRoot' : 'addRoot'](kind, [district])
    },
  }
  return acts[verb] ? acts[verb]() : population[verb](leaf)
}
