// Models as Farfield reads and paints them, against three.js's own loader, mixer and SkinnedMesh.
import * as three from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { cameraAt, compare, easel, litScene, shoot } from './stage.js'

/** Each shot is a clip's name and a share of it, or null for the rest pose. */
export async function model({ bytes, mesh, shots, from = [1, 0.5, 1.2] }) {
  const { scene: theirs, animations } = await new GLTFLoader().parseAsync(bytes.slice().buffer, '')
  const { center, radius } = new three.Box3().setFromArray(mesh.positions).getBoundingSphere(new three.Sphere())
  const camera = cameraAt([...new three.Vector3(...from).setLength(2.7 * radius).add(center)], [...center])
  theirs.traverse((object) => {
    object.frustumCulled = false
    // For a file with no normals, three.js works them out for each pixel. Farfield does so once, and poses them.
    if (!object.material?.flatShading) return
    object.geometry.computeVertexNormals()
    object.material.flatShading = false
  })
  const reference = litScene().add(theirs)
  const mixer = new three.AnimationMixer(theirs)
  const { picture, dispose } = easel(litScene(), camera)
  const chain = { levels: [mesh] }
  const results = []
  for (const shot of shots) {
    const instances = { position: { x: [0], y: [0], z: [0] } }
    let now = 0
    if (shot) {
      const clip = animations.find(({ name }) => name.endsWith(shot[0]))
      now = clip.duration * shot[1]
      mixer.stopAllAction().clipAction(clip).play()
      mixer.setTime(now)
      instances.animation = { clip: [mesh.skin.rig.clips.findIndex(({ name }) => name === clip.name)] }
    }
    const expected = shoot(reference, camera)
    for (const hasSkeleton of mesh.skin ? [[0], [1]] : [[0]]) {
      results.push(compare(expected, await picture((p) => p.draw(chain, instances, { count: 1, now, hasSkeleton }))))
    }
  }
  dispose()
  return results
}

/** A glTF ball whose material has every map, each with its own sampler, coordinates or transform. */
export async function createBall() {
  const ball = new three.SphereGeometry(1, 16, 12).toNonIndexed().attributes
  const uriOf = async (blob) => `data:${blob.type};base64,${btoa(String.fromCharCode(...(await blob.bytes())))}`
  const arrays = [ball.position.array, ball.normal.array, ball.uv.array, ball.uv.array.map((value) => 3 * value - 1)]
  const noise = (seed, floors) => {
    const pen = new OffscreenCanvas(8, 8).getContext('2d')
    const byte = (i) => floors[i % 4] + ((255 - floors[i % 4]) * ((seed * i * i + 31 * i) % 97)) / 97
    pen.putImageData(
      new ImageData(
        Uint8ClampedArray.from({ length: 256 }, (_, i) => byte(i)),
        8,
      ),
      0,
      0,
    )
    return pen.canvas.convertToBlob().then(uriOf)
  }
  const images = await Promise.all([noise(3, [60, 60, 60, 255]), noise(5, [0, 60, 0, 255]), noise(7, [0, 0, 230, 255])])
  const buffers = await Promise.all(
    arrays.map((array) => uriOf(new Blob([array], { type: 'application/octet-stream' }))),
  )
  const moved = { KHR_texture_transform: { offset: [0.2, 0.1], rotation: 0.4, scale: [2, 2] } }
  return JSON.stringify({
    asset: { version: '2.0' },
    extensionsUsed: ['KHR_texture_transform', 'KHR_materials_emissive_strength'],
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2, TEXCOORD_1: 3 }, material: 0 }] }],
    buffers: buffers.map((uri, i) => ({ uri, byteLength: arrays[i].byteLength })),
    bufferViews: arrays.map(({ byteLength }, buffer) => ({ buffer, byteLength })),
    accessors: arrays.map((_, i) => ({
      ...{ bufferView: i, componentType: 5126, count: ball.uv.count, type: i < 2 ? 'VEC3' : 'VEC2' },
      ...(i === 0 && { min: [-1, -1, -1], max: [1, 1, 1] }),
    })),
    images: images.map((uri) => ({ uri })),
    samplers: [
      { magFilter: 9728, minFilter: 9728 },
      { wrapS: 33648, wrapT: 33071 },
    ],
    textures: [{ source: 0, sampler: 0 }, { source: 1, sampler: 1 }, { source: 2 }, { source: 1 }],
    materials: [
      {
        pbrMetallicRoughness: {
          ...{ baseColorTexture: { index: 0, extensions: moved }, metallicRoughnessTexture: { index: 1, texCoord: 1 } },
          ...{ metallicFactor: 0.7, roughnessFactor: 0.8 },
        },
        normalTexture: { index: 2, scale: 0.7 },
        occlusionTexture: { index: 1, texCoord: 1, strength: 0.8 },
        emissiveTexture: { index: 3 },
        emissiveFactor: [0.1, 0, 0.05],
        extensions: { KHR_materials_emissive_strength: { emissiveStrength: 2 } },
      },
    ],
  })
}
