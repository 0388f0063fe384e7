import { createView, type Point, setRotation, type View, writeBasis } from '@farfield/base'

const RADIANS_PER_PIXEL = 0.006
const FIELD_OF_VIEW = 0.8
const FROM_ABOVE = -Math.PI / 2

/** The detached camera. It circles a point that keeps its offset from the game's eye. */
export class Orbit {
  distance = 100
  private yaw = 0
  private pitch = 0
  private readonly offset = { x: 0, z: 0 }
  private height = 1

  /** Stands behind and above the eye, far enough back to see `reach` metres around it. */
  frame(eye: View | undefined, reach: number): void {
    const basis = new Float64Array(9)
    if (eye) writeBasis(eye, basis)
    this.yaw = Math.atan2(basis[6], basis[8]) + 0.45
    this.pitch = -0.8
    this.distance = reach * 2.4
    this.offset.x = -basis[6] * reach * 0.15
    this.offset.z = -basis[8] * reach * 0.15
  }

  lookDown(): void {
    this.yaw = 0
    this.pitch = FROM_ABOVE
  }

  turn(right: number, down: number): void {
    this.yaw -= right * RADIANS_PER_PIXEL
    this.pitch = Math.min(Math.max(this.pitch - down * RADIANS_PER_PIXEL, FROM_ABOVE), 1)
  }

  pan(right: number, down: number): void {
    const metres = (2 * this.distance * Math.tan(FIELD_OF_VIEW / 2)) / this.height
    const [sine, cosine] = [Math.sin(this.yaw), Math.cos(this.yaw)]
    this.offset.x -= (right * cosine + down * sine) * metres
    this.offset.z -= (down * cosine - right * sine) * metres
  }

  zoom(factor: number): void {
    if (factor > 0) this.distance = Math.min(Math.max(this.distance * factor, 0.5), 1e8)
  }

  targetOf(eye: Point): Point {
    return { x: eye.x + this.offset.x, y: eye.y, z: eye.z + this.offset.z }
  }

  viewOf(eye: Point, width: number, height: number): View {
    const { distance, yaw, pitch } = this
    const { x, y, z } = this.targetOf(eye)
    const level = distance * Math.cos(pitch)
    const position = { x: x + level * Math.sin(yaw), y: y - distance * Math.sin(pitch), z: z + level * Math.cos(yaw) }
    const view = createView({
      ...position,
      width,
      height,
      fieldOfView: FIELD_OF_VIEW,
      near: distance / 50,
      far: distance * 12,
    })
    this.height = height
    setRotation(view, yaw, pitch)
    return view
  }
}
