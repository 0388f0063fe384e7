import { setRotation } from '@farfield/base'
import { createOccluder } from '@farfield/spatial/occlusion'
import fc from 'fast-check'
import { Matrix4, Quaternion, Ray, Vector3 } from 'three'
import { expect, test } from 'vitest'

const at = (x, y, z) => ({ x, y, z })
const panelAt = (z) => ({ positions: [-2, 0, z, 2, 0, z, 2, 3, z, -2, 3, z], indices: [0, 1, 2, 0, 2, 3] })

test('a ray meets the triangle that three.js finds by trying every one, in walls and in a turned obstacle', () => {
  const numbers = fc.sample(fc.noBias(fc.integer({ min: -4096, max: 4096 })), { numRuns: 9000, seed: 1 })
  const next = (most) => (most * numbers.pop()) / 4096
  const pointWithin = (most) => new Vector3(next(most), next(most), next(most))
  const soupOf = (count) =>
    Array.from({ length: count }, () => pointWithin(16)).map((middle) =>
      [0, 1, 2].map(() => pointWithin(4).add(middle)),
    )
  function meshOf(soup) {
    const corners = soup.flat()
    return { positions: corners.flatMap((corner) => corner.toArray()), indices: [...corners.keys()] }
  }
  const [walls, cart] = [soupOf(300), soupOf(70)]
  const occluder = createOccluder(meshOf(walls))
  const obstacle = occluder.add(meshOf(cart), { x: 3, y: -2, z: 5, scale: 0.7 })
  setRotation(obstacle, 1, 0.4, 2)
  const turn = new Quaternion(obstacle.qx, obstacle.qy, obstacle.qz, obstacle.qw)
  const matrix = new Matrix4().compose(new Vector3(3, -2, 5), turn, new Vector3(0.7, 0.7, 0.7))
  const all = [...walls, ...cart.map((corners) => corners.map((corner) => corner.applyMatrix4(matrix)))]

  const outcomes = { hit: 0, clear: 0 }
  for (let i = 0; i < 400; i++) {
    const [from, to] = [pointWithin(18), pointWithin(18)]
    if (i % 4 === 0) to.setComponent(i % 3, from.getComponent(i % 3))
    const ray = new Ray(from, to.clone().sub(from).normalize())
    const metres = Math.min(
      ...all.map(([a, b, c]) => ray.intersectTriangle(a, b, c, false, new Vector3())?.distanceTo(from) ?? Infinity),
    )
    const isHit = metres <= from.distanceTo(to)
    expect(occluder.castRay(from, to)).toBeCloseTo(isHit ? metres : Infinity, 4)
    outcomes[isHit ? 'hit' : 'clear']++
  }
  expect(Math.min(outcomes.hit, outcomes.clear)).toBeGreaterThan(80)
  occluder.dispose()
})

test('no ray slips between two triangles, far from the origin', () => {
  const occluder = createOccluder(panelAt(1e6))
  for (let share = 0.01; share < 1; share += 0.01) {
    const [x, y] = [4 * share - 2, 3 * share]
    expect(occluder.castRay(at(x - 0.3, y + 0.4, 1e6 + 1.2), at(x + 0.3, y - 0.4, 1e6 - 1.2))).toBeCloseTo(1.3, 6)
  }
  occluder.dispose()
})

test('a ray heeds doors, ends where it is told to, and refuses a NaN', () => {
  const occluder = createOccluder({ positions: [], indices: [], doors: [{ name: 'vault', ...panelAt(0) }] })
  const eye = at(0, 1, 5)
  expect(occluder.castRay(eye, at(0, 1, -5))).toBe(Infinity)
  occluder.setDoorOpen('vault', false)
  expect(occluder.castRay(eye, at(0, 1, -5))).toBe(5)
  expect(occluder.castRay(eye, at(0, 1, 0.01))).toBe(Infinity)
  expect(occluder.castRay(eye, eye)).toBe(Infinity)
  expect(() => occluder.castRay(eye, at(0, Number.NaN, 0))).toThrow("The y of a ray's end must be a finite number")
  occluder.dispose()
})
