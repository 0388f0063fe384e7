// The oracle is the same game with every memento in memory.
import assert from 'node:assert/strict'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { SOAK } from '../../../test/support/soak.js'
import { createCoast, defineCoast, SIZE } from './coast.js'

const CHUNKS = [-1, 0, 1]
const kinds = defineCoast()
const anyLeaf = fc.nat(999)
const chunk = fc.constantFrom(...CHUNKS)
const order = (weight, type, more = {}) => ({ weight, arbitrary: fc.record({ type: fc.constant(type), ...more }) })
const orders = fc.array(
  fc.oneof(
    order(10, 'toggle', { chunk }),
    order(4, 'send', { leaf: anyLeaf, amount: fc.constantFrom(1, 2, -1) }),
    order(6, 'split', { leaf: anyLeaf, chunk }),
    order(3, 'join', { leaf: anyLeaf, host: anyLeaf }),
    order(1, 'joinGroup', { leaf: anyLeaf, chunk }),
    order(1, 'create', { chunk, kind: fc.constantFrom('Person', 'Boat') }),
    order(2, 'retire', { leaf: anyLeaf }),
    order(2, 'pin', { leaf: anyLeaf }),
    order(2, 'wait', { seconds: fc.constantFrom(0.5, 7, 30) }),
    order(1, 'look', { chunk }),
    order(1, 'reset'),
    order(1, 'reload'),
  ),
  { maxLength: 70, size: 'max' },
)
const middleOf = (x) => ({ x: (x + 0.5) * SIZE, y: 0, z: SIZE / 2 })

function playBoth(story, met) {
  let paged = createCoast({ kinds })
  const whole = createCoast({ kinds, isPaged: false })
  const both = (act) => [paged, whole].map((game) => act(game, game.population, game.population.referenceTo))
  const loaded = new Set()
  /** Newest first, so that small numbers pick the leaves that have a history. */
  let known = []
  let held = []
  let afterStep
  const isStored = (text) => paged.statusOf(text) === 'stored'
  const isLiving = (text) => ['implicit', 'live', 'folded'].includes(paged.statusOf(text))
  const pick = (n) => {
    const text = known[n % (n % 2 ? known.length : Math.min(known.length, 6))]
    known = [text, ...known.filter((other) => other !== text)]
    return text
  }
  const send = ({ population, effects }, text, amount) => {
    const reference = population.referenceTo(text)
    population.send(reference, effects[population.explain(reference).kind.name], amount)
  }

  function learn() {
    const { population } = paged
    const texts = [...population.references()].flatMap((leaf) => [leaf, ...population.carriedBy(leaf)])
    known = [...new Set([...known, ...texts.map(population.textOf)])]
  }

  function toggle({ chunk }) {
    if (loaded.delete(chunk)) return both((game) => game.leave(chunk))
    loaded.add(chunk)
    both((game) => game.enter(chunk))
    for (const [text, amount] of held) if (!isStored(text)) send(whole, text, amount)
    met.delivered += held.filter(([text]) => isLiving(text)).length
    held = held.filter(([text]) => isStored(text))
  }

  const acts = {
    toggle,
    send({ leaf, amount }) {
      const text = pick(leaf)
      send(paged, text, amount)
      if (!isStored(text)) return send(whole, text, amount)
      held.push([text, amount])
      // The effect stops a boat from refilling, whether it is for the boat or for one of its crew.
      const [, boat, epoch = ''] = /^(fleet\(.*?\)\/\d)(?:\/\d)?(@\d+)?$/.exec(text) ?? []
      const { inspect, touch, referenceTo } = whole.population
      if (boat)
        afterStep = () =>
          [text, boat + epoch].every((one) => inspect(referenceTo(one))) && touch(referenceTo(boat + epoch))
    },
    split({ leaf, chunk }) {
      const text = pick(leaf)
      if (isLiving(text)) both((_, { split }, ref) => split(ref(text), { position: middleOf(chunk) }))
      else assert.throws(() => paged.population.split(paged.population.referenceTo(text)), /dead or retired|stored/)
    },
    join({ leaf, host }) {
      const [text, carrier] = [pick(leaf), pick(host)]
      const { inspect, referenceTo } = paged.population
      if (!isLiving(text) || !isLiving(carrier)) return
      for (let outer = referenceTo(carrier); outer !== null; outer = inspect(outer).carrier)
        if (outer === referenceTo(text)) return
      both((_, { join }, ref) => join(ref(text), ref(carrier)))
    },
    joinGroup({ leaf, chunk }) {
      const text = pick(leaf)
      if (!isLiving(text) || !loaded.has(chunk)) return
      both((_, population, ref) => {
        const groups = []
        population.split(ref(text), { position: middleOf(chunk) })
        population.visit(kinds.Family, middleOf(chunk), 1, 0, (group) => groups.push(group))
        if (groups.length > 0) population.join(ref(text), groups[0])
      })
    },
    create({ chunk, kind }) {
      const kept = kind === 'Person' ? { coins: 5 } : {}
      known.unshift(
        both((_, { create, textOf }) => textOf(create(kinds[kind], { position: middleOf(chunk) }, kept)))[0],
      )
    },
    retire({ leaf }) {
      const text = pick(leaf)
      if (isLiving(text)) both((_, { retire }, ref) => retire(ref(text)))
    },
    pin({ leaf }) {
      const text = pick(leaf)
      if (paged.population.explain(paged.population.referenceTo(text)).pins > 0)
        both((_, { unpin }, ref) => unpin(ref(text)))
      else if (isLiving(text)) both((_, { pin }, ref) => pin(ref(text)))
    },
    wait: ({ seconds }) => both((game) => game.play(seconds)),
    look: ({ chunk }) => both(({ view }) => Object.assign(view, middleOf(chunk), { z: SIZE })),
    reset() {
      met.resetWithPages += Number(paged.population.census().pagedBytes > 0)
      held = []
      both((_, { reset }) => reset())
    },
    reload() {
      const old = paged
      paged = createCoast({ kinds, pages: old.pages })
      Object.assign(paged.view, old.view)
      paged.load(old.save())
      assert.equal(paged.population.hash(), old.population.hash())
      assert.deepEqual(paged.population.census(), old.population.census())
      old.dispose()
    },
  }

  function compare() {
    const surpluses = { recounted: 0, explained: 0 }
    for (const text of known) {
      const [ours, theirs] = both((_, { explain, inspect, textOf }, ref) => {
        const { status, pins } = explain(ref(text))
        const { kept, position, carrier = null } = inspect(ref(text)) ?? {}
        return {
          isLiving: kept !== undefined,
          status,
          pins,
          kept,
          position,
          carrier: carrier === null ? null : textOf(carrier),
        }
      })
      if (ours.status === 'stored') {
        assert.equal(theirs.pins, 0, text)
        assert.ok(loaded.size < CHUNKS.length, `${text} is stored, but every chunk is loaded`)
        met.storedAway += Number(theirs.isLiving && loaded.has(Number(/\((-?\d)/.exec(text)?.[1])))
        continue
      }
      // What is live depends on what is in memory, and a part whose carrier is gone leaves no mark.
      const blur = ({ status, ...leaf }) => ({
        ...leaf,
        status: leaf.isLiving || /\d\/\d(@\d+)?$/.test(text) || status,
      })
      assert.deepEqual(blur(ours), blur(theirs), text)
    }
    const { population } = paged
    for (const leaf of population.references({ withRemoved: true })) {
      const { status, kept, generated } = population.explain(leaf)
      if (status !== 'stored') surpluses.recounted += (kept()?.coins ?? 0) - (generated()?.coins ?? 0)
    }
    for (const entry of Object.values(population.ledger().coins)) surpluses.explained += entry
    assert.equal(surpluses.recounted, surpluses.explained)
  }

  const settle = () => {
    both((game) => game.play(0.5))
    afterStep?.()
    afterStep = undefined
    learn()
    compare()
  }
  try {
    toggle({ chunk: 0 })
    settle()
    for (const { type, ...more } of story) {
      acts[type](more)
      settle()
    }
    for (const chunk of CHUNKS) if (!loaded.has(chunk)) toggle({ chunk })
    settle()
    const [ours, theirs] = both((_, { census, ledger }) => {
      const { total, dead, pagedBytes } = census()
      return { total, dead, pagedBytes, coins: Object.values(ledger().coins).reduce((sum, entry) => sum + entry) }
    })
    assert.deepEqual(ours, theirs)
    assert.equal(paged.population.ledger().coins.stored, 0)
  } finally {
    both((game) => game.dispose())
  }
}

test('a paged game agrees with one that keeps every memento in memory', () => {
  const met = { delivered: 0, storedAway: 0, resetWithPages: 0 }
  fc.assert(
    fc.property(orders, (story) => playBoth(story, met)),
    { numRuns: 40 * SOAK },
  )
  for (const [situation, count] of Object.entries(met)) expect(count, situation).toBeGreaterThan(3)
})
