import { FarfieldError } from '@farfield/base'
import { buildCells, createCells, createCellTracker } from '@farfield/spatial'
import fc from 'fast-check'
import { Quaternion, Ray, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { makeHouse, randoms, trace, vector } from './houses.js'

const viaJson = (saveable) => JSON.parse(JSON.stringify(saveable.save()))
const room = (x) => ({ min: [x, 0, 0], max: [x + 4, 3, 4] })
const rooms = { a: room(0), b: room(4), c: room(8.5) }
const row = buildCells({
  rooms,
  doorways: { ab: { from: 'a', to: 'b' }, cb: { from: 'c', to: 'b', width: 1, height: 2 } },
})

/** Where the events say that each thing is. */
function watch(tracker) {
  const where = new Array(tracker.capacity).fill(-1)
  const entered = []
  tracker.onEnter((id, cell) => {
    expect(where[id]).toBe(-1)
    entered.push(cell)
    where[id] = cell
  })
  tracker.onExit((id, cell) => {
    expect(where[id]).toBe(cell)
    where[id] = -1
  })
  return { where, entered }
}

test('without hulls, a move follows a ray through doors and warps, and turns what it carries', () => {
  let warped = 0
  const property = fc.property(randoms, (random) => {
    const { layout, cells: furnished, boxes, holes, pointIn } = makeHouse(random, { size: [3, 2, 2], warps: 8 })
    const cells = createCells({ ...layout, hulls: undefined })
    cells.load(viaJson(furnished))
    const tracker = createCellTracker({ cells, capacity: 1 })
    const { entered } = watch(tracker)
    for (let i = 0; i < 80; i++) {
      const first = new Ray(pointIn(i % 12), new Vector3(random(-1, 1), random(-1, 1), random(-1, 1)).normalize())
      const stretches = [...trace(holes, boxes, i % 12, first, 9)]
      const { cell, ray, length, travelled, warps } = stretches.at(-1)
      const position = first.at(travelled + length / 2, new Vector3())
      const velocity = first.direction.clone()
      const rotation = { qx: 0.5, qy: 0.5, qz: -0.5, qw: 0.5 }
      const turned = new Quaternion(...Object.values(rotation))
      for (const { matrix } of warps) turned.premultiply(new Quaternion().setFromRotationMatrix(matrix))
      tracker.place(0, ...first.origin, 0, i % 12)
      entered.length = 0
      expect(tracker.blockerOf(0, ...position)).toBe(-1)
      expect(tracker.carry(0, position, rotation, velocity)).toBe(warps.length > 0)
      expect([tracker.cell[0], entered]).toEqual([cell, stretches.slice(1).map((each) => each.cell)])
      expect(position.distanceTo(ray.at(length / 2, new Vector3())) + velocity.distanceTo(ray.direction)).toBeCloseTo(
        0,
        6,
      )
      expect(turned.angleTo(new Quaternion(...Object.values(rotation)))).toBeCloseTo(0, 5)
      warped += warps.length
    }
  })
  fc.assert(property, { numRuns: 15 })
  expect(warped).toBeGreaterThan(30)
})

test('with hulls, things are found after any jump, span their doorways, and have events that pair', () => {
  const property = fc.property(randoms, (random) => {
    const { layout, cells, boxes } = makeHouse(random, { warps: 0 })
    const tracker = createCellTracker({ cells, capacity: 6 })
    const { where } = watch(tracker)
    const out = new Uint32Array(layout.cellCount)
    let saved = viaJson(tracker)
    for (let i = 0; i < 200; i++) {
      const id = random.below(6)
      const choice = tracker.has(id) ? random.below(12) : 0
      const step = (column) => column[id] + random(-3, 3)
      if (choice === 0) tracker.place(id, random(-9, 14), random(-8, 4), random(-9, 14), random(0, 2))
      else if (choice === 1) tracker.delete(id)
      else if (choice === 2) saved = viaJson(tracker)
      else if (choice === 3) tracker.load(saved)
      else tracker.move(id, step(tracker.x), step(tracker.y), step(tracker.z))
      if (choice === 3) expect(viaJson(tracker)).toEqual(saved)
      const centre = new Vector3(tracker.x[id], tracker.y[id], tracker.z[id])
      const cell = tracker.has(id) ? boxes.findIndex((box) => box.containsPoint(centre)) : -1
      const spanned = new Set(cell < 0 ? [] : [cell])
      for (const each of spanned) {
        for (const { from, to, polygon } of layout.portals.filter(({ from, to }) => from === each || to === each)) {
          const gap = boxes[0].clone().setFromPoints(polygon.map(vector)).distanceToPoint(centre)
          if (gap <= tracker.radius[id]) spanned.add(from).add(to)
        }
      }
      expect([tracker.cell[id], where]).toEqual([cell, [...tracker.cell]])
      expect([...out.subarray(0, tracker.cellsOf(id, out))].sort()).toEqual([...spanned].sort())
    }
  })
  fc.assert(property, { numRuns: 10 })
})

test('events pair even if listeners move things or throw', () => {
  const tracker = createCellTracker({ cells: createCells(row), capacity: 1 })
  tracker.onEnter((id, cell) => {
    if (cell === 2) tracker.place(id, 1, 1, 2)
    if (cell === 1) throw new Error('mine')
  })
  const { where, entered } = watch(tracker)
  tracker.place(0, 1, 1, 2)
  expect(() => tracker.move(0, 10, 1, 2)).toThrow('mine')
  expect([entered, where, tracker.x[0]]).toEqual([[0, 1, 2, 0], [0], 1])
})

test('a shut door is reported but still tracked through, and a shut warp carries nothing', () => {
  const loop = { from: { room: 'a', wall: '-x' }, to: { room: 'b', wall: '+x' }, width: 2, height: 2 }
  const cells = createCells(buildCells({ rooms, doorways: { ab: { from: 'a', to: 'b' }, loop } }))
  const tracker = createCellTracker({ cells, capacity: 1 })
  tracker.place(0, 1, 1, 2)
  expect(() => tracker.move(0, -1e9, 1, 2)).toThrow('Use place')
  cells.slide(0, 0.25, { x: 0, y: 0, z: -1 })
  expect([tracker.blockerOf(0, 4.1, 1, 2), tracker.blockerOf(0, 4.1, 1, 3.5)]).toEqual([0, -1])
  expect([tracker.move(0, 7, 1, 2), tracker.cell[0]]).toEqual([false, 1])
  cells.setOpen(1, false)
  expect([0, 1].map(cells.isOpen)).toEqual([true, false])
  expect([tracker.blockerOf(0, 8.2, 1, 2), tracker.move(0, 8.2, 1, 2), tracker.cell[0]]).toEqual([1, false, -1])
})

test('a doorway in a thick wall is part of a room, and planes cut a hull', () => {
  const cells = createCells(row)
  expect([cells.locate(8.25, 1, 2), cells.locate(8.25, 1, 1)]).toEqual([row.cell.c, -1])
  const planes = [{ x: -0.6, y: -0.8, z: 0, offset: 2.4 }]
  const wedge = createCells({ cellCount: 1, portals: [], hulls: [{ ...row.hulls[0], planes }] })
  expect([wedge.locate(1, 1, 1), wedge.locate(3, 2, 1)]).toEqual([0, -1])
})

test('mistakes are named, and change nothing', () => {
  const cells = createCells(row)
  const tracker = createCellTracker({ cells, capacity: 2 })
  const [a, b, c, d] = row.portals[0].polygon
  const dart = [a, b, vector(a).lerp(vector(c), 0.2), d]
  const plan = (door) => () => buildCells({ rooms, doorways: { door } })
  const layout = (change) => () => createCells({ ...row, portals: [{ ...row.portals[0], ...change }] })
  cells.slide(0, 0.5)
  tracker.place(0, 1, 1, 1)
  const before = [viaJson(cells), viaJson(tracker)]
  const mistakes = {
    'no room "attic"': plan({ from: 'a', to: 'attic' }),
    "doesn't fit": plan({ from: 'a', to: 'b', width: 2, offset: 1.5 }),
    overlap: plan({ from: 'a', to: 'a' }),
    'is "north"': plan({ from: { room: 'a', wall: 'north' }, to: { room: 'b', wall: '+y' }, width: 1, height: 1 }),
    'flat and convex': layout({ polygon: dart }),
    'needs a transform': layout({ to: 0 }),
    'unit quaternion': layout({ transform: { x: 0, y: 0, z: 0 } }),
    'outside its frame': () => cells.reshape(0, [a, b, { ...c, y: 9 }]),
    'must be convex': () => cells.reshape(0, dart),
    'slide across': () => cells.slide(0, 0.2, { x: 1, y: 0, z: 0 }),
    'from 0 to 1': () => cells.slide(0, Number.NaN),
    'shapes[0].portal': () => cells.load({ ...before[0], shut: [1], shapes: [{ portal: 7 }] }),
    'things[1][1]': () =>
      tracker.load({
        ...before[1],
        things: [
          [0, 1, 5, 1, 1, 0],
          [1, 3, 0, 0, 0, 0],
        ],
      }),
    'not tracked': () => tracker.move(1, 0, 0, 0),
    NaN: () => tracker.move(0, 5, Number.NaN, 0),
    'no hulls': () => createCellTracker({ cells: createCells({ ...row, hulls: [] }), capacity: 1 }).place(0, 0, 0, 0),
  }
  for (const [words, mistake] of Object.entries(mistakes)) {
    expect(mistake, words).toThrow(FarfieldError)
    expect(mistake).toThrow(words)
  }
  expect([viaJson(cells), viaJson(tracker)]).toEqual(before)
})

// These are version 1, and must always load, so never edit them.
test('saved doors and tracked cells load whole, and save as they were', () => {
  const corners = [4, 0, 0, 4, 2, 0, 4, 2, 1, 4, 0, 1]
  const doors = { format: 'doors', version: 1, portalCount: 2, shut: [1], shapes: [{ portal: 0, corners }] }
  const things = [
    [0, 0, 1, 1, 0.5, 0.25],
    [2, -1, 99, 1, 3, 0],
  ]
  const tracked = { format: 'tracked cells', version: 1, cellCount: 3, things }
  const cells = createCells(row)
  const tracker = createCellTracker({ cells, capacity: 3 })
  cells.load(doors)
  tracker.load(tracked)
  expect([cells.isOpen(0), cells.isOpen(1)]).toEqual([true, false])
  expect([0, 1, 2].map((id) => tracker.has(id) && tracker.cell[id])).toEqual([0, false, -1])
  // The first door is open only up to z = 1.
  expect([tracker.blockerOf(0, 6, 1, 0.5), tracker.blockerOf(0, 6, 1, 3.5)]).toEqual([-1, 0])
  expect([viaJson(cells), viaJson(tracker)]).toEqual([doors, tracked])
})
