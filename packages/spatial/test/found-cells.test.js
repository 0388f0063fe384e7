import { findParts, hashBytes } from '@farfield/base'
import { defineLeaf, inSightThrough, scattered } from '@farfield/collective'
import { createSimulation } from '@farfield/simulation'
import {
  createAwakeCells,
  createCellTracker,
  createDoorSight,
  createHearing,
  createPortalCount,
  createPortalCuller,
  createPvsWithin,
} from '@farfield/spatial'
import { findCells, loadCells } from '@farfield/spatial/occlusion'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { columnsOf, createRayCaster, viewFrom } from '../../../test/support/levels.ts'
import { randomOf, randoms } from './houses.js'
import { eyeAt, HALL, meshOf, panelOf, posed, poseOf, wallAround } from './plain-walls.js'

const [FRONT, BACK] = [
  [0.5, 1, 5],
  [0.5, 1, -5],
]
const DOOR = { name: 'door', ...meshOf(panelOf(0, 0, 1, 2, 0.04)) }
const HOUSE = { ...meshOf([...HALL, ...wallAround(0, 0, 1, 2, 0.3)]), doors: [DOOR] }
const inHall = (random) => [random(-6, 6), random(0, 4), random(-8, 8)]

function slanted(pose = poseOf(0.5, 0.2)) {
  const walls = posed([...HALL, ...wallAround(0, 0, 1, 2, 0.3)], pose)
  return { ...walls, doors: [{ name: 'tür 🚪', ...posed(panelOf(0, 0, 1, 2), pose) }] }
}

function listed(cells, view, spheres) {
  const out = new Uint32Array(spheres.length)
  return [...out.subarray(0, cells.cull(view, columnsOf(spheres), spheres.length, out))]
}

/** Thing 0 is in front of the door, and thing 1 behind it. */
function trackPair(cells) {
  const tracker = createCellTracker({ cells, capacity: 2 })
  return { tracker, front: tracker.place(0, ...FRONT), back: tracker.place(1, ...BACK) }
}

test('cull takes plain arrays, one radius and a short list, and reports the cells that it reached', () => {
  const cells = findCells(HOUSE)
  const spheres = { x: [0.5, -5, 0.5, 0.5, 0.5], y: [1, 1, 1, 1, 1], z: [-5, -5, 7, 2, 1], radius: 0.2 }
  const [view, out, reached] = [viewFrom([...FRONT, 0]), new Uint32Array(2), new Uint32Array(cells.cellCount)]
  const reaches = (point) => reached.subarray(0, cells.reached(reached)).includes(cells.locate(...point))
  expect([cells.cull(view, spheres, 5, out), ...out, reaches(BACK)]).toEqual([3, 0, 3, true])
  cells.setDoorOpen('door', false)
  expect([cells.cull(view, spheres, 4, out), out[0], reaches(FRONT), reaches(BACK)]).toEqual([1, 3, true, false])
  expect(cells.cull(view, { ...spheres, radius: Number.POSITIVE_INFINITY }, 5, out)).toBe(5)
  expect(() => cells.cull(view, spheres, 6, out)).toThrow(/count is 6/)
  expect(() => cells.setDoorOpen('gate', true)).toThrow(/no door named 'gate'/)
  expect([cells.doors, findParts({ cells })('cells').length]).toEqual([['door'], 1])
})

test('the boxes fill the bounds, and locate and touching agree with them', () => {
  const cells = findCells(slanted())
  const boxes = []
  cells.forEachBox((cell, min, max) => boxes.push({ cell, min: Object.values(min), max: Object.values(max) }))
  const volumeOf = (min, max) => max.reduce((volume, side, axis) => volume * (side - min[axis]), 1)
  const whole = volumeOf(Object.values(cells.bounds.min), Object.values(cells.bounds.max))
  expect(boxes.reduce((sum, { min, max }) => sum + volumeOf(min, max), 0)).toBeCloseTo(whole, 5)
  const out = new Uint32Array(cells.cellCount)
  const property = fc.property(randoms, (random) => {
    const [point, radius] = [inHall(random).map((value) => value * 2), random(0, 3)]
    const gapTo = ({ min, max }) => Math.hypot(...point.map((at, axis) => Math.max(min[axis] - at, 0, at - max[axis])))
    expect(cells.locate(...point)).toBe(boxes.find((box) => gapTo(box) === 0)?.cell ?? -1)
    expect(new Set(out.subarray(0, cells.touching(...point, radius, out)))).toEqual(
      new Set(boxes.filter((box) => gapTo(box) <= radius).map(({ cell }) => cell)),
    )
  })
  fc.assert(property, { numRuns: 40 })
  expect([cells.covers(0, 0, 0, 1, 0), cells.covers(0, 0, 0, 50, 0)]).toEqual([true, false])
})

test('a portal culler lists what cull does, and each point that shows is in the rectangle of a cell beside it', () => {
  const walls = slanted()
  const [cells, caster, pose] = [findCells(walls), createRayCaster(walls), poseOf(0.5, 0.2)]
  const tracker = createCellTracker({ cells, capacity: 60 })
  const culler = createPortalCuller({ cells, tracker })
  const near = new Uint32Array(cells.cellCount)
  let shown = 0
  const property = fc.property(randoms, (random) => {
    const spheres = Array.from({ length: 60 }, (_, id) => [
      ...pose(inHall(random)).map((at) => at * (id < 5 ? 9 : 1)),
      random(0, 0.5),
    ])
    for (const [id, sphere] of spheres.entries()) tracker.place(id, ...sphere)
    const [eye, target] = [pose(inHall(random)), pose(inHall(random))]
    const view = viewFrom(eyeAt(eye, target), random() < 0.3 ? { projection: 'orthographic', extent: 3 } : {})
    expect(culler.cull(view, cells.locate(...eye))).toBe(1)
    const [pass] = culler.passes
    expect([...pass.things.subarray(0, pass.thingCount)]).toEqual(listed(cells, view, spheres))
    if (!caster.isClear(eye, target)) return
    const holdsMiddle = (at) =>
      pass.cellRectangles.subarray(at * 4, at * 4 + 4).every((side, i) => (i < 2 ? side <= 0 : side >= 0))
    const inMiddle = pass.cells.subarray(0, pass.cellCount).filter((_, at) => holdsMiddle(at))
    expect(near.subarray(0, cells.touching(...target, 0.25, near)).some((cell) => inMiddle.includes(cell))).toBe(true)
    shown++
  })
  fc.assert(property, { numRuns: 30 })
  expect(shown).toBeGreaterThan(8)
})

test('a tracked thing walks through the doorway, is told of a shut door, and keeps to its side of a wall that it brushes', () => {
  const pose = poseOf(0.5)
  const cells = findCells(slanted(pose))
  const tracker = createCellTracker({ cells, capacity: 2 })
  const entered = []
  tracker.onEnter((_, cell) => entered.push(cell))
  tracker.place(0, ...pose(FRONT))
  cells.setDoorOpen('tür 🚪', false)
  const blockers = []
  for (let z = 5; z >= -5; z -= 0.125) {
    blockers.push(tracker.blockerOf(0, ...pose([0.5, 1, z])))
    tracker.move(0, ...pose([0.5, 1, z]))
  }
  expect([tracker.cell[0], entered.at(-1)]).toEqual([0, 0].map(() => cells.locate(...pose(BACK))))
  expect(blockers.some((portal) => cells.portalsOf('tür 🚪').includes(portal))).toBe(true)

  const thin = findCells(meshOf([...HALL, ...panelOf(-6, 0, 6, 4).map((quad) => quad.map(poseOf(0, 0, [0, 0, 0.2])))]))
  const walker = createCellTracker({ cells: thin, capacity: 2 })
  for (const [id, side] of [1, -1].entries()) {
    const room = walker.place(id, 0, 1, 3 * side)
    walker.move(id, 0, 1, 0.2 + 0.001 * side)
    expect(walker.cell[id]).toBe(room)
  }
  expect(walker.cell[0]).not.toBe(walker.cell[1])
})

test.for([
  ['a snug door', DOOR, false],
  ['a door with a gap under it', { name: 'door', ...meshOf(panelOf(0, 0.05, 1, 2)) }, true],
  ['a glass door', { name: 'door', positions: [], indices: [], panes: DOOR }, true],
])('%s muffles sound and bars the way, and ends sight only if nothing shows past it', ([, door, showsPast]) => {
  const cells = findCells({ ...HOUSE, doors: [door] })
  const { tracker, front, back } = trackPair(cells)
  const pvs = createPvsWithin(cells.layout, cells.cellCount)
  const hearing = createHearing({ tracker, listeners: [0] })
  const count = createPortalCount({ tracker, players: [0], passesShutDoors: false })
  const awake = createAwakeCells({ pvs, graph: cells.layout, isOpen: cells.isOpen })
  const sight = createDoorSight({ cells, pvs })
  function sense() {
    awake.update([front])
    return [hearing.measure(0, 2)[1], count.measure(0, 2)[1] <= 8, awake.isAwake[back] === 1, sight.canSee(front, back)]
  }
  const [openLoss, ...open] = sense()
  cells.setDoorOpen('door', false)
  const [shutLoss, ...shut] = sense()
  expect(openLoss).toBeCloseTo(10, 0)
  expect(shutLoss - openLoss).toBeGreaterThan(19)
  expect([open, shut]).toEqual([
    [true, true, true],
    [false, showsPast, showsPast],
  ])
})

test('an observer unfolds those behind a door only while it is open', () => {
  const cells = findCells(HOUSE)
  const sight = createDoorSight({ cells, pvs: createPvsWithin(cells.layout, cells.cellCount) })
  const root = scattered(defineLeaf({ name: 'ant', radius: 0.1 }), { count: 36, spacing: 1.5 })
  const unfold = { dwell: 0, ease: 0, margin: 0 }
  const { population, step } = createSimulation({ hertz: 10, population: { root, seed: 1, budget: 36, unfold } })
  const observer = population.observe({
    position: { x: 0.5, y: 1, z: 5 },
    range: 50,
    when: inSightThrough(cells, sight),
  })
  function liveDepths(isOpen) {
    cells.setDoorOpen('door', isOpen)
    step(0.2)
    return observer.live().map((ant) => population.inspect(ant).position.z)
  }
  const [open, shut] = [true, false].map(liveDepths)
  expect(Math.min(...open)).toBeLessThan(-2)
  expect(Math.min(...shut)).toBeGreaterThan(-0.5)
  expect(shut.filter((z) => z > 0.5).length).toBe(open.filter((z) => z > 0.5).length)
})

test('bytes reopen as the same cells, and the state of the doors is saved apart', () => {
  const cells = findCells(slanted())
  const bytes = cells.toBytes()
  const loaded = loadCells(bytes.slice().buffer)
  expect(JSON.stringify([loaded.layout, loaded.doors, loaded.bounds])).toBe(
    JSON.stringify([cells.layout, cells.doors, cells.bounds]),
  )
  expect(hashBytes(loaded.toBytes())).toBe(hashBytes(bytes))
  const [eye, behind] = [FRONT, BACK].map(poseOf(0.5, 0.2))
  const shown = () => listed(loaded, viewFrom(eyeAt(eye, behind)), [[...behind, 0.5]])
  expect(shown()).toEqual([0])
  cells.setDoorOpen('tür 🚪', false)
  loaded.load(cells.save())
  expect(shown()).toEqual([])
})

test('damaged bytes are refused, and bytes changed behind a good checksum load or are refused', () => {
  const bytes = findCells(HOUSE).toBytes()
  expect(() => loadCells(bytes.subarray(0, -1))).toThrow(/its header needs/)
  expect(() => loadCells(bytes.with(4, 2))).toThrow(/version 2/)
  expect(() => loadCells(bytes.with(60, bytes[60] ^ 1))).toThrow(/checksum/)
  expect(() => loadCells(new Uint8Array(0))).toThrow(/FFCL/)
  const random = randomOf(1)
  for (let at = 16; at < bytes.length; at++) {
    const changed = bytes.with(at, random.below(256))
    new DataView(changed.buffer).setUint32(8, hashBytes(changed.subarray(12)), true)
    try {
      listed(loadCells(changed), viewFrom([...FRONT, 0]), [[...BACK, 1]])
    } catch (error) {
      expect(error.message).toMatch(/can't be loaded as cells/)
    }
  }
})

test('a flat mesh, a far one and rooms kilometres apart all hide things, in few cells', () => {
  const sees = (cells, eye, point) => listed(cells, viewFrom(eyeAt(eye, point)), [[...point, 0.3]]).length === 1
  const flat = findCells(meshOf(panelOf(-50, -50, 50, 50)))
  expect([sees(flat, [0, 0, 3], BACK), sees(flat, FRONT, [9, 1, 2]), sees(flat, [0, 0, 70], [0, 0, -2])]).toEqual([
    false,
    true,
    false,
  ])
  for (const shift of [
    [5000, 300, -5000],
    [9e8, 9e8, 9e8],
  ]) {
    const far = poseOf(0, 0, shift)
    const quads = [...HALL, ...wallAround(0, 0, 1, 2, 0.3)]
    const cells = findCells(meshOf([...(shift[0] < 1e6 ? quads : []), ...quads.map((quad) => quad.map(far))]))
    expect([sees(cells, far(FRONT), far(BACK)), sees(cells, far(FRONT), far([-5, 1, -5]))]).toEqual([true, false])
    expect(cells.cellCount).toBeLessThan(100)
  }
})

test('a level past a limit is refused with what to do, which then works', () => {
  const ground = meshOf(panelOf(-5e4, -5e4, 5e4, 5e4))
  expect(() => findCells(ground)).toThrow(/10000000000 m² of surface.*bounds or a larger voxelSize/)
  const bounds = { min: { x: -9, y: -9, z: -9 }, max: { x: 9, y: 9, z: 9 } }
  for (const options of [{ bounds }, { voxelSize: 1000 }])
    expect(findCells(ground, options).cellCount).toBeGreaterThan(1)
  expect(() => findCells({ positions: [0, 0, 0, 1e8, 0, 0, 0, 1e-9, 0], indices: [0, 1, 2] })).toThrow(/across in x/)
  expect(() => findCells({ positions: [0, 0, Number.NaN], indices: [0, 0, 0] })).toThrow(/NaN as the z of corner 0/)
  expect(() => findCells(HOUSE, { voxelSize: 0 })).toThrow(/voxelSize/)
  expect(() => findCells(HOUSE, { bounds: { min: bounds.max, max: bounds.min } })).toThrow(/max x of the bounds/)
  expect(findCells({ positions: [0, 0, 0, 1, 1, 1], indices: [0, 0, 0, 0, 1, 1] }).cellCount).toBe(1)
})

test('progress rises to 1', () => {
  const shares = []
  findCells(slanted(), { onProgress: (share) => shares.push(share) })
  expect([shares.length > 20, shares.at(-1)]).toEqual([true, 1])
  expect(shares).toEqual([...new Set(shares)].sort((a, b) => a - b))
})
