// Law 11 for found cells, against an independent ray caster.
import { createCuller } from '@farfield/spatial'
import { findCells } from '@farfield/spatial/occlusion'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  columnsOf,
  createRayCaster,
  isInView,
  judge,
  LEVELS,
  loadLevel,
  newPlaces,
  shows,
  viewFrom,
} from '../../../test/support/levels.ts'
import { randoms } from './houses.js'
import { blockOf, eyeAt, HALL, meshOf, panelOf, posed, poseOf, wallAround } from './plain-walls.js'

const IS_SOAK = Boolean(process.env.FARFIELD_SOAK)
const SLOW = { timeout: 900_000 }
const runs = (count) => ({ numRuns: IS_SOAK ? count * 30 : count })
/** The width of the tube that holds a voxel whichever way it slides. */
const SURE_GAP = 0.25 * Math.sqrt(3)

function listed(cells, view, spheres) {
  const out = new Uint32Array(spheres.length)
  return [...out.subarray(0, cells.cull(view, columnsOf(spheres), spheres.length, out))]
}

/** Half of these keep to the grid's axes, where fences fall into step with it. */
const anyPose = (random) =>
  random() < 0.5
    ? poseOf((random.below(4) * Math.PI) / 2, 0, [random(), random(), random()])
    : poseOf(random(0, 7), random() < 0.5 ? 0 : random(-1, 1), [random(), random(), random()])

/** Looks from the front of the hall, through points of a hole, at specks in its back. Returns those that show and were culled. */
function missedThrough(cells, caster, pose, random, pointInHole) {
  const missed = []
  let seen = 0
  for (let i = 0; i < 150; i++) {
    const [x, y] = pointInHole()
    const slopes = [random(-1, 1), random(-1, 1)].map((slope) => slope ** 3)
    const [eye, speck] = [random(0.7, 7), -random(0.7, 7)].map((z) => pose([x + slopes[0] * z, y + slopes[1] * z, z]))
    if (!caster.isClear(eye, speck)) continue
    seen++
    const options = i % 3 ? { near: 0.01 } : { projection: 'orthographic', near: 0, extent: 0.01 }
    if (listed(cells, viewFrom(eyeAt(eye, speck), options), [[...speck, 0]]).length === 0) missed.push({ eye, speck })
  }
  return { seen, missed }
}

test.for(IS_SOAK ? LEVELS : ['dungeon', 'zdm2'])(
  '%s: most of what is hidden is culled, and nothing that shows',
  SLOW,
  (name, context) => {
    const level = loadLevel(name, context)
    const cells = findCells(level.mesh)
    let [hidden, culled] = [0, 0]
    for (let eye = 0; eye < level.eyes.length; eye += IS_SOAK ? 1 : 4) {
      const view = viewFrom(level.eyes[eye])
      const [kept, visible] = [new Set(listed(cells, view, level.spheres)), new Set(level.visible[eye])]
      const inView = [...level.spheres.keys()].filter((row) => isInView(view, level.spheres[row]))
      expect(inView.filter((row) => visible.has(row) && !kept.has(row))).toEqual([])
      hidden += inView.filter((row) => !visible.has(row)).length
      culled += inView.filter((row) => !kept.has(row)).length
    }
    expect(culled / hidden).toBeGreaterThan(0.8)
    expect(cells.toBytes().length).toBeLessThan(400_000)
    if (!IS_SOAK && name !== 'dungeon') return
    const { eyes, spheres } = newPlaces(level, 7, IS_SOAK ? 300 : 20, IS_SOAK ? 2000 : 200)
    const views = eyes.map((eye, i) => viewFrom(eye, i % 5 ? {} : { projection: 'orthographic', extent: 4 }))
    const { share, visible, wrong } = judge(cells, level.caster, views, spheres)
    expect([wrong, share > 0.8, visible > 100]).toEqual([[], true, true])
  },
)

test('a fence is seen through, even one whose bars are in step with the voxels', SLOW, () => {
  let seen = 0
  const property = fc.property(randoms, (random) => {
    const period = [0.125, 0.25, 0.5, random(0.1, 0.5)][random.below(4)]
    const [gap, thickness] = [random(0.05, period - 0.02), random() < 0.3 ? 0 : random(0.01, 0.1)]
    const bars = Array.from({ length: Math.ceil(3 / period) }, (_, i) =>
      panelOf(i * period + gap, 0, (i + 1) * period, 3, thickness),
    )
    const pose = anyPose(random)
    const walls = posed([...HALL, ...wallAround(0, 0, 3, 3, thickness), ...bars.flat()], pose)
    const found = missedThrough(findCells(walls), createRayCaster(walls), pose, random, () => [
      random(0, 3),
      random(0, 3),
    ])
    expect(found.missed).toEqual([])
    seen += found.seen
  })
  fc.assert(property, runs(12))
  expect(seen).toBeGreaterThan(300)
})

test(
  'a hole in a wall at any angle loses no sight if it holds a voxel, and next to none if it is 2 cm wide',
  SLOW,
  () => {
    let [seen, missed, hidden] = [0, 0, 0]
    const property = fc.property(randoms, (random) => {
      const [left, bottom] = [random(-2, 2), random() < 0.3 ? 0 : random(0.5, 2)]
      const [width, height] = [0, 1].map(() => [0.02, random(0.02, 0.3), random(0.3, 1.5)][random.below(3)])
      const pose = anyPose(random)
      const thickness = random() < 0.3 ? 0 : random(0.01, 1)
      const walls = posed([...HALL, ...wallAround(left, bottom, left + width, bottom + height, thickness)], pose)
      const cells = findCells(walls)
      const found = missedThrough(cells, createRayCaster(walls), pose, random, () => [
        left + random(0, width),
        bottom + random(0, height),
      ])
      if (Math.min(width, height) >= SURE_GAP) expect(found.missed).toEqual([])
      seen += found.seen
      missed += found.missed.length
      const [eye, aside] = [pose([-5, 2, 6]), pose([-5, 2, -6])]
      hidden += 1 - listed(cells, viewFrom(eyeAt(eye, aside)), [[...aside, 0.2]]).length
    })
    fc.assert(property, runs(16))
    expect(missed / seen).toBeLessThan(0.005)
    expect(seen).toBeGreaterThan(300)
    expect(hidden).toBeGreaterThan(0.7 * runs(16).numRuns)
  },
)

test('among walls at random, no view loses a sphere that shows through a gap that holds a voxel', SLOW, () => {
  let [visible, shares] = [0, 0]
  const property = fc.property(randoms, (random) => {
    const anywhere = (reach) => [random(-reach, reach), random(-reach, reach), random(-reach, reach)]
    const sheets = Array.from({ length: 14 }, () => {
      const pose = poseOf(random() < 0.3 ? 0 : random(0, 7), random() < 0.5 ? 0 : random(0, 7), anywhere(5))
      return panelOf(-random(1, 6), -random(1, 6), random(1, 6), random(1, 6), random() < 0.7 ? 0 : random(0, 1)).map(
        (quad) => quad.map(pose),
      )
    }).flat()
    const walls = meshOf(sheets)
    const bounds = random() < 0.3 ? { min: { x: -4, y: -5, z: -6 }, max: { x: 6, y: 5, z: 4 } } : undefined
    const views = Array.from({ length: 9 }, (_, i) => {
      const [a, , c] = sheets[random.below(sheets.length)]
      const byWall = a.map((value, axis) => (value + c[axis]) / 2 + random(-0.02, 0.02))
      const lens = [
        {},
        { fieldOfView: random(0.2, 3) },
        { projection: 'orthographic', near: random(-2, 1), far: random(5, 60) },
      ]
      return viewFrom(eyeAt([anywhere(6), byWall, anywhere(30)][Math.floor(i / 3)], anywhere(3)), lens[i % 3])
    })
    const spheres = Array.from({ length: 100 }, () => [...anywhere(random() < 0.8 ? 7 : 20), random() ** 3])
    const judged = judge(findCells(walls, { bounds }), createRayCaster(walls), views, spheres, 8)
    expect(judged.wrong.filter(({ metres }) => metres >= SURE_GAP)).toEqual([])
    expect(judged.wrong.length).toBeLessThan(0.02 * judged.visible)
    visible += judged.visible
    shares += judged.share
  })
  fc.assert(property, runs(8))
  expect(visible).toBeGreaterThan(500)
  expect(shares / runs(8).numRuns).toBeGreaterThan(0.15)
})

test('a shut door hides what is only behind it, and nothing that shows round it or through it', SLOW, () => {
  const property = fc.property(
    randoms,
    fc.constantFrom('snug', 'loose', 'ajar', 'glazed', 'in the open'),
    (random, fit) => {
      const pose = anyPose(random)
      const gap = fit === 'loose' ? random(0.02, 0.6) : 0
      const swing = poseOf(fit === 'ajar' ? random(0.2, 1) : 0)
      const leaf = panelOf(0, gap, 1.5 - gap, fit === 'glazed' ? 1.2 : 2.5, random() < 0.5 ? 0 : 0.05).map((quad) =>
        quad.map(swing),
      )
      const panes = fit === 'glazed' ? posed(panelOf(0, 1.2, 1.5, 2.5), pose) : undefined
      const door = { name: 'door', ...posed(leaf, pose), panes }
      const walls = posed([...HALL, ...(fit === 'in the open' ? [] : wallAround(0, 0, 1.5, 2.5, random(0, 0.5)))], pose)
      const cells = findCells({ ...walls, doors: [door] })
      expect(cells.portalsOf('door').length).toBeGreaterThan(0)
      const [eye, behind] = [pose([0.7, 1.2, 5]), pose([0.7, 1.2, -5])]
      for (const isOpen of [false, true]) {
        cells.setDoorOpen('door', isOpen)
        const caster = isOpen ? createRayCaster(walls) : createRayCaster(walls, door)
        expect(missedThrough(cells, caster, pose, random, () => [random(0, 1.5), random(0, 2.5)]).missed).toEqual([])
        if (fit === 'snug')
          expect(listed(cells, viewFrom(eyeAt(eye, behind)), [[...behind, 1]]).length).toBe(Number(isOpen))
      }
    },
  )
  fc.assert(property, runs(20))
})

test('a wall that is nearer than the near plane hides nothing, as it is not drawn', () => {
  const cells = findCells(meshOf([...HALL, ...panelOf(-6, 0, 6, 4)]))
  const counts = [0.1, 1.5].map((near) => listed(cells, viewFrom([0, 2, 1, 0], { near }), [[0, 2, -5, 0.5]]).length)
  expect(counts).toEqual([0, 1])
})

test('with no walls it lists what the plain culler does, but for spheres off the corners of the frustum', () => {
  const cells = findCells({ positions: [], indices: [] })
  const [culler, caster] = [createCuller({ capacity: 200 }), createRayCaster()]
  const property = fc.property(randoms, (random) => {
    const spheres = Array.from({ length: 200 }, () => [random(-9, 9), random(-9, 9), random(-9, 9), random(0, 1)])
    const projection = random() < 0.5 ? 'perspective' : 'orthographic'
    const turns = [0, 1].map(() => (random() < 0.5 ? (random.below(4) * Math.PI) / 2 : random(0, 7)))
    const view = viewFrom([random(-9, 9), random(-9, 9), random(-9, 9), ...turns], { projection, far: random(3, 20) })
    const [ours, plain] = [cells, culler].map((each) => listed(each, view, spheres))
    expect(ours).toEqual(plain.filter((row) => ours.includes(row) || shows(caster, view, spheres[row], 100)))
  })
  fc.assert(property, runs(40))
})

test('as a hider it agrees with its listing, and hides a box only if it hides every point of that', () => {
  const cells = findCells(meshOf([...HALL, ...wallAround(0, 0, 1, 2, 0.3), ...blockOf([-4, 0, 3], [-2, 4, 4])]))
  expect(cells.hidesSphere(0, 0, 100, 1)).toBe(false)
  let hiddenBoxes = 0
  const property = fc.property(randoms, (random) => {
    const inHall = () => [random(-6, 6), random(0, 4), random(-8, 8)]
    const view = viewFrom(eyeAt(inHall(), inHall()), random() < 0.3 ? { projection: 'orthographic', extent: 2 } : {})
    const spheres = Array.from({ length: 50 }, () => [...inHall(), random(0, 1)])
    const rows = listed(cells, view, spheres)
    expect([...spheres.keys()].filter((row) => !cells.hidesSphere(...spheres[row]))).toEqual(rows)
    for (const [x, y, z, size] of spheres) {
      if (!cells.hidesBox(x, y, z, x + size, y + 2 * size, z + 3 * size)) continue
      hiddenBoxes += Number(isInView(view, [x, y, z]))
      const corners = blockOf([x, y, z], [x + size, y + 2 * size, z + 3 * size]).flat()
      expect(corners.filter((corner) => !cells.hidesSphere(...corner, 0))).toEqual([])
    }
  })
  fc.assert(property, runs(20))
  expect(hiddenBoxes).toBeGreaterThan(20)
  expect([cells.hidesSphere(Number.NaN, 0, 0, 1), cells.hidesBox(0, 0, 0, 1, Number.NaN, 1)]).toEqual([false, false])
})
