import { readLevel, readModel, readWalls } from '@farfield/assets/gltf'
import { readModelFile, readWallsFile } from '@farfield/assets/node'
import { expect, test } from 'vitest'
import { addNumbers, squaresOf } from './level-files.js'
import { modelBytes } from './models.js'

/** Nodes that stand at z = 0, 1, 2 and so on, so that the depth of a triangle says whose it is. */
const inRow = (nodes) => nodes.map((node, z) => ({ translation: [0, 0, z], ...node }))
const depthsOf = ({ positions, indices }) => [...new Set(Array.from(indices, (i) => positions[3 * i + 2]))].sort()
const namesOf = async (nodes) => (await readWalls(squaresOf(nodes))).doors.map(({ name }) => name)
const cornersOf = ({ positions, indices }) =>
  Array.from(indices, (i) =>
    positions
      .subarray(3 * i, 3 * i + 3)
      .map((v) => v + 0)
      .join(),
  ).sort()

function animate(json, node, path, values) {
  const samplers = [{ input: addNumbers(json, 'SCALAR', [0, 1]), output: addNumbers(json, 'VEC3', values) }]
  json.animations = [...(json.animations ?? []), { samplers, channels: [{ sampler: 0, target: { node, path } }] }]
}

test('a name marks a door if door is one of its words', async () => {
  const doors = [
    'door',
    'Door.001',
    'door_kitchen',
    'KitchenDoor',
    'SM_DOOR_02',
    'door2',
    'Front door',
    'trapdoor',
    'WCDoor',
  ]
  const others = [
    'outdoor',
    'OutDoor_lamp',
    'indoor',
    'doorway',
    'door_frame',
    'DoorFrame.001',
    'wall-door',
    'Doors',
    'doormat',
  ]
  expect(await namesOf([...others, ...doors].map((name) => ({ name })))).toEqual(doors)
})

test('extras.door says yes, says no, or gives a name', async () => {
  const nodes = [true, 1, 'True', 'vault'].map((door, i) => ({ name: `gate${i}`, extras: { door } }))
  const refusals = [false, 0, 'false'].map((door) => ({ name: 'door', extras: { door } }))
  expect(await namesOf([...nodes, ...refusals])).toEqual(['gate0', 'gate1', 'gate2', 'vault'])
  const { doors, warnings } = await readWalls(squaresOf([{ name: 'door', extras: { door: [1] } }, { extras: 7 }]))
  expect(doors).toHaveLength(1)
  expect(warnings).toEqual(['nodes[0].extras.door must be true or false, but is [1]. It is ignored.'])
})

test('repeated names are made unique, and no other name changes', async () => {
  const names = ['Door', 'Door', 'Door#2', 'Door', '__proto__ door']
  expect(await namesOf(names.map((name) => ({ name })))).toEqual(['Door', 'Door#3', 'Door#2', 'Door#4', names[4]])
})

test('children belong to their door, unless an extra takes them out', async () => {
  const walls = await readWalls(
    squaresOf(
      inRow([
        { name: 'Door', of: null, children: [1, 2, 3, 4] },
        { name: 'door_leaf' },
        { name: 'window', of: 'glass' },
        { name: 'post', extras: { door: false } },
        { name: 'flap', extras: { door: true } },
      ]),
    ),
  )
  expect(depthsOf(walls)).toEqual([3])
  expect(walls.doors.map((door) => [door.name, depthsOf(door), door.panes && depthsOf(door.panes)])).toEqual([
    ['Door', [1], [2]],
    ['flap', [4], undefined],
  ])
})

test("glass and cut-outs don't hide, and the nearest extra overrides that", async () => {
  const nodes = inRow([
    { of: 'stone', extras: { hides: false }, children: [7, 8] },
    ...['glass', 'leaves', 'crystal', 'dull', 'tinted'].map((of) => ({ of })),
    { of: 'tinted', extras: { hides: 0 } },
    {},
    { of: 'glass', extras: { hides: true } },
  ])
  expect(depthsOf(await readWalls(squaresOf(nodes)))).toEqual([4, 5, 8])
  const { warnings } = await readWalls(squaresOf([{ of: 'glass' }]))
  expect(warnings).toEqual([expect.stringMatching(/^No wall hides anything/)])
})

test("an alpha mode that glTF doesn't have hides nothing, with a warning", async () => {
  const walls = await readWalls(
    squaresOf(inRow([{}, { of: 'glass' }]), (json) => json.materials.splice(1, 1, { alphaMode: 'blend' })),
  )
  expect([depthsOf(walls), walls.warnings]).toEqual([
    [0],
    [expect.stringContaining('materials[1].alphaMode is "blend"')],
  ])
})

test("what can move doesn't hide, unless it is a door, and nor do lines", async () => {
  const nodes = inRow([{ children: [1] }, {}, {}, { name: 'door' }, { skin: 0 }, { mesh: 6 }, { mesh: 7 }])
  const walls = await readWalls(
    squaresOf(nodes, (json) => {
      const [primitive] = json.meshes[0].primitives
      json.meshes.push({ primitives: [{ ...primitive, mode: 1 }] })
      json.meshes.push({ primitives: [{ ...primitive, targets: [primitive.attributes] }] })
      json.skins = [{ joints: [0] }]
      animate(json, 0, 'translation', [0, 0, 0, 0, 1, 0])
      animate(json, 2, 'translation', [0, 0, 2, 0, 0, 2])
      animate(json, 3, 'scale', [1, 1, 1, 0, 1, 1])
    }),
  )
  expect(depthsOf(walls)).toEqual([2])
  expect(depthsOf(walls.doors[0])).toEqual([3])
})

test('each instance of a door is a door, with its own pivot', async () => {
  const bytes = squaresOf([{}, { name: 'door', translation: [0, 0, 1] }], (json) => {
    const attributes = { TRANSLATION: addNumbers(json, 'VEC3', [0, 0, 1, 5, 0, 2]) }
    for (const node of json.nodes) node.extensions = { EXT_mesh_gpu_instancing: { attributes } }
  })
  const { walls, doors } = await readLevel(bytes)
  expect(depthsOf(walls)).toEqual([1, 2])
  expect(walls.doors.map(depthsOf)).toEqual([[2], [3]])
  expect(doors.map(({ name, pivot }) => [name, pivot.x, pivot.y, pivot.z])).toEqual([
    ['door', 0, 0, 2],
    ['door#2', 5, 0, 3],
  ])
})

test('one read gives the level to draw, with its doors apart and its walls drawn from both sides', async () => {
  const bytes = squaresOf(
    inRow([{ scale: [-2, 1, 1] }, { of: 'glass' }, { name: 'door', of: 'glass' }, { name: 'door' }]),
  )
  const [level, model] = [await readLevel(bytes), await readModel(bytes)]
  expect([level.mesh, ...level.doors.map(({ mesh }) => mesh)].flatMap(cornersOf).sort()).toEqual(cornersOf(model.mesh))
  expect([level.triangles, level.bounds]).toEqual([model.triangles, model.bounds])
  expect(level.mesh.parts.map(({ material }) => material.isDoubleSided)).toEqual([true, undefined])
  expect(level.walls).toEqual(await readWalls(bytes))
  expect(level.walls.doors[0].indices).toHaveLength(0)
})

test('walls need no images, and a level past a limit is refused before its buffers are read', async () => {
  const painted = squaresOf([{}], (json) => {
    json.materials = json.materials.map(() => ({ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }))
    Object.assign(json, { textures: [{ source: 0 }], images: [{ uri: 'lost.png' }] })
  })
  expect((await readWalls(painted)).positions).toHaveLength(12)
  const huge = squaresOf([{}], (json) => {
    json.accessors[1].count = 12_000_003
    json.buffers[1].uri = 'lost.bin'
  })
  await expect(readWalls(huge, { file: 'a.glb' })).rejects.toThrow(/^a.glb: The level has 4000001 opaque triangles/)
  await expect(readWalls(squaresOf([{ of: null }]))).rejects.toThrow('The default scene has no triangles.')
  const doors = squaresOf(Array.from({ length: 10_001 }, () => ({ name: 'door' })))
  await expect(readWalls(doors)).rejects.toThrow('at least 10001 doors')
})

test('an outside level has the triangles that the model reader finds', async (context) => {
  modelBytes(context, '../levels/dungeon.glb')
  const path = `${process.env.FARFIELD_DATA}/levels/dungeon.glb`
  expect(cornersOf(await readWallsFile(path))).toEqual(cornersOf((await readModelFile(path)).mesh))
})
