// Regrouping against a model that keeps plain lists, and looks at every leaf and every group in every step.
import { defineCollective, defineLeaf } from '@farfield/collective'
import { createLiving, createRegrouping, defineParty } from '@farfield/living'
import { createSimulation } from '@farfield/simulation'
import { defineComponent, field } from '@farfield/soa'
import fc from 'fast-check'
import { expect, test } from 'vitest'

const Flag = defineComponent('Flag', { side: field.u8() })
const Person = defineLeaf({ name: 'person', radius: 0.5, kept: Flag, speed: 5 })
const RULES = { within: 18, every: 1, cell: 20, least: 2, splitBeyond: 20, mergeBelow: 4, perStep: 5 }
const [COUNT, DT] = [7, 0.25]

const gapOf = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.z - b.z) ** 2)
const cellOf = ({ x, z }) => `${Math.round(x / RULES.cell) + 0} ${Math.round(z / RULES.cell) + 0}`

class Model {
  now = 0
  leaves = []
  groups = []
  events = []

  membersOf = (group) => this.leaves.filter((leaf) => leaf.group === group && !leaf.isDead)

  loosen(leaf, at) {
    Object.assign(leaf, { at }, leaf.due === undefined && { since: this.now, due: this.now + RULES.every })
  }

  leave(leaf, group) {
    if (leaf.group) leaf.group.due ??= this.now + RULES.every
    Object.assign(leaf, { group, due: undefined })
  }

  free(leaf, at) {
    if (leaf.group) this.leave(leaf, null)
    this.loosen(leaf, at)
  }

  isStray = (leaf) =>
    leaf.since + RULES.every <= this.now &&
    leaf.due !== undefined &&
    !leaf.isPinned &&
    (!leaf.group || gapOf(leaf.at, leaf.group.at) > RULES.splitBeyond)

  hostFor(at, side, count, except) {
    const fits = (members) => members.length > 0 && members.length + count <= COUNT && members[0].side === side
    return this.groups
      .filter((group) => group !== except && gapOf(group.at, at) <= RULES.within && fits(this.membersOf(group)))
      .sort((a, b) => gapOf(a.at, at) - gapOf(b.at, at))[0]
  }

  placeLeaf(leaf) {
    if (!this.isStray(leaf)) return
    let host = this.hostFor(leaf.at, leaf.side, 1, leaf.group)
    const isFellow = (other) =>
      other !== leaf && this.isStray(other) && other.side === leaf.side && cellOf(other.at) === cellOf(leaf.at)
    const band = [leaf, ...(host ? [] : this.leaves.filter(isFellow))].slice(0, COUNT)
    if (!host && band.length < RULES.least) return this.free(leaf, leaf.at)
    this.events.push(host ? 'join' : leaf.group ? 'split' : 'gather')
    if (!host) {
      const [x, z] = ['x', 'z'].map((axis) => band.reduce((sum, { at }) => sum + at[axis], 0) / band.length)
      host = { at: band.toSorted((a, b) => gapOf(a.at, { x, z }) - gapOf(b.at, { x, z }))[0].at }
      this.groups.push(host)
    }
    const left = band.map(({ group }) => group).filter(Boolean)
    for (const each of band) this.leave(each, host)
    for (const group of left) group.isGone ||= this.membersOf(group).length === 0
  }

  mergeGroup(group) {
    const members = this.membersOf(group)
    const isShort = members.length > 0 && members.length < RULES.mergeBelow
    const host = isShort && this.hostFor(group.at, members[0].side, members.length, group)
    for (const member of host ? members : []) this.leave(member, host)
    if (host) this.events.push('merge')
    if (!isShort || host) Object.assign(group, { due: undefined, isGone: members.length < RULES.mergeBelow })
  }

  step() {
    this.now += DT
    for (let taken = 0; taken < RULES.perStep; taken++) {
      const due = [...this.groups, ...this.leaves].filter((each) => each.due <= this.now)
      const [next] = due.sort((a, b) => a.due - b.due)
      if (!next) return
      next.due = this.now + RULES.every
      if (this.groups.includes(next)) this.mergeGroup(next)
      else this.placeLeaf(next)
    }
  }
}

function createGame(Band, events) {
  const game = createSimulation({ hertz: 1 / DT, capacity: 64, population: { kinds: [Band], seed: 1, budget: 20 } })
  if (Band.pool) game.addPlugin(createLiving(game.population))
  const onRegroup = ({ type }) => events.push(type)
  game.addPlugin(
    createRegrouping(game.population, { ...RULES, kind: Band, sideOfLeaf: ({ kept }) => kept.side, onRegroup }),
  )
  return game
}

const metres = (most) => fc.noBias(fc.integer({ min: -most, max: most }))
const point = fc.record({ x: metres(28), y: fc.constant(0), z: metres(9) })
const who = fc.noBias(fc.nat(99))
const command = fc.oneof(
  { weight: 6, arbitrary: fc.tuple(fc.constant('create'), fc.nat(1), point) },
  { weight: 3, arbitrary: fc.tuple(fc.constantFrom('retire', 'retire', 'free', 'pin'), who, point) },
  { weight: 3, arbitrary: fc.tuple(fc.constant('wander'), who, point) },
  { weight: 4, arbitrary: fc.tuple(fc.constant('step'), fc.integer({ min: 1, max: 6 })) },
  { weight: 1, arbitrary: fc.tuple(fc.constant('raise'), fc.nat(1), point) },
  { weight: 1, arbitrary: fc.constant(['reload']) },
)

test.each([
  ['plain collectives', defineCollective({ name: 'band', member: Person, count: COUNT })],
  ['parties', defineParty({ name: 'band', member: Person, count: COUNT })],
])('%s regroup as a brute-force model does, through saves, and nobody jumps', (_, Band) => {
  const seen = { gather: 0, join: 0, split: 0, merge: 0 }
  const property = fc.property(fc.array(command, { minLength: 60, maxLength: 90 }), (commands) => {
    const [model, events] = [new Model(), []]
    let game = createGame(Band, events)
    const referenceOf = (leaf) => game.population.referenceTo(`person()/${model.leaves.indexOf(leaf)}`)
    const living = () => model.leaves.filter(({ isDead }) => !isDead)
    const look = () => living().map((leaf) => game.population.inspect(referenceOf(leaf)))

    function step(isCalm = true) {
      const before = look()
      game.step(DT)
      model.step()
      const after = look()
      const hosts = living().map(({ group }) => group && `new band()/${model.groups.indexOf(group)}`)
      expect(after.map(({ group }) => (group === null ? null : game.population.textOf(group)))).toEqual(hosts)
      const strides = after.map(({ position }, i) => gapOf(position, before[i].position))
      if (isCalm) expect(Math.max(0, ...strides)).toBeLessThanOrEqual(Person.speed * DT * 1.01)
    }

    for (const [type, number, at] of commands) {
      const { population } = game
      const choice = living().filter(({ group }) => group || type === 'free' || type === 'pin')
      const leaf = choice[number % choice.length]
      if (type === 'create') {
        population.create(Person, { position: at }, { side: number })
        model.leaves.push({ side: number, group: null })
        model.loosen(model.leaves.at(-1), at)
      } else if (type === 'raise') {
        const [band, group] = [population.createGroup(Band, { at }), { at }]
        model.groups.push(group)
        for (let i = 0; i < 3; i++) {
          population.join(population.create(Person, { position: at }, { side: number }), band)
          model.leaves.push({ side: number, group })
        }
      } else if (type === 'step') for (let i = 0; i < number; i++) step()
      else if (type === 'reload') {
        const [save, hash] = [game.save(), game.hash()]
        game.dispose()
        game = createGame(Band, events)
        game.load(save)
        expect(game.hash()).toBe(hash)
      } else if (leaf && type === 'retire') {
        population.retire(referenceOf(leaf))
        model.leave(Object.assign(leaf, { isDead: true }), null)
      } else if (leaf && type === 'free') {
        population.split(referenceOf(leaf), { position: at })
        model.free(leaf, at)
      } else if (leaf && type === 'pin') {
        population[leaf.isPinned ? 'unpin' : 'pin'](referenceOf(leaf))
        leaf.isPinned = !leaf.isPinned
      } else if (leaf) {
        for (const each of model.membersOf(leaf.group).slice(0, 1 + (number % 3))) {
          population.travel(referenceOf(each), [at], { speed: 1e6 })
          model.loosen(each, at)
        }
        step(false)
      }
    }
    for (let i = 0; i < 24; i++) step()
    expect(events).toEqual(model.events)
    const left = model.groups.map((_, i) => game.population.group(`new band()/${i}`) !== null)
    expect(left).toEqual(model.groups.map(({ isGone }) => !isGone))

    // Once it has settled, it stays so.
    const count = events.length
    for (let i = 0; i < 20; i++) game.step(DT)
    expect(events).toHaveLength(count)
    for (const type of events) seen[type]++
    game.dispose()
  })
  fc.assert(property, { numRuns: 8, seed: 17 })
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(2)
})
