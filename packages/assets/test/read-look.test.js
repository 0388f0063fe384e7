import { encode } from 'fast-png'
import jpeg from 'jpeg-js'
import { Color } from 'three'
import { expect, test } from 'vitest'
import { pixelsOf } from '../src/decode-image'
import { readModel } from '../src/gltf'
import { bytesOf, gltfOf, PNG, paintedWith } from './models.js'

const UVS = [Float32Array.of(0, 0, 1, 0, 0, 1), Float32Array.of(0.5, 0.25, 0.75, 0, 1, 1), new Float32Array(6)]

async function readLook(material, more = {}, files = { 'a.png': PNG }) {
  const sets = Object.fromEntries(UVS.map((uvs, i) => [`TEXCOORD_${i}`, [2, uvs]]))
  const json = gltfOf(
    { POSITION: [3, Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0)], ...sets },
    {
      materials: [material],
      textures: [{ source: 0, sampler: 0 }, { source: 1 }, {}],
      images: [{ uri: 'a.png' }, { uri: 'gone.png' }],
      ...more,
    },
  )
  const sideFiles = (path) => files[path]
  const { mesh, warnings } = await readModel(bytesOf(json), { sideFiles })
  return { mesh, warnings, material: mesh.parts[0].material }
}

const mapOf = (texCoord, transform, more) => ({
  index: 0,
  texCoord,
  extensions: { KHR_texture_transform: transform },
  ...more,
})

/** Where a backend reads a texture at each vertex. */
function readingOf(mesh, { uvSet, transform: [a, b, c, d, e, f] = [1, 0, 0, 1, 0, 0] }) {
  const uvs = uvSet ? mesh.uvs2 : mesh.uvs
  return [0, 2, 4].flatMap((i) => [a * uvs[i] + c * uvs[i + 1] + e, b * uvs[i] + d * uvs[i + 1] + f])
}

/** Where KHR_texture_transform says that it is read. */
function wantedOf({ texCoord, extensions }) {
  const { offset = [0, 0], rotation = 0, scale = [1, 1] } = extensions.KHR_texture_transform ?? {}
  return [0, 2, 4].flatMap((i) => {
    const [u, v] = [0, 1].map((k) => UVS[texCoord][i + k] * scale[k])
    const turned = [u * Math.cos(rotation) + v * Math.sin(rotation), v * Math.cos(rotation) - u * Math.sin(rotation)]
    return turned.map((value, k) => expect.closeTo(value + offset[k], 4))
  })
}

test('every map reads its own coordinates, and the factors are kept', async () => {
  const maps = {
    texture: mapOf(1, { offset: [3, 1], rotation: 0.7, scale: [2, -5] }),
    normalTexture: mapOf(1, { offset: [-1, 2], rotation: 2, scale: [3, 4] }, { scale: 0.5 }),
    metallicRoughnessTexture: mapOf(0, { scale: [8, 8] }),
    occlusionTexture: mapOf(0, undefined, { strength: 0.75 }),
    emissiveTexture: mapOf(1),
  }
  const { texture, metallicRoughnessTexture, ...others } = maps
  const { mesh, material, warnings } = await readLook({
    pbrMetallicRoughness: {
      baseColorTexture: texture,
      metallicRoughnessTexture,
      metallicFactor: 0.2,
      roughnessFactor: 0.6,
    },
    emissiveFactor: [2, 1, 0],
    extensions: { KHR_materials_emissive_strength: { emissiveStrength: 3 } },
    ...others,
  })
  for (const [slot, map] of Object.entries(maps)) expect(readingOf(mesh, material[slot]), slot).toEqual(wantedOf(map))
  expect([...mesh.uvs]).toEqual(wantedOf(texture))
  const emissive = new Color(1, 0.5, 0).getHex()
  expect(material).toMatchObject({
    metallic: 0.2,
    roughness: 0.6,
    normalScale: 0.5,
    occlusionStrength: 0.75,
    emissive,
    emissiveStrength: 6,
  })
  expect(material.normalTexture.image).toBe(material.texture.image)
  expect(warnings).toEqual([])
})

test('a base colour that is read at one point leaves the other maps their coordinates', async () => {
  const normalTexture = mapOf(0)
  const { mesh, material } = await readLook({
    pbrMetallicRoughness: { baseColorTexture: mapOf(0, { scale: [0, 0] }) },
    normalTexture,
  })
  expect(readingOf(mesh, material.normalTexture)).toEqual(wantedOf(normalTexture))
})

test('a map that has no image or no room is left out with a warning', async () => {
  const { material, warnings } = await readLook({
    pbrMetallicRoughness: { baseColorTexture: { index: 2 }, metallicRoughnessTexture: mapOf(0) },
    normalTexture: { index: 1 },
    emissiveFactor: [1, 1, 1],
    emissiveTexture: mapOf(1),
    occlusionTexture: mapOf(2),
  })
  expect(Object.keys(material).filter((key) => /texture/i.test(key))).toEqual([
    'metallicRoughnessTexture',
    'emissiveTexture',
  ])
  expect(warnings).toEqual([
    'textures[2] has no image, and is left out.',
    'images[1] needs the file "gone.png", which is missing. The normalTexture of materials[0] is left out.',
    expect.stringMatching(/^The occlusionTexture of materials\[0\] needs a third set/),
  ])
})

test.for([
  [9728, 9728, { magFilter: 'nearest', minFilter: 'nearest', mipFilter: 'none' }],
  [9729, 9729, { mipFilter: 'none' }],
  [9728, 9984, { magFilter: 'nearest', minFilter: 'nearest', mipFilter: 'nearest' }],
  [9729, 9985, { mipFilter: 'nearest' }],
  [9729, 9986, { minFilter: 'nearest' }],
  [9729, 9987, {}],
])('the filters %i and %i are kept', async ([magFilter, minFilter, expected]) => {
  const { material } = await readLook(
    { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } },
    { samplers: [{ magFilter, minFilter }] },
  )
  expect(material.texture).toEqual({ image: expect.anything(), wrap: ['repeat', 'repeat'], ...expected })
})

test.for([
  ['webp', 'RIFF\x0c\0\0\0WEBPVP8L\0\0\0\0'],
  ['avif', '\0\0\0\x10ftypavif\0\0\0\0\0\0\0\x0cmdat\0\0\0\0'],
])('an image in %s is passed on whole', async ([kind, text]) => {
  const image = Buffer.from(text, 'latin1')
  const read = (bytes) => readModel(bytesOf(paintedWith(bytes, `EXT_texture_${kind}`)))
  const { mimeType, bytes } = (await read(image)).mesh.parts[0].material.texture.image
  expect([mimeType, [...bytes]]).toEqual([`image/${kind}`, [...image]])
  await expect(read(image.subarray(0, -1))).rejects.toThrow('images[0] is cut off')
})

const glossy = (gloss) => ({ extensions: { KHR_materials_pbrSpecularGlossiness: gloss } })

/** The diffuse and specular colours that glTF gives a base colour and a metallic. */
function glossOf(base, metallic) {
  const specular = base.map((value) => 0.04 + (value - 0.04) * metallic)
  return { diffuse: base.map((value) => (value * 0.96 * (1 - metallic)) / (1 - Math.max(...specular) || 1)), specular }
}

const SURFACES = [
  [[0.8, 0.1, 0.3], 0],
  [[0.9, 0.7, 0.3], 1],
  [[0.4, 0.4, 0.4], 0.5],
]

test.for(SURFACES)('specular and glossiness give back the colour %j and the metallic %d', async ([base, metallic]) => {
  const { diffuse, specular } = glossOf(base, metallic)
  const { material } = await readLook(
    glossy({ diffuseFactor: [...diffuse, 1], specularFactor: specular, glossinessFactor: 0.75 }),
  )
  expect(material).toEqual({
    color: new Color(...base).getHex(),
    metallic: expect.closeTo(metallic, 4),
    roughness: 0.25,
  })
})

test('specular and glossiness maps are converted pixel by pixel, or else give a warning', async () => {
  const bytesIn = (color) => [16, 8, 0].map((shift) => (new Color(...color).getHex() >> shift) & 255)
  const pngOf = (which, alphas) =>
    encode({
      width: 3,
      height: 1,
      data: Uint8Array.from(SURFACES.flatMap((each, i) => [...bytesIn(glossOf(...each)[which]), alphas[i]])),
    })
  const files = { 'a.png': pngOf('diffuse', [255, 9, 0]), 'gone.png': pngOf('specular', [0, 200, 100]) }
  const gloss = { diffuseTexture: { index: 0 }, specularGlossinessTexture: { index: 1 }, glossinessFactor: 0.5 }
  const { material, warnings } = await readLook(glossy(gloss), {}, files)
  const about = (bytes) => bytes.flat().map((byte) => expect.closeTo(byte, -0.7))
  expect([material.color, material.metallic, material.roughness, warnings]).toEqual([0xffffff, 1, 1, []])
  expect([...(await pixelsOf(material.texture.image)).data]).toEqual(
    about(SURFACES.map(([base], i) => [...bytesIn(base), [255, 9, 0][i]])),
  )
  expect([...(await pixelsOf(material.metallicRoughnessTexture.image)).data]).toEqual(
    about([
      [0, 255, 0, 255],
      [0, 155, 255, 255],
      [0, 205, 128, 255],
    ]),
  )
  const apart = await readLook(glossy({ ...gloss, specularGlossinessTexture: { index: 1, texCoord: 1 } }), {}, files)
  expect(apart.material).toMatchObject({ metallic: 0, texture: { image: { bytes: files['a.png'] } } })
  expect(apart.warnings).toEqual([expect.stringContaining("can't be converted")])
})

test('each kind of PNG, and JPEG, decodes to four bytes a pixel', async () => {
  const decoded = async (bytes, mimeType = 'image/png') => [...((await pixelsOf({ mimeType, bytes }))?.data ?? [])]
  const pngOf = (more) => encode({ width: 1, height: 2, ...more })
  expect(await decoded(pngOf({ channels: 1, depth: 1, data: Uint8Array.of(128, 0) }))).toEqual([
    255, 255, 255, 255, 0, 0, 0, 255,
  ])
  expect(await decoded(pngOf({ channels: 2, depth: 16, data: Uint16Array.of(257, 514, 65535, 0) }))).toEqual([
    1, 1, 1, 2, 255, 255, 255, 0,
  ])
  const palette = [
    [1, 2, 3, 4],
    [5, 6, 7, 8],
  ]
  expect(await decoded(pngOf({ channels: 1, palette, data: Uint8Array.of(1, 0) }))).toEqual([5, 6, 7, 8, 1, 2, 3, 4])
  const { data } = jpeg.encode({ width: 1, height: 1, data: Uint8Array.of(200, 100, 50, 255) }, 100)
  expect(await decoded(data, 'image/jpeg')).toEqual([200, 100, 50, 255].map((byte) => expect.closeTo(byte, -0.7)))
  expect(await decoded(PNG.subarray(0, 40))).toEqual([])
})
