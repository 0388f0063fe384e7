import { FarfieldError } from '@farfield/base'
import fc from 'fast-check'
import { Color, Euler, Matrix3, Matrix4, Quaternion, Triangle, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { readModel } from '../src/gltf'
import { readModelFile } from '../src/node'
import { bytesOf, glbOf, gltfOf, PNG, samplesOf } from './models.js'

const POSITION = [3, Float32Array.of(0, 0, 0, 1, 0, 1, 0, 1, 1)]
const read = (json, options) => readModel(bytesOf(json), options)
const near = (values) => [...values].map((value) => expect.closeTo(value, 4))
const vectorAt = (values, i) => new Vector3().fromArray(values, 3 * i)
const faceOf = ({ positions, indices }, triangle) =>
  new Triangle(...[0, 1, 2].map((k) => vectorAt(positions, indices[3 * triangle + k])))

test('the outside models have the expected triangles and bounds', { timeout: 60_000 }, async (context) => {
  const samples = samplesOf(context)
  expect(samples.length).toBeGreaterThan(10)
  for (const { name, path, expected } of samples) {
    const { mesh, triangles, bounds, warnings } = await readModelFile(path)
    expect([triangles, mesh.indices.length / 3], name).toEqual([expected.triangles, expected.triangles])
    for (const end of ['min', 'max']) {
      const size = Math.max(...expected.bounds[end].map(Math.abs)) || 1
      for (const k of [0, 1, 2]) expect(bounds[end][k] / size, name).toBeCloseTo(expected.bounds[end][k] / size, 6)
    }
    expect(/Points and lines/.test(warnings), name).toBe(expected.pointOrLinePrimitives > 0)
  }
})

test('nested transforms are baked as three.js would, and mirrored faces still face out', async () => {
  const between = (min, max) => fc.integer({ min: 10 * min, max: 10 * max }).map((tenths) => tenths / 10)
  const triple = (value) => fc.tuple(value, value, value)
  const pose = fc.record({
    translation: triple(between(-5, 5)),
    rotation: triple(between(-3, 3)).map((angles) => new Quaternion().setFromEuler(new Euler(...angles)).toArray()),
    scale: triple(fc.oneof(between(0.5, 2), between(-2, -0.5))),
  })
  const matrixOf = ({ translation, rotation, scale }) =>
    new Matrix4().compose(new Vector3(...translation), new Quaternion(...rotation), new Vector3(...scale))
  const normal = new Vector3(-1, -1, 1).normalize()
  const NORMAL = [3, Float32Array.from([...normal, ...normal, ...normal])]
  const property = fc.asyncProperty(pose, pose, fc.boolean(), async (outer, inner, hasNormals) => {
    const nodes = [
      { matrix: matrixOf(outer).toArray(), children: [1] },
      { ...inner, mesh: 0 },
    ]
    const { mesh } = await read(gltfOf(hasNormals ? { POSITION, NORMAL } : { POSITION }, { nodes }))
    const world = matrixOf(outer).multiply(matrixOf(inner))
    const outward = normal.clone().applyNormalMatrix(new Matrix3().getNormalMatrix(world))
    const middle = faceOf({ positions: POSITION[1], indices: [0, 1, 2] }, 0).getMidpoint(new Vector3())
    expect([...faceOf(mesh, 0).getMidpoint(new Vector3())]).toEqual(near(middle.applyMatrix4(world)))
    expect([...faceOf(mesh, 0).getNormal(new Vector3())]).toEqual(near(outward))
    expect([...mesh.normals]).toEqual(near([...outward, ...outward, ...outward]))
  })
  await fc.assert(property, { numRuns: 40 })
})

test.for([
  ['strip', 5, [0, 1, 3, 2]],
  ['fan', 6, [0, 1, 2, 3]],
])('a %s covers its square, facing one way', async ([, mode, indices]) => {
  const square = [3, Float32Array.of(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 9, 9, 9)]
  const { mesh, bounds } = await read(gltfOf({ POSITION: square, indices, mode }))
  const faces = [faceOf(mesh, 0), faceOf(mesh, 1)]
  expect(faces.map((face) => face.getNormal(new Vector3()).z)).toEqual([1, 1])
  expect([...faces[0].getMidpoint(new Vector3()).add(faces[1].getMidpoint(new Vector3()))]).toEqual(near([1, 1, 0]))
  expect(bounds.max).toEqual([1, 1, 0])
})

test('quantized and sparse accessors are decoded', async () => {
  const json = gltfOf(
    {
      POSITION: [
        3,
        Int16Array.of(7, 7, 7, 0, 0, 0, 32767, 0, 0, 0, 0, 0),
        { normalized: true, byteOffset: 6, count: 3 },
      ],
      COLOR_0: [4, new Uint8Array(12).fill(51), { normalized: true }],
      _PLACES: [1, Uint8Array.of(2, 0, 0)],
      _VALUES: [1, Int16Array.of(0, -32767, 0)],
    },
    { extensionsRequired: ['KHR_mesh_quantization'] },
  )
  json.accessors[0].sparse = { count: 1, indices: { bufferView: 2, componentType: 5121 }, values: { bufferView: 3 } }
  const { mesh } = await read(json)
  expect([...mesh.positions]).toEqual([0, 0, 0, 1, 0, 0, 0, -1, 0])
  expect([...mesh.colors]).toEqual(near(Array(12).fill(0.2)))
})

const textured = (material = {}) =>
  gltfOf(
    { POSITION, TEXCOORD_0: [2, new Float32Array(6)], TEXCOORD_1: [2, Float32Array.of(0, 0, 1, 0, 0, 1)] },
    {
      materials: [
        {
          pbrMetallicRoughness: {
            baseColorFactor: [0.5, 0.2, 0.001, 0.25],
            baseColorTexture: {
              index: 0,
              texCoord: 1,
              extensions: { KHR_texture_transform: { offset: [10, 20], rotation: Math.PI / 2, scale: [2, 3] } },
            },
          },
          ...material,
        },
      ],
      textures: [{ source: 0, sampler: 0 }],
      samplers: [{ wrapS: 33071, wrapT: 33648 }],
      images: [{ uri: 'maps/a%20b.png' }, { uri: 'unused.png' }],
    },
  )
const sideFiles = (path) => (path === 'maps/a b.png' ? PNG : undefined)

test.for([
  [{}, { metallic: 1, roughness: 1 }],
  [
    { alphaMode: 'BLEND', doubleSided: true },
    { opacity: 0.25, isBlended: true, isDoubleSided: true, metallic: 1, roughness: 1 },
  ],
  [
    { alphaMode: 'MASK', extensions: { KHR_materials_unlit: {} } },
    { opacity: 0.25, cutoff: 0.5, isLit: false },
  ],
])('a material with %j is carried over', async ([source, expected]) => {
  const { mesh } = await read(textured(source), { sideFiles })
  const texture = { image: { mimeType: 'image/png', bytes: PNG }, wrap: ['clamp', 'mirror'] }
  const material = { color: new Color(0.5, 0.2, 0.001).getHex(), texture, ...expected }
  expect(mesh.parts).toEqual([{ first: 0, count: 3, material }])
  expect([...mesh.uvs]).toEqual(near([10, 20, 10, 18, 13, 20]))
})

test.for([
  ['a missing buffer', (json) => (json.buffers[0].uri = 'gone.bin'), /buffers\[0\] needs the file "gone.bin"/],
  ['a missing image', (json) => (json.images[0].uri = 'gone.png'), /images\[0\] needs the file "gone.png"/],
  ['a remote buffer', (json) => (json.buffers[0].uri = 'https://example.invalid/a'), /only relative paths/],
  [
    'a short buffer',
    (json) => (json.buffers[0].uri = json.buffers[0].uri.slice(0, -8)),
    /buffers\[0\] is cut off: it has 30 of its 36/,
  ],
  [
    'a compression that is not known',
    (json) => {
      json.extensionsRequired = ['ACME_squeeze']
      json.meshes[0].primitives[0].extensions = { ACME_squeeze: {} }
      delete json.accessors[0].bufferView
    },
    /vertices of meshes\[0\].primitives\[0\] are in "ACME_squeeze"/,
  ],
  ['glTF 1', (json) => (json.asset.version = '1.0'), /version "1.0"/],
  ['a count past its view', (json) => (json.accessors[0].count = 4e6), /accessors\[0\] needs \d+ bytes/],
  ['endless zeros', (json) => json.accessors.push({ type: 'VEC3', componentType: 5126, count: 4e9 }), /limit/],
  ['a loop of nodes', (json) => (json.nodes[0].children = [0]), /nodes\[0\] is its own ancestor/],
  ['an empty scene', (json) => (json.nodes = [{}]), /has no mesh/],
  ['an index in quotes', (json) => (json.nodes[0].mesh = '0'), /nodes\[0\].mesh must be a whole number .* but is "0"/],
  ['a huge position', (json) => (json.nodes[0].scale = [1e300, 1, 1]), /Vertex 1 of meshes\[0\]/],
  [
    'too many copies',
    (json) => {
      json.meshes[0].primitives[0].indices =
        json.accessors.push({ type: 'SCALAR', componentType: 5121, count: 3e6 }) - 1
      json.nodes = Array(1000).fill({ mesh: 0 })
      json.scenes = []
    },
    /triangles, and the limit is/,
  ],
])('%s is refused by name', async ([, damage, message]) => {
  const json = textured()
  damage(json)
  const error = await read(json, { file: 'ship.gltf', sideFiles }).catch((error) => error)
  expect(error).toBeInstanceOf(FarfieldError)
  expect(error.message).toMatch(/^ship.gltf: /)
  expect(error.message).toMatch(message)
})

test('an index past the vertices, a cut image and bad JSON are refused with their places', async () => {
  await expect(read(gltfOf({ POSITION, indices: [0, 1, 3] }))).rejects.toThrow('primitives[0] uses vertex 3')
  await expect(read(textured(), { sideFiles: () => PNG.subarray(0, 40) })).rejects.toThrow('b.png", is cut off')
  await expect(readModel(Buffer.from('{\n  "a": 1,,\n}'))).rejects.toThrow("model:2:10: This isn't valid JSON")
})

test('a file that is cut anywhere says so', async () => {
  const json = gltfOf({ POSITION })
  const glb = glbOf({ ...json, buffers: [{ byteLength: 36 }] }, Buffer.from(POSITION[1].buffer))
  for (const whole of [glb, Buffer.from(JSON.stringify(json, null, 1))]) {
    const unaligned = Uint8Array.of(0, ...whole).subarray(1)
    expect((await readModel(unaligned)).mesh.positions).toEqual(POSITION[1])
    for (let end = 4; end < whole.length; end++)
      await expect(readModel(whole.subarray(0, end))).rejects.toThrow('cut off')
  }
})

test('any wrong value in the JSON gives a model or a FarfieldError', async () => {
  const json = textured({ alphaMode: 'MASK', alphaCutoff: 0.1 })
  const visit = async (holder) => {
    for (const [key, value] of Object.entries(holder)) {
      for (const wrong of [undefined, null, -1, 7, 0.5, 'length', [], {}]) {
        holder[key] = wrong
        await read(json, { sideFiles }).catch((error) =>
          expect(error, `${key}: ${wrong}`).toBeInstanceOf(FarfieldError),
        )
      }
      holder[key] = value
      if (typeof value === 'object') await visit(value)
    }
  }
  await visit(json)
})

const plain = () => gltfOf({ POSITION, NORMAL: [3, Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1)] })

test.for([
  ['a root under a node that no scene has', (json) => json.nodes.push({ children: [0], translation: [9, 9, 9] })],
  [
    'a scene that lists a child as a root too',
    (json) => json.scenes[0].nodes.push(json.nodes.push({ children: [0] }) - 1),
  ],
  ['a root that is listed twice', (json) => json.scenes[0].nodes.push(0)],
  ['no scenes', (json) => Object.assign(json, { scene: 0, scenes: undefined })],
  ['no default scene, and an empty first one', (json) => json.scenes.unshift({})],
  [
    'a hidden node',
    (json) =>
      json.scenes[0].nodes.push(
        json.nodes.push({ mesh: 0, extensions: { KHR_node_visibility: { visible: false } } }) - 1,
      ),
  ],
  ['a buffer that is shorter than it says', (json) => (json.buffers[0].byteLength = 400)],
  ['a buffer that is longer than it says', (json) => (json.buffers[0].byteLength = 4)],
  ['a view that runs past its buffer', (json) => (json.bufferViews[0].byteLength = 48)],
  ['a stride of 0', (json) => (json.bufferViews[0].byteStride = 0)],
  ['a missing buffer that nothing uses', (json) => json.buffers.push({ uri: 'gone.bin', byteLength: 4 })],
  ['a broken accessor that nothing uses', (json) => json.accessors.push({ ...json.accessors[0], count: 99 })],
  ['a material of −1', (json) => (json.meshes[0].primitives[0].material = -1)],
  ['a rotation of zeros', (json) => (json.nodes[0].rotation = [0, 0, 0, 0])],
  ['a version that is a number', (json) => (json.asset.version = 2)],
  [
    'a skin on a mesh with no weights',
    (json) => Object.assign(json, { skins: [{ joints: [0] }], nodes: [{ mesh: 0, skin: 0 }] }),
  ],
  [
    'a child of two nodes',
    (json) =>
      Object.assign(json, {
        nodes: [{ children: [2], scale: [2, 2, 2] }, { children: [2] }, { mesh: 0 }],
        scenes: [{ nodes: [0, 1] }],
      }),
    /child of both/,
  ],
  ['too few normals', (json) => (json.accessors[1].count = 2), /NORMAL with 2 values for 3/],
  [
    'a required extension that is not known',
    (json) => (json.extensionsRequired = ['ACME_gloss']),
    /ignored: "ACME_gloss"/,
  ],
])('a file with %s is read', async ([, change, warning]) => {
  const json = plain()
  change(json)
  const { mesh, warnings } = await read(json)
  expect(mesh.positions).toEqual(POSITION[1])
  expect(mesh.skin).toBeUndefined()
  expect(warnings).toEqual(warning ? [expect.stringMatching(warning)] : [])
})

test('a GLB with wrong lengths or padding is read', async () => {
  const json = { ...gltfOf({ POSITION }), buffers: [{ byteLength: 36 }], extras: 'a' }
  while (JSON.stringify(json).length % 4 !== 1) json.extras += 'a'
  const whole = glbOf(json, Buffer.from(POSITION[1].buffer))
  const end = 20 + whole.readUInt32LE(12)
  const adding = (at, more, bytes = Buffer.from(whole)) => {
    bytes.writeUInt32LE(bytes.readUInt32LE(at) + more, at)
    return bytes
  }
  const unpadded = Buffer.concat([whole.subarray(0, end - 3), whole.subarray(end)])
  const trailing = Buffer.concat([whole, Buffer.alloc(20, 7)])
  for (const glb of [
    adding(8, 8),
    adding(8, -12),
    adding(12, -3),
    adding(12, -3, unpadded),
    adding(end, 2),
    trailing,
  ]) {
    expect((await readModel(glb)).mesh.positions).toEqual(POSITION[1])
  }
})

test("a node's morph weights come before its mesh's", async () => {
  const json = gltfOf({
    POSITION,
    _UP: [3, Float32Array.of(0, 1, 0, 0, 1, 0, 0, 1, 0)],
    _OUT: [3, Float32Array.of(0, 0, 8, 0, 0, 0, 0, 0, 0)],
  })
  json.meshes[0].primitives[0].targets = [{ POSITION: 1 }, { POSITION: 2 }]
  json.meshes[0].weights = [0.5, 0]
  json.nodes.push({ mesh: 0, weights: [0, 0.25] })
  json.scenes[0].nodes.push(1)
  expect([...(await read(json)).mesh.positions]).toEqual([0, 0.5, 0, 1, 0.5, 1, 0, 1.5, 1, 0, 0, 2, 1, 0, 1, 0, 1, 1])
})

test('GPU instances are placed within their node, mirrored and coloured', async () => {
  const json = gltfOf({
    POSITION,
    _AT: [3, Float32Array.of(0, 0, 0, 5, 0, 0)],
    _TURN: [4, Int8Array.of(0, 0, 127, 0, 0, 0, 0, 127), { normalized: true }],
    _SIZE: [3, Float32Array.of(1, 1, 1, -1, 1, 1)],
  })
  const attributes = { TRANSLATION: 1, ROTATION: 2, SCALE: 3, _COLOR_0: 1 }
  json.nodes = [{ mesh: 0, scale: [2, 2, 2], extensions: { EXT_mesh_gpu_instancing: { attributes } } }]
  const { mesh, triangles } = await read(json)
  expect(triangles).toBe(2)
  expect([...mesh.positions]).toEqual(near([0, 0, 0, -2, 0, 2, 0, -2, 2, 10, 0, 0, 8, 0, 2, 10, 2, 2]))
  expect([...faceOf(mesh, 1).getNormal(new Vector3())]).toEqual(near(new Vector3(1, -1, 1).normalize()))
  expect([...mesh.colors.subarray(6, 12)]).toEqual([0, 0, 0, 5, 0, 0])
})
