import { cos, type MeshChain, sin } from '@farfield/base'

const COUNT = 40
const WIDTH = 0.025
const GOLDEN_ANGLE = 2.399963

/** Three-sided spikes, 1 high, spread evenly over a disc of radius 1. From far away they look like a gathering. */
export function createPegs(): MeshChain {
  const positions: number[] = []
  for (let peg = 0; peg < COUNT; peg++) {
    const reach = (1 - WIDTH) * Math.sqrt((peg + 0.5) / COUNT)
    const [x, z] = [reach * cos(peg * GOLDEN_ANGLE), reach * sin(peg * GOLDEN_ANGLE)]
    const footAt = (corner: number): number[] => {
      const angle = (2 * Math.PI * corner) / 3
      return [x + WIDTH * sin(angle), 0, z + WIDTH * cos(angle)]
    }
    for (let side = 0; side < 3; side++) positions.push(...footAt(side), ...footAt(side + 1), x, 1, z)
  }
  const normals = Float32Array.from(positions, (_, i) => (i % 3 === 1 ? 1 : 0))
  return { levels: [{ positions: Float32Array.from(positions), normals }] }
}
