import { AXIS, BOX, FACE, HIGH_SIDE, LOW_SIDE, type Survey } from './survey'

/**
 * How far, in voxels, a sightline may be from the voxels that stand for it. One that grazes a wall has only clear voxels on its
 * other side. The hundredth is for rounding.
 */
export const BLUR = 0.51

/** The ways out of each cell. All that is outside the grid counts as one more cell, the last. */
export class Exits {
  /** Where each cell's exits start, for six headings: down x, y and z, and then up them. */
  readonly starts: Int32Array
  readonly targets: Int32Array
  /** Six numbers for each exit, in voxels. */
  readonly boxes: Float64Array
  readonly isShut: Uint8Array
  /** The two exits of each portal. */
  private readonly ofPortal: Int32Array

  constructor({ grid, cellCount, portals }: Survey, cellBoxes: Int32Array) {
    const rim: number[] = []
    for (let cell = 0; cell < cellCount; cell++) {
      for (let side = 0; side < 6; side++) {
        const plane = side < 3 ? 0 : grid.size[side - 3]
        if (cellBoxes[cell * 6 + side] !== plane) continue
        const flat = cellBoxes.slice(cell * 6, cell * 6 + 6)
        flat[(side + 3) % 6] = plane
        rim.push(side < 3 ? cellCount : cell, side < 3 ? cell : cellCount, side % 3, 0, ...flat)
      }
    }
    const faces = new Int32Array(portals.length + rim.length)
    faces.set(portals)
    faces.set(rim, portals.length)
    const count = (2 * faces.length) / FACE
    const faceOf = (way: number): number => (way >> 1) * FACE
    const groupOf = (way: number): number =>
      faces[faceOf(way) + AXIS] + (way & 1 ? faces[faceOf(way) + HIGH_SIDE] * 6 : faces[faceOf(way) + LOW_SIDE] * 6 + 3)
    this.starts = new Int32Array((cellCount + 1) * 6 + 1)
    this.targets = new Int32Array(count)
    this.boxes = new Float64Array(count * 6)
    this.isShut = new Uint8Array(count)
    this.ofPortal = new Int32Array(count)
    for (let way = 0; way < count; way++) this.starts[groupOf(way)]++
    for (let group = 1; group < this.starts.length; group++) this.starts[group] += this.starts[group - 1]
    for (let way = 0; way < count; way++) {
      const exit = --this.starts[groupOf(way)]
      this.ofPortal[way] = exit
      this.targets[exit] = faces[faceOf(way) + (way & 1 ? LOW_SIDE : HIGH_SIDE)]
      for (let i = 0; i < 6; i++) this.boxes[exit * 6 + i] = faces[faceOf(way) + BOX + i]
    }
  }

  setOpen(portal: number, isOpen: boolean): void {
    this.isShut[this.ofPortal[portal * 2]] = this.isShut[this.ofPortal[portal * 2 + 1]] = isOpen ? 0 : 1
  }
}
