import { ok } from 'node:assert'
import { createView } from '@farfield/base'
import { defineCollective, defineEffect, defineLeaf, lattice } from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'
import { defineComponent, field } from '@farfield/soa'
import { createMemoryStorage, openSlot } from '@farfield/stream/storage'
import { defineJob, sumOf } from '../job'
import { bytesInUse } from '../memory'

const DT = 1 / 50
const TOUCHED = 1_000_000
const Tree = defineLeaf({
  name: 'tree',
  radius: 2,
  kept: defineComponent('Trunk', { wood: field.u16(1000), marks: field.u8() }),
})
const chop = defineEffect(Tree, 'chop', (trunk, amount) => {
  trunk.wood -= amount
  trunk.marks++
})
const root = lattice(defineCollective({ name: 'grove', member: Tree, count: 100 }), { count: 20_000, spacing: 80 })
const choppedFrom = (tree: number): number => 1 + (tree % 500)
const SAMPLE = Array.from({ length: 1000 }, (_, i) => i * 997)

const createForest = () =>
  createSimulation({ views: [createView({ y: 2 })], population: { root, seed: 1, budget: 500, effects: [chop] } })
type Forest = ReturnType<typeof createForest>

function chopAll(game: Forest): Forest {
  for (let tree = 0; tree < TOUCHED; tree++) {
    game.population.send(tree, chop, choppedFrom(tree))
    if (tree % 10_000 === 9999) game.step(DT)
  }
  return game
}

const woodIn = ({ population }: Forest): number =>
  sumOf(SAMPLE.map((tree) => population.inspect(tree, Tree)?.kept.wood ?? 0))

/** What the heap, all buffers and the arena grow by for each touched leaf. */
function bytesEach(fill: (game: Forest) => void): number {
  const game = createForest()
  const used = (): number => bytesInUse() + game.arena.usedBytes
  game.step(DT)
  const before = used()
  fill(game)
  game.step(DT)
  const bytes = used() - before
  ok(game.population.census().mementoBytes > TOUCHED)
  return Math.round(bytes / TOUCHED)
}

const load = defineJob<{ wood: number; notes?: object }>({
  name: 'save.load',
  peer: 'JSON.parse',
  target: 1,
  runsPerRound: 1,
  rounds: 9,
  ours() {
    const saved = chopAll(createForest()).save()
    let game = createForest()
    return {
      prepare() {
        game.dispose()
        game = createForest()
      },
      run() {
        game.load(saved)
        game.step(DT)
      },
      answer: () => ({
        wood: woodIn(game),
        notes: {
          savedBytesEach: Math.round(saved.length / TOUCHED),
          bytesEachInPlay: bytesEach(chopAll),
          bytesEachAfterLoad: bytesEach((each) => each.load(saved)),
        },
      }),
    }
  },
  theirs() {
    const text = JSON.stringify(Array.from({ length: TOUCHED }, (_, i) => ({ wood: 1000 - choppedFrom(i), marks: 1 })))
    let trees: { wood: number }[] = []
    return {
      prepare() {
        trees = []
      },
      run() {
        trees = JSON.parse(text)
      },
      answer: () => ({ wood: sumOf(SAMPLE.map((tree) => trees[tree].wood)) }),
    }
  },
  compare(ours, theirs) {
    ok(ours.wood === theirs.wood)
    return { ...ours.notes }
  },
})

/** Each save follows 100 changes. It goes to the same slot as the last, or to one that is empty. */
async function saving(isAgain: boolean) {
  const game = chopAll(createForest())
  const slot = await openSlot({ storage: createMemoryStorage() })
  let changes = 0
  game.saveTo(slot)
  return {
    prepare() {
      for (let i = 0; i < 100; i++) game.population.send((changes++ * 997) % TOUCHED, chop)
      game.step(DT)
      for (const key of isAgain ? [] : slot.keys()) slot.delete(key)
    },
    run: () => game.saveTo(slot),
    async answer() {
      const loaded = createForest()
      await loaded.loadFrom(slot)
      return woodIn(loaded)
    },
  }
}

const again = defineJob<number>({
  name: 'save.again',
  peer: 'our first, full save',
  target: 50,
  runsPerRound: 5,
  ours: () => saving(true),
  theirs: () => saving(false),
})

export const saveJobs = [load, again]
