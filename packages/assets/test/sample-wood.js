/** An upright square, 4 m across. */
export const cardOf = (material, more) => ({
  positions: Float32Array.of(-2, 0, 0, 2, 0, 0, 2, 4, 0, -2, 4, 0),
  normals: Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1),
  uvs: Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0),
  indices: Uint16Array.of(0, 1, 2, 0, 2, 3),
  parts: [{ first: 0, count: 6, material }],
  ...more,
})

/** In rows of eight. */
export function rowsOf(mesh, count, spacing, columns) {
  const column = (make) => Float32Array.from({ length: count }, (_, i) => make(i))
  const position = { x: column((i) => (i % 8) * spacing), y: column(() => 0), z: column((i) => (i >> 3) * spacing) }
  return { chain: { levels: [mesh] }, instances: { position, ...columns }, count }
}

const texture = { image: { width: 2, height: 1, data: Uint8Array.of(0, 128, 0, 255, 255, 0, 255, 0) } }

/** `wood-1.ffp` was baked from these with a `leafSize` of 8, so they must not change. */
export const createWood = () => [
  rowsOf(cardOf({ texture, cutoff: 0.5 }), 24, 20),
  rowsOf(cardOf({ color: 0x806040 }), 3, 70, { scale: [1, 2, 9], color: [0xffffff, 0x808080, 0xff0000] }),
]
