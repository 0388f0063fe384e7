import { createView, setRotation } from '@farfield/base'
import {
  bakePvs,
  buildCells,
  createCells,
  createCellTracker,
  createPortalCuller,
  createPvs,
  parsePrt,
} from '@farfield/spatial'
import fc from 'fast-check'
import { Frustum, Raycaster, Sphere, Vector2, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { readData } from '../../../test/support/data.js'
import { cameraOf } from '../../../test/support/three.js'
import { holesOf, makeHouse, matrixOf, planeOf, randomOf, randoms, trace, vector, viewAt } from './houses.js'

const cellsOf = (pass) => [...pass.cells.subarray(0, pass.cellCount)]
const thingsOf = (pass) => [...pass.things.subarray(0, pass.thingCount)]
const holds = (sides, at, { x, y }) =>
  Math.min(x - sides[at], y - sides[at + 1], sides[at + 2] - x, sides[at + 3] - y) > -1e-4

function* raysOf(random, view, count) {
  const camera = cameraOf(view)
  const ahead = camera.getWorldDirection(new Vector3())
  for (let i = 0; i < count; i++) {
    const caster = new Raycaster()
    const pixel = new Vector2(random(-1, 1), random(-1, 1))
    caster.setFromCamera(pixel, camera)
    const { ray } = caster
    ray.origin.addScaledVector(ahead, vector(view).sub(ray.origin).dot(ahead))
    yield { pixel, ray, slant: ray.direction.dot(ahead) }
  }
}

/** The pass for a series of warps. Both ends of one can be in sight, so the stencil decides. */
function passAfter({ passes, passCount }, warps) {
  let index = 0
  for (const { portal, corners } of warps) {
    const isIt = (pass, i) =>
      i < passCount &&
      pass.parent === index &&
      pass.portal === portal &&
      corners.some((corner) => corner.distanceTo(new Vector3().fromArray(pass.corners)) < 1e-6)
    index = passes.findIndex(isIt)
    if (index < 0) throw new Error(`There is no pass through portal ${portal}`)
  }
  return passes[index]
}

function checkSeen(pass, cell, pixel) {
  const place = cellsOf(pass).indexOf(cell)
  if (place < 0) throw new Error(`Cell ${cell} was dropped`)
  if (!holds(pass.cellRectangles, place * 4, pixel) || !holds(pass.rectangle, 0, pixel))
    throw new Error(`Cell ${cell} is seen outside its rectangle`)
}

test.each(['perspective', 'orthographic'])('law 11: %s culling keeps all that rays see in a house', (projection) => {
  const met = { things: 0, warped: 0, spanning: 0, listed: 0, inFrustum: 0 }
  const property = fc.property(randoms, (random) => {
    const { layout, cells, boxes, holes, pointIn } = makeHouse(random, { warps: 8 })
    const tracker = createCellTracker({ cells, capacity: 300 })
    const frames = holesOf(layout)
    const bodies = boxes.map(() => [])
    const spheres = Array.from({ length: 300 }, (_, id) => {
      const cell = random.below(layout.cellCount)
      const hole = id % 3 === 0 && frames[cell].find(({ matrix }) => !matrix)
      const radius = hole ? 0.2 : random(0.05, 0.7)
      const centre = hole
        ? hole.corners[0].clone().lerp(hole.corners[2], 0.5).lerp(pointIn(cell), 0.02)
        : pointIn(cell, radius)
      tracker.place(id, ...centre, radius)
      for (const each of hole ? [cell, hole.target] : [cell]) bodies[each].push(id)
      return new Sphere(centre, radius)
    })
    const pvs = random() < 0.5 ? bakePvs(layout) : undefined
    const culler = createPortalCuller({ cells, tracker, pvs, maxDepth: 3, maxPasses: 500 })
    for (let i = 0; i < 8; i++) {
      const cell = random.below(layout.cellCount)
      const view = viewAt(random, pointIn(cell), { projection, extent: random(0.5, 4), far: random(8, 60) })
      culler.cull(view, cell)
      for (const pass of culler.passes.slice(0, culler.passCount)) {
        expect(new Set(thingsOf(pass)).size + new Set(cellsOf(pass)).size).toBe(pass.thingCount + pass.cellCount)
      }
      const camera = cameraOf(view)
      const frustum = new Frustum().setFromProjectionMatrix(camera.projectionMatrix.multiply(camera.matrixWorldInverse))
      met.inFrustum += spheres.filter((sphere) => frustum.intersectsSphere(sphere)).length
      met.listed += culler.passes[0].thingCount
      for (const { pixel, ray: first, slant } of raysOf(random, view, 120)) {
        const start = boxes.findIndex((box) => box.containsPoint(first.origin))
        if (start < 0) continue
        for (const { cell, ray, length, travelled, warps } of trace(holes, boxes, start, first, 3)) {
          if (travelled * slant > view.far) break
          const pass = passAfter(culler, warps)
          checkSeen(pass, cell, pixel)
          if (warps.length > 0) {
            const middle = ray.at(length / 2, new Vector3())
            const drawn = middle.clone().project(cameraOf(pass.view))
            if (planeOf(pass.clip).distanceToPoint(middle) < 0 || pixel.distanceTo(drawn) > 1e-6)
              throw new Error("A pass's view or clip is wrong")
            met.warped++
          }
          for (const id of bodies[cell]) {
            const along = ray.intersectSphere(spheres[id], new Vector3())?.distanceTo(ray.origin)
            const depth = (travelled + along) * slant
            if (!(along <= length && depth >= view.near && depth <= view.far)) continue
            if (!thingsOf(pass).includes(id)) throw new Error(`Thing ${id} was dropped`)
            met[tracker.cell[id] === cell ? 'things' : 'spanning']++
          }
        }
      }
    }
  })
  fc.assert(property, { numRuns: 20 })
  expect(Math.min(met.things, met.warped, met.spanning)).toBeGreaterThan(20)
  expect(met.listed).toBeLessThan(met.inFrustum * (projection === 'perspective' ? 0.35 : 0.8))
})

test.for(['start', 'lqdm2', 'lqdm11_nodetail', 'lq_e0m1', 'lq_e3m4', 'lq_e1m5'])(
  'in the level %s, culling keeps what rays see and tracking goes where they go',
  (name, context) => {
    const layout = parsePrt(readData(context, `portals/${name}.prt`))
    const cells = createCells(layout)
    const holes = holesOf(layout)
    const random = randomOf(layout.cellCount)
    const culler = createPortalCuller({ cells })
    const tracker = createCellTracker({ cells, capacity: 1 })
    const meanOf = (points) => points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length)
    const middles = holes.map((own) => meanOf(own.map(({ corners }) => meanOf(corners))))
    // A cell is convex, so the middle of its portals is in it, and clear of its faces if it is well behind each.
    const isRoomy = (cell) =>
      holes[cell].length > 1 &&
      holes[cell].every(
        ({ corners: [a, b, c] }) =>
          b.clone().sub(a).cross(c.clone().sub(a)).normalize().dot(middles[cell].clone().sub(a)) < -1,
      )
    const roomy = [...holes.keys()].filter(isRoomy)
    const met = { stretches: 0, listed: 0, inFrustum: 0 }
    for (let i = 0; i < 40; i++) {
      const start = roomy[random.below(roomy.length)]
      const view = viewAt(random, middles[start], { far: 1e5 })
      const camera = cameraOf(view)
      const frustum = new Frustum().setFromProjectionMatrix(camera.projectionMatrix.multiply(camera.matrixWorldInverse))
      culler.cull(view, start)
      met.listed += culler.passes[0].cellCount
      met.inFrustum += holes.filter((own) =>
        own.some(({ corners }) => corners.some((at) => frustum.containsPoint(at))),
      ).length
      for (const { pixel, ray: first } of raysOf(random, view, 60)) {
        for (const { cell, ray, length } of trace(holes, undefined, start, first, 0)) {
          checkSeen(culler.passes[0], cell, pixel)
          if (length < 0.1) continue
          tracker.place(0, ...first.origin, 0, start)
          tracker.move(0, ...ray.at(length / 2, new Vector3()))
          if (tracker.cell[0] !== cell) throw new Error(`Tracked to cell ${tracker.cell[0]}, not ${cell}`)
          met.stretches++
        }
      }
    }
    expect(met.stretches).toBeGreaterThan(500)
    expect(met.listed).toBeLessThan(met.inFrustum * (layout.cellCount > 500 ? 0.25 : 0.8))
  },
)

const room = (x, z) => ({ min: [x, 0, z], max: [x + 4, 3, z + 4] })
const door = (from, to, offset = 0) => ({ from, to, offset, width: 1, height: 2 })
const pair = buildCells({ rooms: { near: room(0, 0), far: room(0, -4) }, doorways: { door: door('near', 'far') } })

test('the room ahead stays visible from a doorway, or closer to it than the near plane', () => {
  const cells = createCells(pair)
  const tracker = createCellTracker({ cells, capacity: 2 })
  const culler = createPortalCuller({ cells, tracker })
  tracker.place(0, 0.5, 1, -2, 0.1)
  tracker.place(1, 0.5, 1, 2, 0.1)
  for (const z of [0.01, 1e-12, 0, -1e-12, -0.01]) {
    for (const cell of [0, 1]) {
      for (const [yaw, ahead] of [
        [0, 0],
        [Math.PI, 1],
      ]) {
        const view = createView({ x: 2, y: 1, z, near: 0.1 })
        setRotation(view, yaw, 0)
        culler.cull(view, cell)
        expect(thingsOf(culler.passes[0]), `z ${z}, cell ${cell}, yaw ${yaw}`).toEqual([ahead])
      }
    }
  }
})

test('a thing seen through either of two doors, among rooms in a cycle, is listed once', () => {
  const layout = buildCells({
    rooms: {
      hall: { min: [0, 0, 0], max: [8, 3, 4] },
      left: room(0, -4),
      right: room(4, -4),
      end: { min: [0, 0, -8], max: [8, 3, -4] },
    },
    doorways: {
      a: door('hall', 'left', 1),
      b: door('hall', 'right', -1),
      c: door('left', 'end'),
      d: door('right', 'end'),
      e: door('left', 'right'),
    },
  })
  const cells = createCells(layout)
  const tracker = createCellTracker({ cells, capacity: 3 })
  const culler = createPortalCuller({ cells, tracker })
  tracker.place(0, 1.5, 1, -6, 0.2)
  tracker.place(1, 6.5, 1, -6, 0.2)
  tracker.place(2, 4, 1.5, -6, 3)
  const seen = () => culler.cull(createView({ x: 4, y: 1, z: 3.9 }), 0) && thingsOf(culler.passes[0]).sort()
  expect(seen()).toEqual([0, 1, 2])
  cells.setOpen(layout.portal.a, false)
  expect(seen()).toEqual([1, 2])
  cells.slide(layout.portal.b, 0)
  expect(seen()).toEqual([])
})

test('a corridor that leads into itself is seen to a bounded depth', () => {
  const loop = { from: { room: 'only', wall: '-z' }, to: { room: 'only', wall: '+z' }, width: 2, height: 2 }
  const cells = createCells(buildCells({ rooms: { only: room(0, 0) }, doorways: { loop } }))
  for (const [limits, count] of [
    [{ maxDepth: 0 }, 1],
    [{ maxDepth: 6 }, 7],
    [{ maxPasses: 3 }, 3],
  ]) {
    const culler = createPortalCuller({ cells, ...limits })
    expect([culler.cull(createView({ x: 2, y: 1, z: 2 }), 0), culler.leftOut]).toEqual([count, 1])
    expect(culler.passes.map(({ view }) => view.z)).toEqual(
      Array.from({ length: count }, (_, i) => expect.closeTo(2 + 4 * i)),
    )
  }
})

test('a thing half way through a warp is copied on its far side', () => {
  const warp = { from: { room: 'a', wall: '-z' }, to: { room: 'b', wall: '+x' }, width: 2, height: 2 }
  const cells = createCells(buildCells({ rooms: { a: room(0, 0), b: room(50, 0) }, doorways: { warp } }))
  const tracker = createCellTracker({ cells, capacity: 2 })
  const culler = createPortalCuller({ cells, tracker })
  const copiesOf = ({ copies, copyTransforms, copyCount }) =>
    copies.slice(0, copyCount).map((id, i) => {
      const centre = new Vector3(tracker.x[id], tracker.y[id], tracker.z[id]).applyMatrix4(matrixOf(copyTransforms[i]))
      return [id, ...centre].map((value) => value.toFixed(1)).join(' ')
    })
  const seen = () => culler.passes.slice(0, culler.cull(createView({ x: 2, y: 1, z: 3 }), 0)).map(copiesOf)
  tracker.place(0, 2, 1, 0.2, 0.5)
  tracker.place(1, 2, 1, 0.6, 0.5)
  expect(seen()).toEqual([[], ['0.0 54.2 1.0 2.0']])
  tracker.move(0, 2, 1, -0.2)
  expect(seen()).toEqual([['0.0 2.0 1.0 -0.2'], []])
  cells.setOpen(0, false)
  expect(seen()).toEqual([[]])
})

test('a PVS rejects cells, and a view from outside sees what is in its frustum', () => {
  const cells = createCells(pair)
  const culler = createPortalCuller({ cells, pvs: createPvs([[], []]) })
  const seen = (z, cell) => culler.cull(createView({ x: 2, y: 1, z }), cell) && cellsOf(culler.passes[0]).sort()
  expect([seen(2, 0), seen(20, -1), seen(-20, -1)]).toEqual([[0], [0, 1], []])
  expect(() => createPortalCuller({ cells, pvs: createPvs([[]]) })).toThrow('Bake it again')
})

test.for([
  ['touch', (hulls) => hulls],
  [
    'have thick walls between them',
    (hulls) =>
      hulls.map((hull) => ({
        ...hull,
        min: { ...hull.min, z: hull.min.z + 0.3 },
        max: { ...hull.max, z: hull.max.z - 0.3 },
      })),
  ],
  ['are given for only some cells', (hulls) => hulls.filter(({ cell }) => cell % 2 === 1)],
])('portals may be wound either way where hulls %s', ([, change]) => {
  const rooms = Object.fromEntries([0, 1, 2, 3].map((i) => [`r${i}`, { min: [0, 0, -6 * i], max: [6, 3, 6 - 6 * i] }]))
  const doorways = Object.fromEntries(
    [0, 1, 2].map((i) => [`d${i}`, { from: `r${i}`, to: `r${i + 1}`, width: 1, height: 2 }]),
  )
  const house = buildCells({ rooms, doorways })
  for (let reversed = 0; reversed < 8; reversed++) {
    const portals = house.portals.map((portal, i) =>
      reversed & (1 << i) ? { ...portal, polygon: portal.polygon.toReversed() } : portal,
    )
    const layout = { cellCount: 4, portals, hulls: change(house.hulls) }
    const culler = createPortalCuller({ cells: createCells(layout) })
    culler.cull(createView({ x: 3, y: 1.5, z: 5 }), 0)
    expect([cellsOf(culler.passes[0]).sort(), bakePvs(layout).save()]).toEqual([[0, 1, 2, 3], bakePvs(house).save()])
  }
})
