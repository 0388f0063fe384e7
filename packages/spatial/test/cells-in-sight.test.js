import { bakePvs, createAwakeCells, createCells, createDoorSight, createPvsWithin } from '@farfield/spatial'
import fc from 'fast-check'
import { Ray, Sphere, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { makeHouse, randoms, trace } from './houses.js'

const ascending = (ids) => [...ids].sort((a, b) => a - b)
const directionOf = (random) => new Vector3(random(-1, 1), random(-1, 1), random(-1, 1)).normalize()

function touched(cells, { x, y, z }, radius) {
  const out = new Uint32Array(cells.cellCount)
  return ascending(out.subarray(0, cells.touching(x, y, z, radius, out)))
}

test('a sphere touches the rooms that brute force finds, and none that is clear of it', () => {
  fc.assert(
    fc.property(randoms, (random) => {
      const { cells, boxes } = makeHouse(random)
      const meeting = (sphere) =>
        boxes.flatMap((box, i) => (box.intersectsSphere(sphere) ? cells.layout.hulls[i].cell : []))
      for (let i = 0; i < 30; i++) {
        const centre = new Vector3(random(-12, 18), random(-12, 8), random(-12, 18))
        const radius = random() < 0.2 ? 0 : random(0, 3) ** 2
        const found = touched(cells, centre, radius)
        expect(found).toEqual(expect.arrayContaining(meeting(new Sphere(centre, radius))))
        expect(meeting(new Sphere(centre, radius + 1e-3))).toEqual(expect.arrayContaining(found))
      }
    }),
    { numRuns: 30 },
  )
})

test('among cut hulls, the cell of every point in a sphere is touched once, and so is a cell with no hull', () => {
  let cutAway = 0
  fc.assert(
    fc.property(randoms, (random) => {
      const hulls = Array.from({ length: 12 }, () => {
        const min = new Vector3(random(-8, 4), random(-8, 4), random(-8, 4))
        const max = min.clone().addScalar(random(2, 8))
        const normal = directionOf(random)
        const planes = [{ ...normal, offset: -normal.dot(min.clone().lerp(max, 0.5)) }]
        return { cell: random.below(6), min, max, planes }
      })
      const [cut, whole] = [hulls, hulls.map((hull) => ({ ...hull, planes: [] }))].map((hulls) =>
        createCells({ cellCount: 7, portals: [], hulls }),
      )
      const [centre, radius] = [new Vector3(random(-6, 6), random(-6, 6), random(-6, 6)), random(0, 4)]
      const found = touched(cut, centre, radius)
      expect([new Set(found).size, found.includes(6)]).toEqual([found.length, true])
      const points = Array.from({ length: 200 }, (_, i) =>
        centre.clone().addScaledVector(directionOf(random), i % 2 ? radius : random(0, radius)),
      )
      const located = points.map(({ x, y, z }) => cut.locate(x, y, z))
      expect(located.filter((cell) => cell >= 0 && !found.includes(cell))).toEqual([])
      cutAway += touched(whole, centre, radius).length - found.length
    }),
  )
  expect(cutAway).toBeGreaterThan(5)
})

test('touching counts past a short list, takes an endless sphere, and refuses a bad one', () => {
  const cube = (cell) => ({ cell, min: { x: cell, y: 0, z: 0 }, max: { x: cell + 1, y: 1, z: 1 } })
  const cells = createCells({ cellCount: 4, portals: [], hulls: [0, 1, 2].map(cube) })
  expect(cells.touching(1, 0.5, 0.5, 0, new Uint32Array(1))).toBe(3)
  expect(touched(cells, { x: 1e9, y: 0, z: 0 }, Number.POSITIVE_INFINITY)).toEqual([0, 1, 2, 3])
  expect(() => touched(cells, { x: Number.NaN, y: 0, z: 0 }, 1)).toThrow('NaN')
  expect(() => touched(cells, { x: 0, y: 0, z: 0 }, -1)).toThrow('radius is -1')
})

test('a door sight holds every cell that a ray enters, and follows each way of working a door', () => {
  const met = { shutOut: 0, entered: 0 }
  fc.assert(
    fc.property(randoms, (random) => {
      const { layout, cells, boxes, holes, pointIn } = makeHouse(random, { size: [3, 2, 3] })
      const pvs = bakePvs(layout)
      const sight = createDoorSight({ cells, pvs })
      const all = [...boxes.keys()]
      for (const from of all) {
        for (let i = 0; i < 30; i++) {
          const entered = [...trace(holes, boxes, from, new Ray(pointIn(from), directionOf(random)), 3)]
          expect(entered.filter(({ cell }) => !sight.canSee(from, cell))).toEqual([])
          met.entered += entered.length - 1
        }
      }
      const saved = cells.save()
      const changes = [
        (portal) => cells.setOpen(portal, !cells.isOpen(portal)),
        (portal) => cells.slide(portal, random.below(2)),
        (portal) => cells.reshape(portal, random() < 0.5 ? [] : undefined),
        () => cells.load(saved),
      ]
      for (let i = 0; i < 40; i++) {
        const from = all[i >> 3]
        changes[random.below(4)](random.below(cells.portalCount))
        const reached = new Set([from])
        for (const cell of reached) {
          for (const [portal, ends] of layout.portals.entries()) {
            const other = ends.from === cell ? ends.to : ends.to === cell ? ends.from : -1
            if (cells.isOpen(portal) && pvs.canSee(from, other)) reached.add(other)
          }
        }
        const out = new Uint32Array(all.length)
        expect(all.filter((to) => sight.canSee(from, to))).toEqual(ascending(reached))
        expect(ascending(out.subarray(0, sight.visibleFrom(from, out)))).toEqual(ascending(reached))
        met.shutOut += all.filter((to) => pvs.canSee(from, to)).length - reached.size
      }
      expect([sight.canSee(-1, 0), sight.canSee(0, all.length)]).toEqual([false, false])
    }),
    { numRuns: 10 },
  )
  expect(Math.min(met.shutOut, met.entered)).toBeGreaterThan(50)
})

test('a door sight answers alike for cells that are asked about in turn, and for more than it remembers', () => {
  fc.assert(
    fc.property(randoms, (random) => {
      const { layout, cells } = makeHouse(random, { size: [5, 2, 4], warps: 0 })
      const pvs = createPvsWithin(layout, 3)
      const sight = createDoorSight({ cells, pvs })
      const awake = createAwakeCells({ pvs, graph: layout, isOpen: cells.isOpen })
      const all = [...Array(cells.cellCount).keys()]
      for (let i = 0; i < 400; i++) {
        if (i % 150 > 140) cells.setOpen(random.below(cells.portalCount), false)
        const from = random.below(i % 2 ? 3 : all.length)
        awake.update([from])
        expect(all.map((to) => Number(sight.canSee(from, to))).join()).toBe(awake.isAwake.join())
      }
    }),
    { numRuns: 3 },
  )
})
