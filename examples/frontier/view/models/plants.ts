import { type Corner, Shape } from '../../../shared/shape'
import { modelOf, TINTED } from './model'

const trunk = (height: number): Shape => new Shape().column(0x6a4c34, [0, -0.5, 0], 3, [0, 0.5], [height, 0.25])

export const OAK = modelOf(trunk(3.5).column(TINTED, [0, 2, 0], 5, [0, 0], [1.3, 3.1], [4.2, 2.7], [6, 0]))
export const PINE = modelOf(
  trunk(2.5).column(0xe0e0e0, [0, 1.5, 0], 5, [0, 2.6], [5.5, 0]).column(TINTED, [0, 4.6, 0], 5, [0, 1.9], [5.4, 0]),
)
export const FAR_TREE = modelOf(new Shape().column(TINTED, [0, 1, 0], 5, [0, 1.8], [3.6, 3.4], [6.6, 0.9]))
export const BUSH = modelOf(new Shape().column(TINTED, [0, 0, 0], 6, [0, 0.6], [0.5, 0.9], [1.1, 0.65], [1.35, 0]))
/** Boughs that grow out of an oak as the eye nears it. */
export const BOUGHS = modelOf(
  new Shape()
    .column(0xf0f0f0, [2, 2.3, 0.8], 5, [0, 0], [0.7, 1.8], [2.3, 1.6], [3.2, 0])
    .column(0xe0e0e0, [-1.9, 2.6, 1.1], 5, [0, 0], [0.7, 1.7], [2.2, 1.5], [3, 0])
    .column(TINTED, [-0.3, 3.6, -1.9], 5, [0, 0], [0.8, 1.8], [2.4, 1.5], [3.3, 0]),
)

/** Blades that fan out from a spot, each with an ear if `ear` has a length. */
function tuftOf(blades: number, spread: number, width: number, ear: number) {
  const shape = new Shape()
  for (let blade = 0; blade < blades; blade++) {
    const [x, z, height] = [
      Math.sin(blade * 2.4),
      Math.cos(blade * 2.4),
      0.75 + (0.3 * ((blade * 5) % blades)) / blades,
    ]
    const out = spread * Math.sqrt((blade + 1) / blades)
    const at = (y: number, aside: number): Corner => [
      x * (out + 0.15 * y) + z * aside,
      y,
      z * (out + 0.15 * y) - x * aside,
    ]
    shape.sheet(ear > 0 ? 0xf0f0f0 : TINTED, at(0, -width), at(0, width), at(height, 0))
    if (ear > 0) shape.sheet(TINTED, at(height - ear, -0.04), at(height - ear, 0.04), at(height + ear / 2, 0))
  }
  const model = modelOf(shape)
  // Blades take the light as the ground does, or a field would glitter.
  for (let i = 0; i < model.attributes.normal.count; i++) model.attributes.normal.setXYZ(i, 0, 1, 0)
  return model
}

export const [GRASS, WHEAT] = [tuftOf(5, 0.3, 0.09, 0), tuftOf(8, 0.45, 0.05, 0.18)]
