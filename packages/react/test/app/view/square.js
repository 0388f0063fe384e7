/** Unlit, and a metre across. */
export const SQUARE = {
  levels: [
    {
      positions: Float32Array.of(-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0),
      normals: Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1),
      indices: Uint16Array.of(0, 1, 2, 0, 2, 3),
      parts: [{ first: 0, count: 6, material: { isLit: false } }],
    },
  ],
}
