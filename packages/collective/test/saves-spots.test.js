// A save doesn't hold where an untouched leaf is, so these places must never change. docs/formats.md gives the formulas.
import { alongPath, createPopulation, defineCollective, defineLeaf, lattice, scattered } from '@farfield/collective'
import { drawFrom, seedOf } from '@farfield/memento'
import { createWorld, dispose } from '@farfield/soa'
import { expect, onTestFinished, test } from 'vitest'

const SEED = 7
const Tree = defineLeaf({ name: 'tree', radius: 2 })
const Grove = defineCollective({ name: 'grove', member: Tree, count: 5 })
const points = [
  { x: 0, y: 0, z: 0 },
  { x: 300, y: 0, z: 0 },
  { x: 300, y: 400, z: 0 },
]

function start(root) {
  const world = createWorld({ capacity: 1 })
  onTestFinished(() => dispose(world))
  const population = createPopulation(world, { root, seed: SEED })
  return (address) => Object.values(population.inspect(population.referenceTo(address)).position)
}

const shift = (kind, path, key) => drawFrom(seedOf(SEED, 0, kind, 0, ...path))(key).between(-0.5, 0.5)
const onSpiral = (slot) => [Math.cos, () => 0, Math.sin].map((f) => 3 * Math.sqrt(slot) * f(slot * 2.399963229728653))
const onPath = (distance) => [Math.min(distance, 300), Math.max(distance - 300, 0), 0]

/** `across` and `down` are each a count of patches, and of the cells in a patch. */
function gridOf(arrange, options, across, down) {
  const size = across[1] * down[1]
  const pathOf = (index) => [Math.floor(index / size), index % size]
  function formula(index) {
    const [patch, slot] = pathOf(index)
    const along = ([patches, cells], ofPatch, ofSlot, key) =>
      10 *
      (ofPatch * cells +
        ofSlot -
        (patches * cells - 1) / 2 +
        (arrange === scattered ? shift('trees', [patch, slot], key) : 0))
    const x = along(across, patch % across[0], slot % across[1], 'spot across')
    const y = along(down, Math.floor(patch / across[0]), Math.floor(slot / across[1]), 'spot down')
    return options.plane === 'xy' ? [x, y, 0] : [x, 0, y]
  }
  return [arrange(Tree, { ...options, spacing: 10 }), options.count, (i) => `trees()/${pathOf(i).join('/')}`, formula]
}

/** Seven groves take three columns and three rows. */
function inCells(slot, isScattered) {
  const moved = (key) => (isScattered ? shift('groves', [slot], key) : 0)
  return [((slot % 3) - 1 + moved('spot across')) * 50, (Math.floor(slot / 3) - 1 + moved('spot down')) * 50]
}

const inXz = ([across, down]) => [across, 0, down]
const ofTree = (i) => `trees()/${Math.floor(i / 64)}/${i % 64}`
const ofGrove = (i) => `groves()/${i}/0`
const groves = { count: 7, spacing: 50 }

// Each has its root, how many members that has, their addresses, their formula, and exactly where the last one is.
const CASES = {
  'the spiral': [Grove, 5, (i) => `grove()/${i}`, onSpiral, [-5.908280911892572, 0, -1.04509170227587]],
  'a lattice of leaves': [...gridOf(lattice, { count: 150 }, [1, 13], [2, 6]), [0, 0, 55]],
  'a lattice with columns': [...gridOf(lattice, { count: 804, columns: 67 }, [67, 1], [2, 6]), [330, 0, 55]],
  'a lattice whose long sides are rounded up': [...gridOf(lattice, { count: 4700 }, [9, 8], [9, 8]), [-245, 0, 315]],
  'a square lattice': [...gridOf(lattice, { count: 65 * 65 }, [13, 5], [13, 5]), [320, 0, 320]],
  'scattered leaves': [
    ...gridOf(scattered, { count: 240, columns: 20 }, [2, 10], [2, 6]),
    [99.59106942405924, 0, 54.152303838636726],
  ],
  'scattered leaves in the XY plane': [
    ...gridOf(scattered, { count: 150, plane: 'xy' }, [1, 13], [2, 6]),
    [-3.003751882351935, 55.197802495677024, 0],
  ],
  'a lattice of collectives': [lattice(Grove, groves), 7, ofGrove, (i) => inXz(inCells(i, false)), [-50, 0, 50]],
  'scattered collectives': [
    scattered(Grove, groves),
    7,
    ofGrove,
    (i) => inXz(inCells(i, true)),
    [-27.822720096446574, 0, 53.80358821712434],
  ],
  'leaves along a path': [
    alongPath(Tree, { count: 150, points }),
    150,
    ofTree,
    (i) => onPath(((i + 0.5) * 700) / 150),
    [300, 397.66666666666674, 0],
  ],
  'collectives along a path': [
    alongPath(Grove, { count: 7, points }),
    7,
    ofGrove,
    (i) => onPath((i + 0.5) * 100),
    [300, 350, 0],
  ],
}

test.for(Object.keys(CASES))('%s: each place is as the format says', (name) => {
  const [root, count, addressOf, formula, last] = CASES[name]
  const placeOf = start(root)
  for (let i = 0; i < count; i++)
    expect(placeOf(addressOf(i))).toEqual(formula(i).map((value) => expect.closeTo(value, 9)))
  expect(placeOf(addressOf(count - 1))).toEqual(last)
})
