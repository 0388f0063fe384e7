const texture = { image: { mimeType: 'image/png', bytes: Uint8Array.of(1, 2, 3, 4, 5) }, wrap: ['clamp', 'mirror'] }
const painted = { color: 0x123456, texture, cutoff: 0.5, isDoubleSided: true }
const dotted = { texture: { image: { width: 1, height: 1, data: Uint8Array.of(9, 8, 7, 6) } }, isLit: false }
const vertices = { positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0), normals: new Float32Array(9).fill(0.5) }

/** Has every field of the format. `chain-1.ffm` holds it, so it must not change. */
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
