import { bakePvs, createAwakeCells, createPvs, createPvsWithin, loadPvs, parsePrt } from '@farfield/spatial'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { checkSightlines, countBits, countPairs } from '../../../bench/src/sightlines'
import { readData } from '../../../test/support/data.js'

const cellsOf = ({ cellCount }) => [...Array(cellCount).keys()]
const setsOf = (pvs) => cellsOf(pvs).map((a) => cellsOf(pvs).filter((b) => pvs.canSee(a, b)))

/** A square of corners around (x, z), across the X axis or the Z axis. */
const gate = (x, z, across, half = 0.5) =>
  [
    [0, -half],
    [1, -half],
    [1, half],
    [0, half],
  ].map(([y, side]) => (across === 'x' ? { x, y, z: z + side } : { x: x - side, y, z }))

// The largest level is left to the benchmark, which makes the same checks.
const LEVELS = [
  'lq_end',
  'start',
  'lqdm2',
  'lqdm1',
  'lqdm11_nodetail',
  'lq_e0m1',
  'lq_e0m3',
  'lq_e3m4',
  'lq_e1m1',
  'lq_e1m5',
]

test.for(LEVELS)(
  'law 11: on %s, no sightline is missed, and the sets are no larger than the reference',
  (name, context) => {
    const layout = parsePrt(readData(context, `portals/${name}.prt`))
    const reference = JSON.parse(readData(context, `portals/${name}.pvs.json`))
    const pvs = bakePvs(layout)
    const { pairs, missed } = checkSightlines(layout, pvs, 40 * layout.portals.length)
    expect(missed).toEqual([])
    expect(pairs).toBeGreaterThan(countPairs(pvs) / 4)
    expect(countPairs(pvs)).toBeLessThanOrEqual(countBits(reference.rows))
    expect(cellsOf(pvs).some((a) => cellsOf(pvs).some((b) => pvs.canSee(a, b) !== pvs.canSee(b, a)))).toBe(false)
    expect(loadPvs(pvs.save()).bits).toEqual(pvs.bits)
  },
)

test('the sightlines catch sets that lack a pair', (context) => {
  const layout = parsePrt(readData(context, 'portals/start.prt'))
  const sets = setsOf(bakePvs(layout)).map((set, a) => set.filter((b) => a + b !== 40))
  expect(checkSightlines(layout, createPvs(sets), 3000).missed.length).toBeGreaterThan(0)
})

test('law 11: random mazes miss no sightline, at any scale and far from the origin', () => {
  const SIDE = 6
  const doors = fc.array(fc.option(fc.tuple(fc.integer({ min: -4, max: 4 }), fc.integer({ min: 1, max: 5 }))), {
    minLength: 72,
    maxLength: 72,
  })
  let hidden = 0
  fc.assert(
    fc.property(doors, fc.constantFrom(1, 1000), fc.constantFrom(0, 1e6), (doors, scale, shift) => {
      const portals = doors.flatMap((door, i) => {
        const [cell, across] = [i >> 1, i % 2 ? 'x' : 'z']
        const [x, z] = [cell % SIDE, Math.floor(cell / SIDE)]
        if (!door || (across === 'x' ? x : z) === SIDE - 1) return []
        const [offset, half] = [door[0] / 16, door[1] / 20]
        const polygon = across === 'x' ? gate(x + 0.5, z + offset, 'x', half) : gate(x + offset, z + 0.5, 'z', half)
        return [
          {
            from: cell,
            to: cell + (across === 'x' ? 1 : SIDE),
            polygon: polygon.map(({ x, y, z }) => ({ x: x * scale + shift, y: y * scale, z: z * scale })),
          },
        ]
      })
      fc.pre(portals.length > 0)
      const layout = { cellCount: SIDE * SIDE, portals }
      const pvs = bakePvs(layout)
      hidden += SIDE ** 4 - countPairs(pvs)
      expect(checkSightlines(layout, pvs, 3000).missed).toEqual([])
    }),
    { numRuns: 20 },
  )
  expect(hidden / 20).toBeGreaterThan(SIDE ** 4 / 2)
})

test('a corridor of 1,100 cells sees itself from end to end', () => {
  const portals = Array.from({ length: 1099 }, (_, cell) => ({ from: cell, to: cell + 1, polygon: gate(cell, 0, 'x') }))
  const shares = []
  expect(countPairs(bakePvs({ cellCount: 1100, portals }, { onProgress: (share) => shares.push(share) }))).toBe(
    1100 ** 2,
  )
  expect([shares, shares.at(-1)]).toEqual([shares.toSorted((a, b) => a - b), 1])
})

test('sight goes through portals with transforms, and neither a flat portal nor a lone cell breaks a bake', () => {
  const transform = { x: 100, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1 }
  const portals = [
    { from: 0, to: 1, polygon: gate(0, 0, 'x') },
    { from: 1, to: 2, polygon: gate(1, 0, 'x'), transform },
    { from: 2, to: 3, polygon: gate(102, 0, 'x') },
    { from: 4, to: 5, polygon: gate(50, 0, 'x', 0) },
  ]
  expect(setsOf(bakePvs({ cellCount: 7, portals }))).toEqual([...Array(4).fill([0, 1, 2, 3]), [4, 5], [4, 5], [6]])
  expect(() => bakePvs({ cellCount: 5, portals })).toThrow('The to of portal 3 must be a whole number from 0 to 4')
})

const graphs = fc.integer({ min: 1, max: 40 }).chain((cellCount) => {
  const cell = fc.nat(cellCount - 1)
  return fc.record({
    graph: fc.record({
      cellCount: fc.constant(cellCount),
      portals: fc.array(fc.record({ from: cell, to: cell }), { maxLength: 80, size: 'max' }),
    }),
    sets: fc.array(fc.array(cell, { maxLength: 30, size: 'max' }), { minLength: cellCount, maxLength: cellCount }),
    updates: fc.array(fc.tuple(fc.array(cell, { maxLength: 3 }), fc.nat(79)), { minLength: 3 }),
  })
})

/** The cells that some passes over the portals reach. */
function spread(start, portals, passes) {
  let cells = new Set([start])
  for (let pass = 0; pass < passes; pass++) {
    cells = new Set([
      ...cells,
      ...portals.filter(({ from, to }) => cells.has(from) || cells.has(to)).flatMap(({ from, to }) => [from, to]),
    ])
  }
  return [...cells].sort((a, b) => a - b)
}

test('sets by hand are symmetric and survive saving, and sets within some steps match a plain search', () => {
  fc.assert(
    fc.property(graphs, fc.nat(4), ({ graph, sets }, steps) => {
      const expected = cellsOf(graph).map((a) =>
        cellsOf(graph).filter((b) => a === b || sets[a].includes(b) || sets[b].includes(a)),
      )
      expect(setsOf(loadPvs(createPvs(sets).save().buffer))).toEqual(expected)
      expect(setsOf(createPvsWithin(graph, steps))).toEqual(
        cellsOf(graph).map((cell) => spread(cell, graph.portals, steps)),
      )
    }),
  )
})

test("the awake cells are those that open portals reach inside a viewer's set, and wakes pair with sleeps", () => {
  let shutOut = 0
  fc.assert(
    fc.property(graphs, ({ graph, sets, updates }) => {
      const pvs = createPvs(sets)
      const shut = new Set()
      const awake = createAwakeCells({ pvs, graph, isOpen: (portal) => !shut.has(portal) })
      const told = new Set()
      awake.onWake((cell) => expect(told.size + 1).toBe(told.add(cell).size))
      awake.onSleep((cell) => expect(told.delete(cell)).toBe(true))
      for (const [viewers, door] of [...updates, [[], 0]]) {
        if (!shut.delete(door)) shut.add(door)
        awake.update([-1, ...viewers])
        const reach = (isOpen) =>
          new Set(
            viewers.flatMap((viewer) =>
              spread(
                viewer,
                graph.portals.filter(
                  ({ from, to }, i) => isOpen(i) && pvs.canSee(viewer, from) && pvs.canSee(viewer, to),
                ),
                40,
              ),
            ),
          )
        const expected = reach((portal) => !shut.has(portal))
        shutOut += reach(() => true).size - expected.size
        expect([told, new Set(awake.cells.subarray(0, awake.count)), awake.count]).toEqual([
          expected,
          expected,
          expected.size,
        ])
        expect(cellsOf(graph).filter((cell) => awake.isAwake[cell])).toHaveLength(expected.size)
      }
    }),
    { numRuns: 40 },
  )
  expect(shutOut).toBeGreaterThan(0)
})

test('version 1 always loads, and any cut or changed byte is refused', () => {
  const saved = Buffer.from('RkZQVgEAAACxKDd0BQAAAAYAAAABAQIDAgE=', 'base64')
  expect(setsOf(loadPvs(saved))).toEqual([[0, 1, 4], [0, 1, 2], [1, 2], [3], [0, 4]])
  for (let at = 0; at < saved.length; at++) {
    expect(() => loadPvs(saved.subarray(0, at))).toThrow("can't be loaded as a PVS")
    expect(() => loadPvs(Uint8Array.from(saved).with(at, saved[at] ^ 4))).toThrow("can't be loaded as a PVS")
  }
})

test('what is not a cell sees nothing and is not seen', () => {
  const pvs = createPvs([[1], []])
  for (const other of [NaN, undefined, 0.5, -1, 2, 2 ** 32])
    expect([pvs.canSee(0, other), pvs.canSee(other, 0)]).toEqual([false, false])
})

test('an isOpen that throws leaves the awake cells as they were', () => {
  const graph = { cellCount: 4, portals: [0, 2].map((from) => ({ from, to: from + 1 })) }
  const isOpen = (portal) => [{ open: true }][portal].open
  const awake = createAwakeCells({ pvs: createPvsWithin(graph, 1), graph, isOpen })
  awake.update([0])
  expect(() => awake.update([2])).toThrow(TypeError)
  expect([...awake.cells.subarray(0, awake.count)]).toEqual([0, 1])
  awake.update([])
  expect([...awake.isAwake]).toEqual([0, 0, 0, 0])
})

test('sight follows a chain of portals with transforms, in whatever order they are listed', () => {
  const transform = { x: 100, y: 0, z: 0, qx: 0, qy: 0, qz: 0, qw: 1 }
  fc.assert(
    fc.property(graphs, ({ graph }) => {
      const portals = graph.portals.map((ends) => ({ ...ends, polygon: gate(0, 0, 'x'), transform }))
      expect(setsOf(bakePvs({ ...graph, portals }))).toEqual(cellsOf(graph).map((cell) => spread(cell, portals, 40)))
    }),
    { numRuns: 10 },
  )
})
