import { createView, type Point, pixelsPerMetre, setRotation } from '@farfield/base'
import { along, dot, turned } from './vectors'

/** In CSS pixels, from the top left corner of the view. */
export interface Pixel {
  readonly x: number
  readonly y: number
}

const RADIANS_PER_PIXEL = 0.006

const clamp = (value: number, min: number, max: number): number => Math.min(Math.max(value, min), max)

/** Orbits a target. Its view is in CSS pixels. */
export class Camera {
  readonly view = createView({ fieldOfView: 0.75 })
  orbit = { target: { x: 0, y: 0, z: 0 }, distance: 30, yaw: 0.45, pitch: -0.7 }

  /** The most metres that it stands from its target. */
  constructor(private readonly farthest = 20_000) {}

  /** Brings the view up to date with the orbit. */
  aim(width = this.view.width, height = this.view.height): void {
    const { target, distance, yaw, pitch } = this.orbit
    setRotation(this.view, yaw, pitch)
    const near = Math.max(0.1, distance / 20)
    const eye = along(target, turned(this.view, { x: 0, y: 0, z: 1 }), distance)
    Object.assign(this.view, eye, { near, far: near * 10_000, width, height })
  }

  frame({ x, y, z, radius }: Point & { radius: number }): void {
    const { fieldOfView, width, height } = this.view
    const distance = Math.max(radius, 0.3) / Math.sin(fieldOfView / 2) / Math.min(1, width / height)
    Object.assign(this.orbit, { target: { x, y, z }, distance: Math.min(distance, this.farthest) })
    this.aim()
  }

  turn(right: number, down: number): void {
    this.orbit.yaw -= right * RADIANS_PER_PIXEL
    this.orbit.pitch = clamp(this.orbit.pitch - down * RADIANS_PER_PIXEL, -Math.PI / 2, 0.6)
    this.aim()
  }

  /** Slides over the ground by so many metres. */
  slide(right: number, ahead: number): void {
    const { target, yaw } = this.orbit
    target.x += right * Math.cos(yaw) - ahead * Math.sin(yaw)
    target.z -= right * Math.sin(yaw) + ahead * Math.cos(yaw)
    this.aim()
  }

  pan(right: number, down: number): void {
    const metres = this.orbit.distance / pixelsPerMetre(this.view)
    this.slide(-right * metres, (down * metres) / Math.max(0.3, -Math.sin(this.orbit.pitch)))
  }

  /** Keeps the ground under `pixel` where it is. A camera that stands at its target, as a walker does, has no zoom. */
  zoom(factor: number, pixel?: Pixel): void {
    const { orbit } = this
    if (orbit.distance === 0) return
    const distance = clamp(orbit.distance * factor, 1, this.farthest)
    const fixed = (pixel && this.onLevel(pixel, orbit.target.y)) ?? orbit.target
    orbit.target = along(fixed, along(orbit.target, fixed, -1), distance / orbit.distance)
    orbit.distance = distance
    this.aim()
  }

  /** Null behind the eye. `metres` is how many of them a pixel covers there. */
  project(point: Point): (Pixel & { metres: number }) | null {
    const { view } = this
    const seen = turned({ ...view, qw: -view.qw }, along(point, view, -1))
    const metres = -seen.z / pixelsPerMetre(view)
    return -seen.z < view.near
      ? null
      : { x: view.width / 2 + seen.x / metres, y: view.height / 2 - seen.y / metres, metres }
  }

  /** Where the ray through a pixel meets a level plane. Null if it never does, or only near the horizon. */
  onLevel(pixel: Pixel, height: number): Point | null {
    const ray = this.rayThrough(pixel)
    const depth = (height - this.view.y) / ray.y
    return depth > 0 && depth < 20 * this.orbit.distance + 100 ? along(this.view, ray, depth) : null
  }

  /** How far along a unit axis from `origin` the ray through a pixel passes nearest. Null if they are parallel. */
  onAxis(pixel: Pixel, origin: Point, axis: Point): number | null {
    const ray = this.rayThrough(pixel)
    const toEye = along(this.view, origin, -1)
    const [length, shared] = [dot(ray, ray), dot(ray, axis)]
    const across = length - shared * shared
    return across < 1e-3 ? null : (dot(toEye, axis) * length - dot(toEye, ray) * shared) / across
  }

  private rayThrough({ x, y }: Pixel): Point {
    const { view } = this
    const scale = pixelsPerMetre(view)
    return turned(view, { x: (x - view.width / 2) / scale, y: (view.height / 2 - y) / scale, z: -1 })
  }
}
