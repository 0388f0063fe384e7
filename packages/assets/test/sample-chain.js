const texture = { image: { mimeType: 'image/png', bytes: Uint8Array.of(1, 2, 3, 4, 5) }, wrap: ['clamp', 'mirror'] }
const painted = { color: 0x123456, texture, cutoff: 0.5, isDoubleSided: true }
const dotted = { texture: { image: { width: 1, height: 1, data: Uint8Array.of(9, 8, 7, 6) } }, isLit: false }
const vertices = { positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0), normals: new Float32Array(9).fill(0.5) }

/** Has every field of version 1. `chain-1.ffm` holds it, so it must not change. */
export const chain = {
  levels: [
    {
      ...vertices,
      colors: new Float32Array(12).fill(0.25),
      uvs: Float32Array.of(0, 0, 1, 0, 0, 1),
      indices: Uint32Array.of(0, 1, 2, 2, 1, 0),
      parts: [
        { first: 0, count: 3, material: painted },
        { first: 3, count: 3, material: dotted },
      ],
      error: 0,
    },
    { ...vertices, indices: Uint16Array.of(0, 1, 2), parts: [{ first: 0, count: 3, material: painted }], error: 0.1 },
    vertices,
  ],
  impostor: { pixels: 8 },
}

const mapOf = (place) => ({
  image: texture.image,
  magFilter: 'nearest',
  minFilter: 'linear',
  mipFilter: 'none',
  uvSet: 1,
  transform: [2, 0, 0, 2, place, 0.5],
})
const polished = {
  ...painted,
  metallic: 0.25,
  roughness: 0.5,
  metallicRoughnessTexture: mapOf(0),
  normalTexture: mapOf(1),
  normalScale: 2,
  occlusionTexture: mapOf(2),
  occlusionStrength: 0.75,
  emissive: 0xff8800,
  emissiveStrength: 3,
  emissiveTexture: texture,
}
const counted = (length) => Float32Array.from({ length }, (_, i) => i / 8)
const rig = {
  nodes: [
    { name: 'hip', parent: -1 },
    { name: 'knée', parent: 0 },
  ],
  bones: Uint16Array.of(1, 0),
  inverseBinds: counted(24),
  clips: [{ name: 'kick', seconds: 0.5, first: 1, steps: 1 }],
  poses: counted(60),
  matrices: counted(72),
}
const skin = {
  rig,
  joints: Uint16Array.of(0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0),
  weights: Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 0.25, 0.75, 0, 0),
}

/** Has the rig, the maps and the samplers of version 2. `chain-2.ffm` holds it, so it must not change. */
export const riggedChain = {
  ...chain,
  levels: [
    { ...chain.levels[0], uvs2: counted(6), skin },
    { ...chain.levels[1], parts: [{ first: 0, count: 3, material: polished }], skin },
  ],
}
