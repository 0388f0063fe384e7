import { createView } from '@farfield/base'
import { createPainter } from '@farfield/three'
import * as three from 'three'
import { expect, test } from 'vitest'
import { createArm, rig } from './arm.js'

const chain = { levels: [createArm(8), createArm(3)] }
const instances = { position: { x: [0, 5, 10], y: [0, 0, 0], z: [0, 0, 0] }, animation: { clip: [0, 0, 0] } }

function easel(options) {
  const scene = new three.Scene()
  const painter = createPainter(scene, options)
  /** Returns the meshes that three.js would draw. */
  return (draw) => {
    painter.begin(createView({ x: 100 }))
    draw(painter)
    painter.end()
    scene.updateMatrixWorld()
    const meshes = []
    scene.traverseVisible((object) => object.isMesh && meshes.push(object))
    return meshes
  }
}

test('a row keeps its puppet and what is attached to it, and the next row gets it bare', () => {
  const sword = new three.Object3D()
  const seen = []
  const picture = easel({
    onSkeleton(puppet, row) {
      seen.push({ row, puppet, isNew: puppet.isNew })
      if (row === 1 && puppet.isNew) puppet.boneOf('hand').add(sword)
      puppet.boneOf('shoulder').rotateY(Math.PI / 2)
    },
  })
  const show = (hasSkeleton, levels) =>
    picture((p) => p.draw(chain, instances, { count: 3, now: 0.25, hasSkeleton, levels }))
  show([0, 1, 0])
  const meshes = show([0, 1, 0], [0, 1, 0])
  expect(meshes.map((mesh) => mesh.isSkinnedMesh ?? mesh.count)).toEqual([2, true])
  // A quarter of the way through the clip the elbow is bent by 1.3, and the hook has turned that once.
  const hand = new three.Vector3(5, 1 + Math.cos(1.3), Math.sin(1.3))
  expect(sword.getWorldPosition(new three.Vector3()).distanceTo(hand)).toBeLessThan(0.01)
  const ray = new three.Raycaster(hand.clone().setY(9).add({ x: 0.2, y: 0, z: 0 }), new three.Vector3(0, -1, 0))
  expect(ray.intersectObject(meshes[1]).length).toBeGreaterThan(0)
  show([0, 0, 0])
  expect(sword.parent).toBe(null)
  show([0, 0, 1])
  expect(seen.map(({ row, isNew }) => [row, isNew])).toEqual([
    [1, true],
    [1, false],
    [2, true],
  ])
  expect(new Set(seen.map(({ puppet }) => puppet)).size).toBe(1)
  expect(() => seen[0].puppet.boneOf('tail')).toThrow('It has: shoulder, elbow, hand')
})

test('the same row in two draws has two puppets', () => {
  const list = { count: 1, now: 0, hasSkeleton: [1] }
  const meshes = easel()((painter) => [0, 1].map(() => painter.draw(chain, instances, list)))
  expect(new Set(meshes.map((mesh) => mesh.skeleton)).size).toBe(2)
})

test('all the levels and chains of a rig read one bone texture', () => {
  const meshes = easel()((painter) => {
    for (const each of [chain, { levels: [createArm(4)] }])
      painter.draw(each, instances, { count: 2, now: 0, levels: [0, 1] })
  })
  const textures = meshes.map(({ material: [material] }) => {
    const shader = { vertexShader: '', fragmentShader: '', uniforms: {} }
    material.onBeforeCompile(shader)
    return shader.uniforms.farfieldBones.value
  })
  expect([meshes.length, new Set(textures).size]).toEqual([3, 1])
  expect(textures[0].image.data.slice(0, rig.matrices.length)).toEqual(rig.matrices)
})

test('casting leaves out the rows that were drawn in this picture', () => {
  const picture = easel()
  const counts = (ids) =>
    picture((painter) => painter.cast(chain, instances, { count: 3, now: 0 }, { count: ids.length, ids, now: 0 })).map(
      (mesh) => mesh.count,
    )
  expect([counts([0, 2]), counts([1]), counts([])]).toEqual([[1], [2], [3]])
})

test("a change to the game's material reaches the copies that fade, which leave it as it was", () => {
  const material = new three.MeshLambertMaterial()
  const before = material.toJSON()
  const list = { count: 1, now: 0, levels: [1], fades: { fadeOf: () => 0.5, previousOf: () => 0 } }
  const own = { levels: [1, 2].map((size) => new three.Mesh(new three.BoxGeometry(size), material)) }
  const meshes = easel()((painter) => painter.draw(own, instances, list))
  expect(material.toJSON()).toEqual(before)
  Object.assign(material, { opacity: 0.3, needsUpdate: true })
  expect(meshes.map((mesh) => [mesh.material.opacity, mesh.material.version])).toEqual([
    [0.3, 1],
    [0.3, 1],
  ])
})

test('bad rigs, columns and materials are refused, and draw nothing', () => {
  const [arm] = chain.levels
  const list = { count: 3, now: 0 }
  const withSkin = (skin) => ({ levels: [arm, { ...arm, skin: { ...arm.skin, ...skin } }] })
  const meshes = easel()((painter) => {
    expect(() => painter.draw(chain, instances, { count: 3 })).toThrow('now of a draw list')
    expect(() => painter.draw(chain, { ...instances, animation: { clip: [0, 0] } }, list)).toThrow('only 2 values')
    expect(() => painter.draw(chain, { ...instances, columns: { heat: [0] } }, list)).toThrow('only 1 values')
    expect(() => painter.draw(withSkin({ joints: arm.skin.joints.with(0, 3) }), instances, list)).toThrow('the joint 3')
    expect(() => painter.draw(withSkin({ rig: { ...rig } }), instances, list)).toThrow('must share one')
    expect(() => painter.draw({ ...chain, impostor: { pixels: 0 } }, instances, list)).toThrow("impostor's pixels")
  })
  expect(meshes).toEqual([])
  const picture = easel({ onMaterial: () => new three.RawShaderMaterial() })
  expect(() => picture((painter) => painter.draw(chain, instances, list))).toThrow('gave RawShaderMaterial')
})
