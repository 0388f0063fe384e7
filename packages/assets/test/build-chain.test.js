import {
  BoxGeometry,
  IcosahedronGeometry,
  PlaneGeometry,
  SphereGeometry,
  TorusKnotGeometry,
  Triangle,
  Vector3,
} from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { expect, test } from 'vitest'
import { buildChain } from '../src/simplify'

const meshOf = ({ attributes, index }) => ({
  positions: attributes.position.array,
  normals: attributes.normal.array,
  indices: index?.array,
})

function facesOf({ positions, indices }, first = 0, count = indices?.length ?? positions.length / 3) {
  const corner = (at) => new Vector3().fromArray(positions, 3 * (indices?.[at] ?? at))
  return Array.from({ length: count / 3 }, (_, i) => new Triangle(...[0, 1, 2].map((k) => corner(first + 3 * i + k))))
}

/** By brute force, from each corner and from points that differ from one triangle to the next. */
function farthest(from, to) {
  const [point, foot] = [new Vector3(), new Vector3()]
  const each = Math.ceil(1500 / from.length)
  let most = 0
  let n = 0
  for (const { a, b, c } of from) {
    for (let i = -3; i < each; i++, n++) {
      if (i < 0) point.copy([a, b, c].at(i))
      else point.lerpVectors(b, c, (n * 0.7549) % 1).lerp(a, 1 - Math.sqrt((n * 0.5698) % 1))
      let least = Number.POSITIVE_INFINITY
      for (let j = 0; j < to.length && least > most; j++) {
        const distance = to[j].closestPointToPoint(point, foot).distanceTo(point)
        if (distance < least) least = distance
      }
      most = Math.max(most, least)
    }
  }
  return most
}

function faceted() {
  const rock = new IcosahedronGeometry(1, 4).scale(1, 2, 3)
  rock.computeVertexNormals()
  return meshOf(rock)
}

function studded() {
  const studs = Array.from({ length: 40 }, (_, i) => new BoxGeometry(0.05, 0.05, 0.05).translate(1, 0, 0).rotateY(i))
  return meshOf(mergeGeometries([new SphereGeometry(1, 12, 8), ...studs]))
}

test.for([
  ['a knot', () => meshOf(new TorusKnotGeometry(100, 30, 48, 6))],
  ['a rock', faceted],
  ['a ball with many loose studs', studded],
])('the errors of %s rise, and are what brute force finds', { timeout: 60_000 }, async ([, make]) => {
  // With one normal everywhere, the only error is that of shape.
  const mesh = make()
  const { levels } = await buildChain({ ...mesh, normals: mesh.normals.map(() => 0.5) })
  const faces = levels.map((level) => facesOf(level))
  expect(levels.length).toBeGreaterThan(3)
  expect(faces.at(-1).length).toBeLessThanOrEqual(faces[0].length / 8)
  for (let i = 1; i < levels.length; i++) {
    const found = Math.max(farthest(faces[0], faces[i]), farthest(faces[i], faces[0]))
    expect(levels[i].error / found).toBeGreaterThan(0.95)
    expect(levels[i].error / found).toBeLessThan(1.25)
    expect(levels[i].error).toBeGreaterThan(levels[i - 1].error)
    expect(faces[i].length).toBeLessThan(faces[i - 1].length)
  }
})

test('a flat-shaded mesh stays flat-shaded', async () => {
  for (const level of (await buildChain(faceted())).levels.slice(1)) {
    for (const [i, face] of facesOf(level).entries()) {
      const normal = new Vector3().fromArray(level.normals, 3 * level.indices[3 * i])
      expect(face.getNormal(new Vector3()).dot(normal)).toBeGreaterThan(0.999)
    }
  }
})

test('parts keep their materials and their ground, with no crack between them', async () => {
  const plane = meshOf(new PlaneGeometry(2, 2, 16, 16))
  const count = plane.indices.length / 2
  const parts = [0, 1].map((i) => ({ first: i * count, count, material: { color: i } }))
  const { levels } = await buildChain({ ...plane, parts })
  // Nothing is lost on the way, so only the coarsest is worth keeping.
  expect(levels).toHaveLength(2)
  expect(levels[1].indices.length).toBeLessThanOrEqual(3 * 16)
  expect(levels[1].parts).toHaveLength(2)
  for (const [i, { first, count, material }] of levels[1].parts.entries()) {
    const faces = facesOf(levels[1], first, count)
    expect(material).toBe(parts[i].material)
    expect(faces.reduce((sum, face) => sum + face.getArea(), 0)).toBeCloseTo(2)
    for (const face of faces) expect(Math.sign(face.getMidpoint(new Vector3()).y)).toBe(i ? -1 : 1)
  }
})

test('no triangle is stretched across a seam of the texture', async () => {
  const sphere = new SphereGeometry(1, 32, 16, 0, 2 * Math.PI, 0.5, 2).toNonIndexed()
  sphere.computeVertexNormals()
  for (const [i, value] of sphere.attributes.position.array.entries()) {
    sphere.attributes.position.array[i] = Math.round(value * 1e4) / 1e4
  }
  const { levels } = await buildChain({ ...meshOf(sphere), uvs: sphere.attributes.uv.array }, { levels: 5 })
  expect(levels).toHaveLength(5)
  for (const { uvs, indices } of levels.slice(1)) {
    for (let at = 0; at < indices.length; at += 3) {
      const us = [...indices.subarray(at, at + 3)].map((vertex) => uvs[2 * vertex])
      expect(Math.max(...us) - Math.min(...us)).toBeLessThan(0.5)
    }
  }
})

test('a mesh with no extent has one level, and a broken one is refused', async () => {
  for (const length of [0, 900]) {
    const mesh = { positions: new Float32Array(length), normals: new Float32Array(length) }
    expect((await buildChain(mesh)).levels).toHaveLength(1)
  }
  await expect(buildChain({ ...faceted(), indices: Uint16Array.of(0, 1, 9999) })).rejects.toThrow('uses vertex 9999')
  await expect(buildChain({ ...faceted(), uvs: new Float32Array(2) })).rejects.toThrow('2 numbers of uvs')
})
