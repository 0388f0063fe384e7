import { applySkin, boundVerticesOf, createSkeleton, matricesAt } from '@farfield/base/rig'
import { AnimationMixer, LoopOnce, Texture, Vector3 } from 'three'
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { expect, test } from 'vitest'
import { readModel } from '../src/gltf'
import { glbOf, gltfOf, modelBytes } from './models.js'

/** Poses a model with three.js, and lists the corners of its triangles by material, as a read mesh has them. */
async function puppetOf(bytes, order) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder)
  loader.register(() => ({ name: 'no images', loadTexture: async () => new Texture() }))
  const { scene, animations } = await loader.parseAsync(Uint8Array.from(bytes).buffer, '')
  const mixer = new AnimationMixer(scene)
  const meshes = []
  scene.traverse((object) => object.isMesh && meshes.push(object))
  if (order) meshes.sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name))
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
async function compare(bytes, phases, order) {
  const [model, { animations, cornersAt }] = await Promise.all([readModel(bytes), puppetOf(bytes, order)])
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

const floats = (...values) => Float32Array.from(values.flat(2))
const about = (axis, angle) => [...[0, 1, 2].map((k) => (k === axis ? Math.sin(angle / 2) : 0)), Math.cos(angle / 2)]
const shifted = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1]
const POSITION = [3, floats(0, 0, 0, 1, 0, 0, 0, 2, 1), { min: [0, 0, 0], max: [1, 2, 1] }]
const JOINTS_0 = [4, Uint8Array.of(0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0)]
const WEIGHTS_0 = [4, floats(1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0)]

/** A GLB of one triangle. A skin is `[joints, inverse binds]`, and a clip is a list of `[node, path, interpolation, times, values]`. */
function rigged({ nodes, skins = [], clips = [], attributes = { JOINTS_0, WEIGHTS_0 }, change }) {
  const data = { POSITION, ...attributes }
  const add = (entry) => Object.keys(Object.assign(data, { [`_${Object.keys(data).length}`]: entry })).length - 1
  const more = {
    nodes,
    scenes: [{ nodes: [...nodes.keys()].filter((i) => !nodes.some(({ children }) => children?.includes(i))) }],
    skins: skins.map(([joints, binds]) => ({
      joints,
      inverseBindMatrices: binds && add([16, floats(binds), { type: 'MAT4' }]),
    })),
    animations: clips.map((tracks) => ({
      channels: tracks.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
      samplers: tracks.map(([, , interpolation, times, values]) => ({
        interpolation,
        input: add([1, floats(times)]),
        output: add([values[0].length ?? 1, floats(values)]),
      })),
    })),
  }
  const json = gltfOf(data, more)
  const [primitive] = json.meshes[0].primitives
  for (const name of Object.keys(data)) if (name.startsWith('_')) delete primitive.attributes[name]
  // three.js would fetch a data URI.
  const parts = json.buffers.map(({ uri }) => Buffer.from(uri.split(',')[1], 'base64'))
  json.bufferViews = parts.map(({ length }, i) => ({
    buffer: 0,
    byteOffset: Buffer.concat(parts.slice(0, i)).length,
    byteLength: length,
  }))
  json.buffers = [{ byteLength: Buffer.concat(parts).length }]
  change?.(json)
  return glbOf(json, Buffer.concat(parts))
}

const PHASES = Array.from({ length: 24 }, (_, i) => i / 23)
const ARM = [
  { name: 'skin', mesh: 0, skin: 0, translation: [50, 0, 0] },
  { name: 'shoulder', children: [2], rotation: about(1, 0.5), scale: [2, 2, 2] },
  { name: 'elbow', translation: [0, 1, 0], rotation: about(2, 0.3) },
]
const ARM_SKIN = [
  [1, 2],
  [shifted(0, 0, 0), shifted(0, -1, 0)],
]
const SWING = [
  2,
  'rotation',
  'LINEAR',
  [0.2, 0.5, 1.3],
  [about(0, 0), about(0, 2).map((value) => -value), about(2, -2)],
]

test.for([
  [
    'linear keys',
    [
      SWING,
      [
        1,
        'scale',
        'LINEAR',
        [0, 1],
        [
          [1, 1, 1],
          [1, 2, 3],
        ],
      ],
    ],
  ],
  [
    'steps',
    [
      [
        2,
        'translation',
        'STEP',
        [0, 0.5, 1],
        [
          [0, 1, 0],
          [3, 1, 0],
          [0, 0, 2],
        ],
      ],
    ],
  ],
  [
    'cubic splines',
    [
      [
        1,
        'translation',
        'CUBICSPLINE',
        [0, 2],
        [
          [9, 9, 9],
          [0, 0, 0],
          [0, 3, 0],
          [0, 3, 1],
          [2, 0, 0],
          [9, 9, 9],
        ],
      ],
      [
        2,
        'rotation',
        'CUBICSPLINE',
        [0, 2],
        [[0, 0, 0, 0], about(0, 0), [0, 1, 0, 0], [0, 0, 0, 0], about(0, 2), [0, 0, 0, 0]],
      ],
    ],
  ],
  ['an ease in and out', [[1, 'translation', 'CUBICSPLINE', [0, 1], [0, 0, 0, 0, 4, 0].map((x) => [x, 0, 0])]]],
])('a clip of %s plays as in three.js', async ([, tracks]) => {
  const { stray, warnings } = await compare(rigged({ nodes: ARM, skins: [ARM_SKIN], clips: [tracks] }), PHASES)
  expect(warnings).toEqual([])
  expect(stray.rest).toBeLessThan(1e-6)
  expect(Math.max(stray.blended, stray.jointed)).toBeLessThan(0.005)
})

test('skins, carried meshes and still ones share a rig of only the nodes that matter', async () => {
  const nodes = [
    ...ARM.with(2, { ...ARM[2], children: [3, 4] }),
    { name: 'sword', mesh: 1, translation: [0, 2, 0], scale: [1, 3, 1] },
    { name: 'socket' },
    { name: 'twin', mesh: 0, skin: 1 },
    { name: 'cape', mesh: 0, skin: 2 },
    { name: 'plinth', mesh: 1, translation: [0, -1, 0] },
    { name: 'camera' },
  ]
  const skins = [ARM_SKIN, ARM_SKIN, [[2, 1, 4]]]
  const clips = [
    [
      SWING,
      [
        8,
        'translation',
        'LINEAR',
        [0, 2],
        [
          [0, 0, 0],
          [1, 1, 1],
        ],
      ],
    ],
  ]
  const change = (json) => json.meshes.push({ primitives: [{ attributes: { POSITION: 0 } }] })
  const bytes = rigged({ nodes, skins, clips, change })
  const { rig, stray } = await compare(bytes, PHASES, ['skin', 'twin', 'cape', 'plinth', 'sword'])
  expect(Math.max(...Object.values(stray))).toBeLessThan(0.005)
  expect(rig.nodes.map(({ name }) => name)).toEqual(['shoulder', 'elbow', 'socket', ''])
  expect([...rig.bones].map((node) => rig.nodes[node].name)).toEqual(['shoulder', 'elbow', 'elbow', ''])
})

test.for([
  ['a joint', [1, 1, 1], [0, 0, 0]],
  ['a joint and its parent', [0, 0, 0], [1e-9, 1e-9, 1e-9]],
  ['one axis', [1, 1, 1], [1, 0, 1]],
])('what rests at a scale of 0 in %s grows to its true shape', async ([, outer, inner]) => {
  const nodes = [
    ARM[0],
    { ...ARM[1], translation: [3, 2, 1], scale: outer },
    { ...ARM[2], scale: inner },
    { mesh: 0, skin: 1 },
    {},
  ]
  const grow = (node, from) => [node, 'scale', 'LINEAR', [0, 1], [from, [1, 1, 1]]]
  const clips = [[grow(1, outer), grow(2, inner)], [SWING]]
  const { stray } = await compare(rigged({ nodes, skins: [ARM_SKIN, [[4, 4]]], clips }), PHASES)
  expect(stray.rest).toBeLessThan(0.002)
  expect(stray.blended).toBeLessThan(0.005)
})

test('weights are made to sum to 1, and the four heaviest of eight are kept', async () => {
  const nodes = [{ mesh: 0, skin: 0 }, ...[0, 1, 2, 3, 4].map((x) => ({ name: `${x}`, translation: [10 * x, 0, 0] }))]
  const attributes = {
    JOINTS_0: [4, Uint8Array.of(0, 1, 2, 3, 2, 0, 0, 0, 1, 200, 0, 0)],
    WEIGHTS_0: [4, floats(2, 1, 3, 5, 0, 0, 0, 0, 0.25, 0.5, 0, 0)],
    JOINTS_1: [4, Uint8Array.of(4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)],
    WEIGHTS_1: [4, floats(10, Array(11).fill(0))],
  }
  const { positions, skin } = (await readModel(rigged({ nodes, skins: [[[1, 2, 3, 4, 5]]], attributes }))).mesh
  const names = [...skin.joints].map((bone) => skin.rig.nodes[skin.rig.bones[bone]].name)
  expect([...names.slice(0, 5), names[8]]).toEqual(['4', '3', '2', '0', '2', '1'])
  expect(skin.weights).toEqual(floats(0.5, 0.25, 0.15, 0.1, 1, 0, 0, 0, 1, 0, 0, 0))
  expect([positions[0], positions[3], positions[6]]).toEqual([expect.closeTo(620 / 21, 4), 21, 10])
})

test('a clip that is damaged, or that moves morph weights, gets a warning', async () => {
  const clips = [
    [SWING.with(3, [0, 2, 1])],
    [SWING, [0, 'weights', 'LINEAR', [0, 1], [0, 1]]],
    [SWING.with(3, [0, 1, 1e9])],
  ]
  const { mesh, warnings } = await readModel(rigged({ nodes: ARM, skins: [ARM_SKIN], clips }))
  expect(mesh.skin.rig.clips.map(({ name }) => name)).toEqual(['animation_1'])
  expect(warnings).toEqual([
    'animations[0].samplers[0].input goes back in time. The clip "animation_0" is left out.',
    expect.stringContaining('morph weights'),
    expect.stringContaining('ends at 1000000000 seconds'),
  ])
})

test('a rig that is too large leaves a still model in its rest pose', async () => {
  const nodes = [...ARM, ...Array(2000).fill({})]
  const skins = [[[...nodes.keys()].slice(1)]]
  const change = (json) => (json.animations = Array(400).fill(json.animations[0]))
  const { mesh, warnings } = await readModel(rigged({ nodes, skins, clips: [[SWING]], change }))
  expect(warnings).toEqual(['400 clips of 2002 bones are more than a rig holds. The model is read as a still one.'])
  expect(mesh.skin).toBeUndefined()
  expect(mesh.positions).toEqual((await readModel(rigged({ nodes, skins }))).mesh.positions)
})

test('a turn that no rate can follow gets a warning with its size', async () => {
  const times = Array.from({ length: 20 }, (_, i) => i / 190)
  const clips = [[[1, 'rotation', 'LINEAR', times, times.map((_, i) => about(1, i))]]]
  const { warnings } = await readModel(rigged({ nodes: ARM, skins: [ARM_SKIN], clips }))
  expect(warnings).toEqual([
    expect.stringMatching(/^At 240 frames a second, the clip "animation_0" strays by up to \d+%/),
  ])
})
