import { createView } from '@farfield/base'
import { createPainter } from '@farfield/three'
import fc from 'fast-check'
import * as three from 'three'
import { describe, expect, onTestFinished, test, vi } from 'vitest'

const FAR = 1e9
const view = createView({ x: FAR, y: 5, z: -FAR })
const ONE = { position: { x: [0], y: [0], z: [0] } }
/** A mesh is known by its number of triangles, which is also its first coordinate. */
const meshOf = (triangles, more) => ({
  positions: new Float32Array(9 * triangles).fill(triangles),
  normals: new Float32Array(9 * triangles),
  ...more,
})

/** Every copy that three.js would draw. */
function copiesIn(scene) {
  const copies = []
  scene.updateMatrixWorld()
  scene.traverseVisible((mesh) => {
    if (!mesh.isMesh) return
    for (let i = 0; i < (mesh.isBatchedMesh ? mesh.instanceCount : mesh.count); i++) {
      if (mesh.isBatchedMesh && !mesh.getVisibleAt(i)) continue
      const [matrix, color] = [new three.Matrix4(), new three.Color()]
      mesh.getMatrixAt(i, matrix)
      mesh.getColorAt(i, color)
      expect(matrix.determinant()).toBeGreaterThan(0)
      const corner = mesh.isBatchedMesh ? mesh.getGeometryRangeAt(mesh.getGeometryIdAt(i)).start : 0
      const mark = mesh.geometry.attributes.position.getX(mesh.geometry.index?.getX(corner) ?? 0)
      copies.push({ mark, color: color.getHex(), matrix: matrix.premultiply(mesh.matrixWorld).elements })
    }
  })
  return copies.sort((a, b) => a.color - b.color)
}

const number = fc.integer({ min: -3000, max: 3000 }).map((n) => n / 100 + 0.005)
const triple = fc.tuple(number, number, number)
const thing = fc.record({
  ...{ at: triple, angles: triple, scale: triple, moved: triple, isBlended: fc.boolean(), isListed: fc.boolean() },
  ...{ level: fc.nat(3), chain: fc.nat(2) },
})

describe.for(['instanced', 'batched'])('%s', (mode) => {
  test("copies have an Object3D's matrices, a billion metres out, as chains come and go", () => {
    const frames = fc.array(fc.tuple(fc.array(thing, { maxLength: 80, size: 'max' }), fc.nat(5)), { maxLength: 5 })
    const check = (story) => {
      const scene = new three.Scene()
      const painter = createPainter(scene, { mode })
      const chains = [0, 1, 2].map((chain) => ({ levels: [1, 2, 3].map((level) => meshOf(3 * chain + level)) }))
      for (const [things, released] of story) {
        const shown = things.map(({ at, angles, scale }) => {
          const object = new three.Object3D()
          object.position.set(...at).add(view)
          object.rotation.set(...angles)
          object.scale.set(...scale)
          object.updateMatrix()
          return object
        })
        const columns = (read, keys = 'xyz') =>
          Object.fromEntries([...keys].map((key, axis) => [key, things.map((t, i) => read(t, shown[i], key, axis))]))
        // Both kinds of motion lead to where the object is.
        const instances = {
          position: columns((t, o, key, axis) => o.position[key] + t.moved[axis] * (t.isBlended ? 0.75 : -2)),
          previous: columns((t, o, key, axis) => (t.isBlended ? o.position[key] - t.moved[axis] * 0.25 : Number.NaN)),
          velocity: columns((t, _, __, axis) => t.moved[axis]),
          clock: things.map(() => 5),
          orientation: columns((_, o, key) => o.quaternion[key], 'xyzw'),
          scale: columns((_, o, key) => o.scale[key]),
          color: things.map((_, row) => row * 0x030201),
        }
        const levels = things.map((t) => t.level)
        const listed = [...things.keys()].filter((row) => things[row].isListed)
        painter.begin(view)
        for (const [i, chain] of chains.entries()) {
          const ids = listed.filter((row) => things[row].chain === i)
          painter.draw(chain, instances, { count: ids.length, ids, levels, now: 7, blend: 0.25 })
        }
        painter.end()
        painter.release(chains[released])
        expect(copiesIn(scene)).toEqual(
          listed
            .filter((row) => things[row].chain !== released)
            .map((row) => ({
              mark: 3 * things[row].chain + Math.min(levels[row], 2) + 1,
              color: instances.color[row],
              matrix: shown[row].matrix.elements.map((value) => expect.closeTo(value, 4)),
            })),
        )
      }
    }
    fc.assert(fc.property(frames, check), { numRuns: 25 })
  })

  test('frees what it made once no chain needs it, and nothing of yours', () => {
    onTestFinished(() => vi.restoreAllMocks())
    const [materials, geometries] = [three.Material, three.BufferGeometry].map((c) => vi.spyOn(c.prototype, 'dispose'))
    const material = { texture: { image: { width: 1, height: 1, data: new Uint8Array(4) } } }
    const [first, second] = [1, 2].map((n) => ({ levels: [meshOf(n, { parts: [{ first: 0, count: 3, material }] })] }))
    const own = new three.Mesh(new three.BoxGeometry())
    const scene = new three.Scene()
    const meshes = []
    const painter = createPainter(scene, { mode, onMesh: (mesh) => meshes.push(mesh) })
    painter.begin(view)
    for (const chain of [first, second, { levels: [own] }]) painter.draw(chain, ONE, { count: 1 })
    painter.end()
    expect(meshes.length).toBe(mode === 'batched' ? 2 : 3)
    const [made] = [meshes[0].material].flat()
    const freed = [made.map, ...meshes].map((each) => vi.spyOn(each, 'dispose'))
    painter.release(first)
    expect([materials.mock.contexts, freed[0].mock.calls]).toEqual([[], []])
    painter.dispose()
    expect([materials.mock.contexts, scene.children]).toEqual([[made], []])
    for (const spy of freed) expect(spy).toHaveBeenCalledOnce()
    for (const { geometry } of meshes)
      expect(geometries.mock.contexts.includes(geometry)).toBe(geometry !== own.geometry)
    expect(() => painter.begin(view)).toThrow('disposed')
  })

  test('bad input is refused, and draws nothing', () => {
    const scene = new three.Scene()
    const painter = createPainter(scene, { mode })
    const chain = { levels: [meshOf(1)] }
    expect(() => painter.draw(chain, ONE, { count: 1 })).toThrow('begin before draw')
    painter.begin(view)
    expect(() => painter.draw(chain, ONE, { count: 2, ids: [0, 1] })).toThrow('Entry 1')
    expect(() => painter.draw(chain, ONE, { count: 2, ids: [0] })).toThrow('only 1 ids')
    expect(() => painter.draw(chain, { ...ONE, scale: [] }, { count: 1 })).toThrow('only 0 values')
    expect(() => painter.draw(chain, ONE, { count: 1, levels: [-1] })).toThrow('row 0 is -1')
    const broken = { levels: [meshOf(1), meshOf(1, { indices: Uint16Array.of(0, 1, 3) })] }
    expect(() => painter.draw(broken, ONE, { count: 1 })).toThrow('Level 1 of a mesh chain has the index 3')
    painter.end()
    expect(copiesIn(scene)).toEqual([])
  })
})

test('a part whose image cannot be decoded is shown without it, and ready says so', async () => {
  const material = { texture: { image: { mimeType: 'image/png', bytes: new Uint8Array(3) } } }
  const made = []
  const painter = createPainter(new three.Scene(), { onMesh: (mesh) => made.push(...mesh.material) })
  painter.begin(view)
  painter.draw({ levels: [meshOf(1, { parts: [{ first: 0, count: 3, material }] })] }, ONE, { count: 1 })
  expect(made[0].visible).toBe(false)
  await expect(painter.ready()).rejects.toThrow('3 bytes of image/png')
  expect([made[0].visible, made[0].map]).toEqual([true, null])
})
