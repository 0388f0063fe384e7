import { writeBasis } from '@farfield/base'
import type { Kind } from './kind'
import { LINEAR } from './surface'

/** One row of a kind's instances. It is read again for each thing, so that nothing is allocated. */
export class Placement {
  /** Where the centre of the kind's box lands. */
  readonly centre = new Float64Array(3)
  readonly basis = new Float64Array(9)
  readonly scale = new Float64Array(3)
  /** Linear red, green and blue. */
  readonly tint = new Float64Array(3)
  private readonly rotation = { qx: 0.5, qy: 0.5, qz: 0.5, qw: 0.5 }

  read({ instances: { position, orientation, scale: scales, color }, box }: Kind, row: number): void {
    const { centre, basis, scale, tint, rotation } = this
    rotation.qx = orientation ? orientation.x[row] : 0
    rotation.qy = orientation ? orientation.y[row] : 0
    rotation.qz = orientation ? orientation.z[row] : 0
    rotation.qw = orientation ? orientation.w[row] : 1
    writeBasis(rotation, basis)
    if (scales && 'x' in scales) {
      scale[0] = scales.x[row]
      scale[1] = scales.y[row]
      scale[2] = scales.z[row]
    } else scale[0] = scale[1] = scale[2] = scales ? scales[row] : 1
    const x = box.centre[0] * scale[0]
    const y = box.centre[1] * scale[1]
    const z = box.centre[2] * scale[2]
    centre[0] = position.x[row] + basis[0] * x + basis[3] * y + basis[6] * z
    centre[1] = position.y[row] + basis[1] * x + basis[4] * y + basis[7] * z
    centre[2] = position.z[row] + basis[2] * x + basis[5] * y + basis[8] * z
    const rgb = color ? color[row] : 0xffffff
    for (let channel = 0; channel < 3; channel++) tint[channel] = LINEAR[(rgb >> (16 - 8 * channel)) & 255]
  }

  get largestScale(): number {
    return Math.max(Math.abs(this.scale[0]), Math.abs(this.scale[1]), Math.abs(this.scale[2]))
  }

  /** How far the thing reaches from the vertical line through its centre, at most. */
  girthOf({ girth, radius, box }: Kind): number {
    const lean = Math.sqrt(this.basis[3] * this.basis[3] + this.basis[5] * this.basis[5])
    return this.largestScale * Math.min(radius, girth + lean * box.half[1])
  }

  /** How far the thing reaches above and below its centre, at most. */
  riseOf({ radius, box: { half } }: Kind): number {
    let rise = 0
    for (let axis = 0; axis < 3; axis++) rise += Math.abs(this.basis[3 * axis + 1] * this.scale[axis]) * half[axis]
    return Math.min(rise, radius * this.largestScale)
  }
}
