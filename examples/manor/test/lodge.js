import { writeGltf } from '../view/visit/sample'

const box = (paint, x, y, z, name) => ({ paint, x, y, z, name })
const UP = [0, 5]
const across = (paint, x, y, name) => box(paint, x, y, [-0.1, 0.1], name)

/**
 * A hall from z = 0 to 12 looks north at three rooms, each 12 m deep and 4 m wide or more: one behind glass at x = 0, one behind
 * a door at x = 5, and one behind a bare wall. Stairs at its west end rise 2 m to the south.
 */
export const LODGE = writeGltf([
  box('tiles', [-3, 20], [-0.2, 0], [-12, 12]),
  box('plaster', [-3, 20], [5, 5.2], [-12, 12]),
  ...[-3, 20].map((x) => box('green', [x - 0.1, x + 0.1], UP, [-12, 12])),
  ...[-12, 12].map((z) => box('green', [-3, 20], UP, [z - 0.1, z + 0.1])),
  ...[3, 7].map((x) => box('plaster', [x - 0.1, x + 0.1], UP, [-12, 0])),
  across('plaster', [-3, -2], UP),
  across('plaster', [-2, 2], [0, 0.8]),
  across('glass', [-2, 2], [0.8, 2.5]),
  across('plaster', [2, 4], [0, 2.5]),
  across('oak', [4, 6], [0, 2.5], 'Door'),
  across('plaster', [-2, 6], [2.5, 5]),
  across('plaster', [6, 20], UP),
  ...Array.from({ length: 10 }, (_, i) => box('oak', [-3, -1], [0, 0.2 * i + 0.2], [6 + 0.3 * i, 12])),
])
