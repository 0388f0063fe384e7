import { applySkin, boundVerticesOf, createSkeleton, matricesAt } from '@farfield/base/rig'
import { AnimationMixer, LoopOnce, Texture, Vector3 } from 'three'
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { expect, test } from 'vitest'
import { readModel } from '../src/gltf'
import { modelBytes } from './models.js'

/** Poses a model with three.js, and lists the corners of its triangles by material, as a read mesh has them. */
async function puppetOf(bytes) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder)
  loader.register(() => ({ name: 'no images', loadTexture: async () => new Texture() }))
  const { scene, animations } = await loader.parseAsync(Uint8Array.from(bytes).buffer, '')
  const mixer = new AnimationMixer(scene)
  const meshes = []
  scene.traverse((object) => object.isMesh && meshes.push(object))
  const point = new Vector3()
  function cornersAt(clip, seconds) {
    mixer.stopAllAction()
    if (clip >= 0) mixer.clipAction(animations[clip]).setLoop(LoopOnce).play().clampWhenFinished = true
    mixer.setTime(seconds)
    scene.updateMatrixWorld(true)
    return meshes.flatMap((mesh) => {
      const { index, attributes } = mesh.geometry
      const placed = Array.from({ length: attributes.position.count }, (_, i) =>
        mesh.getVertexPosition(i, point).applyMatrix4(mesh.matrixWorld).toArray(),
      )
      return index ? Array.from(index.array, (i) => placed[i]) : placed
    })
  }
  return { animations, cornersAt }
}

function farthest({ positions }, indices, corners) {
  expect(indices.length).toBe(corners.length)
  return corners.reduce((most, [x, y, z], i) => {
    const at = 3 * indices[i]
    return Math.max(most, Math.hypot(positions[at] - x, positions[at + 1] - y, positions[at + 2] - z))
  }, 0)
}

/** The farthest that a vertex is from where three.js puts it, as a share of the model's longest side. */
async function compare(bytes, phases) {
  const [model, { animations, cornersAt }] = await Promise.all([readModel(bytes), puppetOf(bytes)])
  const { mesh, bounds } = model
  const { skin, indices } = mesh
  const { rig } = skin
  const size = Math.max(...bounds.max.map((most, k) => most - bounds.min[k]))
  expect(rig.clips.map(({ name, seconds }) => [name, seconds])).toEqual(
    animations.map(({ name, duration }) => [name, duration]),
  )
  const bound = boundVerticesOf(mesh, skin)
  const skeleton = createSkeleton(rig)
  const stray = { rest: farthest(mesh, indices, cornersAt(-1, 0)) / size, blended: 0, jointed: 0 }
  for (const [i, { seconds, first, steps }] of rig.clips.entries()) {
    for (const phase of phases) {
      const corners = cornersAt(i, phase * seconds)
      const pose = { frame: first + steps * phase, lastFrame: 0, lastShare: 0 }
      skeleton.pose(pose)
      skeleton.update()
      const strayOf = (matrices) => farthest(applySkin(bound, skin, matrices), indices, corners) / size
      stray.blended = Math.max(stray.blended, strayOf(matricesAt(rig, pose)))
      stray.jointed = Math.max(stray.jointed, strayOf(skeleton.matrices))
    }
  }
  return { ...model, rig, stray }
}

test.for(['Fox.glb', 'Fox.quantized.glb', 'Fox.meshopt.glb', 'KnightCharacter.glb'])(
  "%s moves as three.js's SkinnedMesh does",
  async (name, context) => {
    const { stray, warnings } = await compare(modelBytes(context, name), [0, 0.137, 0.411, 0.683, 0.929, 1])
    expect(warnings).toEqual([])
    expect(stray.rest).toBeLessThan(1e-4)
    expect(stray.blended).toBeLessThan(0.005)
    expect(stray.jointed).toBeLessThan(0.002)
  },
)
