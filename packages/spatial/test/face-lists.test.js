import { readFileSync } from 'node:fs'
import { createFaceLists } from '@farfield/spatial/experimental'
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { MESHES } from './face-meshes.js'
import { createRandom } from './scenes.js'

/** The oracle: each triangle on its own. */
function facingByTriangle({ positions, indices }) {
  const corner = (i) => new Vector3().fromArray(positions, (indices?.[i] ?? i) * 3)
  const faces = Array.from({ length: (indices?.length ?? positions.length / 3) / 3 }, (_, triangle) => {
    const [a, b, c] = [0, 1, 2].map((i) => corner(triangle * 3 + i))
    return [a, b.sub(a).cross(c.sub(a))]
  })
  return (eye) => [...faces.keys()].filter((i) => faces[i][1].dot(eye.clone().sub(faces[i][0])) > 0)
}

function facing(lists, eye) {
  const out = new Uint32Array(2000)
  return [...out.subarray(0, lists.facing(...eye, out)).sort()]
}

function inBall(random, { x, y, z, radius }) {
  for (;;) {
    const point = new Vector3(random(-1, 1), random(-1, 1), random(-1, 1))
    if (point.length() <= 1) return point.multiplyScalar(radius).add({ x, y, z })
  }
}

const around = (radius) => ({ x: 0, y: 0, z: 0, radius: 3 * radius })
const aside = (radius) => ({ x: 0, y: 0, z: 4 * radius, radius })

test.each(MESHES)(
  '$name: lists equal a test of each triangle, inside, outside and beyond the region',
  ({ mesh, radius }) => {
    const random = createRandom(1)
    const oracle = facingByTriangle(mesh)
    for (const region of [undefined, around(radius), aside(radius), around(radius / 4)]) {
      const lists = createFaceLists(mesh, { region })
      for (const ball of [region ?? around(radius), around(radius / 3), around(radius * 50)]) {
        for (let i = 0; i < 40; i++) {
          const eye = inBall(random, ball)
          expect(facing(lists, eye).join()).toBe(oracle(eye).join())
        }
      }
    }
  },
)

test('an eye exactly in the plane of faces sees neither side of it', () => {
  const { mesh } = MESHES[1]
  const [lists, oracle] = [createFaceLists(mesh), facingByTriangle(mesh)]
  for (let step = -12; step <= 12; step++) {
    const eye = new Vector3(step % 2, step / 4, -step / 4)
    expect(facing(lists, eye)).toEqual(oracle(eye))
  }
})

test("a cube's front excludes its back, but a hidden front proves nothing", () => {
  const lists = createFaceLists(MESHES[0].mesh)
  const [right, left] = [lists.groupOf(0), lists.groupOf(2)]
  expect(lists.listsOf(right, 'front')).toEqual({ includes: [], excludes: [left] })
  expect(lists.listsOf(right, 'back')).toEqual({ includes: [], excludes: [] })
})

test('triangles with no area face nobody, and bad meshes are refused', () => {
  const flat = createFaceLists({ positions: new Float32Array(9) })
  expect([flat.groupOf(0), facing(flat, [1, 2, 3])]).toEqual([-1, []])
  const positions = new Float32Array(9)
  expect(() => createFaceLists({ positions: new Float32Array(6) })).toThrow(/three corners/)
  expect(() => createFaceLists({ positions, indices: Uint16Array.of(0, 1, 3) })).toThrow(/Index 2 is 3/)
  expect(() => createFaceLists({ positions: positions.with(4, Number.NaN) })).toThrow(/vertex 1/)
  expect(() => flat.facing(Number.NaN, 0, 0, new Uint32Array(1))).toThrow(/The eye/)
  const random = createRandom(1)
  expect(() => createFaceLists({ positions: new Float32Array(9 * 9000).map(() => random()) })).toThrow(/8192 planes/)
})

test('the table in the manual is what is measured', () => {
  const manual = readFileSync(new URL('../../../docs/reference/trees.md', import.meta.url), 'utf8').replace(/ +/g, ' ')
  const rows = MESHES.map(({ name, mesh, radius }) => {
    const means = [undefined, around(radius), aside(radius)].map((region) => {
      const [lists, random] = [createFaceLists(mesh, { region }), createRandom(1)]
      let tested = 0
      for (let i = 0; i < 1000; i++) {
        lists.facing(...inBall(random, region ?? around(radius)), new Uint32Array(2000))
        tested += lists.report.tested
      }
      return (tested / 1000).toFixed(1)
    })
    const triangles = (mesh.indices?.length ?? mesh.positions.length / 3) / 3
    return `| ${[name, triangles, createFaceLists(mesh).groupCount, ...means].join(' | ')} |`
  })
  expect(manual).toContain(rows.join('\n'))
})
