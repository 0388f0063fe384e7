import { createView, setRotation } from '@farfield/base'
import { buildCells, createCells } from '@farfield/spatial'
import fc from 'fast-check'
import { Box3, Matrix4, Plane, Quaternion, Ray, Vector3 } from 'three'

export const vector = ({ x, y, z }) => new Vector3(x, y, z)

/** An endless supply of numbers from 0 to 1, which lie evenly, as fast-check's own don't. */
export function randomOf(seed) {
  let state = seed
  const random = (low = 0, high = 1) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return low + ((high - low) * (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> 0)) / 0x100000000
  }
  return Object.assign(random, { below: (count) => Math.floor(random(0, count)) })
}
export const randoms = fc.noShrink(fc.nat()).map(randomOf)

/** Rooms in a lattice, with doorways and hatches at random. Warps are in the outer walls and roof. */
export function planHouse(random, { size = [4, 2, 4], warps = 3 } = {}) {
  const cuts = size.map((count) => Array.from({ length: count + 1 }, (_, i) => i * 5 + random(-1, 1) - 7))
  const rooms = {}
  const doorways = {}
  const outerWalls = []
  for (let i = 0; i < size[0] * size[1] * size[2]; i++) {
    const at = [i % size[0], Math.floor(i / size[0]) % size[1], Math.floor(i / size[0] / size[1])]
    rooms[at] = { min: at.map((n, axis) => cuts[axis][n]), max: at.map((n, axis) => cuts[axis][n + 1]) }
    for (const axis of [0, 1, 2]) {
      if (at[axis] === 0) outerWalls.push({ room: `${at}`, wall: `-${'xyz'[axis]}` })
      if (at[axis] === size[axis] - 1) outerWalls.push({ room: `${at}`, wall: `+${'xyz'[axis]}` })
      else {
        const [from, to] = [`${at}`, `${at.with(axis, at[axis] + 1)}`][random() < 0.5 ? 'reverse' : 'slice']()
        for (const offset of [[], [0], [0], [-0.8, 0.8]][random.below(4)]) {
          const width = random(0.5, offset ? 1.3 : 2.9)
          doorways[`${from} ${to} ${offset}`] = {
            from,
            to,
            offset,
            width,
            height: random(1, 2.4),
            sill: random(0, 0.5),
          }
        }
      }
    }
  }
  for (let i = 0; i < warps; i++) {
    const [from, to] = [0, 1].map(() => ({ ...outerWalls.splice(random.below(outerWalls.length), 1)[0], sill: 0.2 }))
    doorways[`warp ${i}`] = { from, to, width: 2.5, height: 2.5 }
  }
  return { rooms, doorways }
}

export const matrixOf = ({ x, y, z, qx, qy, qz, qw }) =>
  new Matrix4().compose(new Vector3(x, y, z), new Quaternion(qx, qy, qz, qw), new Vector3(1, 1, 1))

/** Each cell's holes, in three.js's terms. */
export function holesOf({ cellCount, portals }, polygons = portals.map(({ polygon }) => polygon)) {
  const holes = Array.from({ length: cellCount }, () => [])
  for (const [portal, { from, to, transform }] of portals.entries()) {
    if (!polygons[portal]) continue
    const corners = polygons[portal].map(vector)
    const matrix = transform && matrixOf(transform)
    const back = corners.map((corner) => (matrix ? corner.clone().applyMatrix4(matrix) : corner)).reverse()
    holes[from].push({ portal, target: to, corners, matrix })
    holes[to].push({ portal, target: from, corners: back, matrix: matrix?.clone().invert() })
  }
  return holes
}

/** Where a ray leaves by a hole, if it does. */
function leave(ray, { corners }) {
  for (let i = 2; i < corners.length; i++) {
    const hit = ray.intersectTriangle(corners[i], corners[i - 1], corners[0], true, new Vector3())
    if (hit) return hit
  }
}

/** The stretches of a ray, one for each cell, until it meets a wall. */
export function* trace(holes, boxes, cell, ray, mostWarps) {
  const warps = []
  for (let travelled = 0, steps = 0; steps < 200; steps++) {
    const [way] = holes[cell]
      .map((hole) => ({ hole, hit: leave(ray, hole) }))
      .filter(({ hit }) => hit)
      .sort((a, b) => a.hit.distanceTo(ray.origin) - b.hit.distanceTo(ray.origin))
    const wall = boxes && new Ray(ray.at(1e-9, new Vector3()), ray.direction).intersectBox(boxes[cell], new Vector3())
    const length = (way?.hit ?? wall ?? ray.origin).distanceTo(ray.origin)
    yield { cell, ray, length, travelled, warps: [...warps], hole: way?.hole }
    if (!way || (way.hole.matrix && warps.push(way.hole) > mostWarps)) return
    travelled += length
    cell = way.hole.target
    ray = new Ray(way.hit, ray.direction.clone())
    if (way.hole.matrix) ray.applyMatrix4(way.hole.matrix)
  }
}

/** A house with some doors shut, some slid and some cut to a triangle. */
export function makeHouse(random, options) {
  const layout = buildCells(planHouse(random, options))
  const cells = createCells(layout)
  const shares = []
  const polygons = layout.portals.map(({ polygon }, portal) => {
    const [a, b, c, d] = polygon.map(vector)
    const share = random(0.2, 0.9)
    const choice = random.below(8)
    const triangle = [a, b.clone().lerp(c, share), d]
    if (choice === 0) cells.setOpen(portal, false)
    if (choice === 1) cells.slide(portal, share)
    if (choice === 2) cells.reshape(portal, random() < 0.5 ? triangle : triangle.toReversed())
    shares.push([0, share, 0.5][choice] ?? 1)
    return choice > 2
      ? polygon
      : [undefined, [a, a.clone().lerp(b, share), d.clone().lerp(c, share), d], triangle][choice]
  })
  const boxes = layout.hulls.map(({ min, max }) => new Box3(vector(min), vector(max)))
  const pointIn = (cell, margin = 0.01) =>
    new Vector3(...['x', 'y', 'z'].map((key) => random(boxes[cell].min[key] + margin, boxes[cell].max[key] - margin)))
  return { layout, cells, boxes, polygons, shares, holes: holesOf(layout, polygons), pointIn }
}

export function viewAt(random, { x, y, z }, options) {
  const view = createView({ x, y, z, fieldOfView: random(0.5, 2.2), ...options })
  setRotation(view, random(0, 7), random(-1, 1), random(-1, 1))
  return view
}

export const planeOf = ({ x, y, z, offset }) => new Plane(new Vector3(x, y, z), offset)
