// One camera for every scale. It circles a focus on the ground, and tilts toward the horizon as it descends.
import { createView } from '@farfield/base'
import { writeView } from '@farfield/three'
import { interpolateZoom } from 'd3-interpolate'
import { MathUtils, PerspectiveCamera, Vector3 } from 'three'

const { clamp, smoothstep } = MathUtils

export interface Place {
  x: number
  z: number
}
export type Rig = ReturnType<typeof createRig>
/** Where something is now, or null once it is gone. */
export type Target = () => Place | null

const NEAREST = 7
/** The scene is drawn relative to a multiple of this, so that floats stay fine. Small patterns repeat within it. */
export const ORIGIN_STEP = 4096
/** How far one sees from the ground. */
export const HORIZON = 60_000
/** From farther off than this the camera lets go of what it follows, and zooms toward the pointer again. */
const FOLLOWING_RANGE = 3000

function pitchAt(distance: number): number {
  const decades = Math.log10(distance)
  return 0.14 + 0.3 * smoothstep(decades, 0.6, 2.4) + 1.07 * smoothstep(decades, 2.4, 5.9)
}

/** `extent` is the width of the land, which is centred on the origin. */
export function createRig(extent: number, heightAt: (x: number, z: number) => number) {
  const camera = new PerspectiveCamera()
  /** Of the top of the view, against its middle. */
  let slope = 1
  /** The angle by which the focus is above the middle, to clear the cards of an upright screen. */
  let raised = 0
  const scratch = new Vector3()
  let flight: ((dt: number) => void) | undefined
  let followed: Target | undefined
  /** The zoom that is still to come, as a logarithm, and the pixel that stays put meanwhile. */
  const owed = { zoom: 0, x: 0, y: 0 }

  const rig = {
    camera,
    /** The camera in the world's coordinates. */
    view: createView(),
    origin: { x: 0, z: 0 },
    focus: { x: 0, y: 0, z: 0 },
    distance: 4 * extent,
    yaw: 0,
    width: 1,
    height: 1,
    isMoving: false,
    /** The distance from which the whole land fits. */
    farthest: (): number => (0.49 * extent) / (slope * Math.min(1, camera.aspect)),
    metresPerPixel: (): number => (2 * slope * rig.distance) / rig.height,

    follows: (target: Target): boolean => followed === target,

    /** Writes a point's pixel, and its distance from the eye as z. Returns false if it is off the screen by `margin`. */
    project(x: number, y: number, z: number, out: Vector3, margin = 0): boolean {
      out.set(x - rig.origin.x, y, z - rig.origin.z).applyMatrix4(camera.matrixWorldInverse)
      const depth = -out.z
      const scale = rig.height / (2 * slope * depth)
      out.set(rig.width / 2 + out.x * scale, rig.height / 2 - out.y * scale, depth)
      return (
        depth > 0 && out.x > -margin && out.x < rig.width + margin && out.y > -margin && out.y < rig.height + margin
      )
    },

    /** The place under a pixel, at the focus's height. The sky counts as far-off ground. */
    placeAt(x: number, y: number): Place {
      const ray = scratch.set(x - rig.width / 2, rig.height / 2 - y, -rig.height / (2 * slope))
      ray.transformDirection(camera.matrixWorld)
      const reach = (camera.position.y - rig.focus.y) / Math.max(-ray.y, 0.08)
      return { x: rig.view.x + ray.x * reach, z: rig.view.z + ray.z * reach }
    },

    /** Moves the ground that is under one pixel to another. */
    drag(fromX: number, fromY: number, toX: number, toY: number): void {
      flight = followed = undefined
      keepUnder(rig.placeAt(fromX, fromY), toX, toY)
    },

    zoom(logarithm: number, x?: number, y?: number): void {
      flight = undefined
      Object.assign(owed, { zoom: owed.zoom + logarithm, x: x ?? rig.width / 2, y: y ?? rig.height / 2 })
    },

    /** Rises as far as the journey needs, comes down at a target, and then follows it. */
    flyTo(target: Target, distance: number, yaw?: number): void {
      const goal = { ...(target() ?? rig.focus) }
      const path = interpolateZoom([rig.focus.x, rig.focus.z, rig.distance], [goal.x, goal.z, distance])
      const seconds = clamp(path.duration / 1800, 0.8, 6)
      let share = 0
      owed.zoom = 0
      followed = target
      flight = (dt) => {
        share = Math.min(share + dt / seconds, 1)
        const eased = smoothstep(share, 0, 1)
        const [x, z, reached] = path(eased)
        const now = target() ?? goal
        rig.focus.x = x + (now.x - goal.x) * eased
        rig.focus.z = z + (now.z - goal.z) * eased
        rig.distance = reached
        if (yaw !== undefined && reached < 5000)
          rig.yaw += Math.atan2(Math.sin(yaw - rig.yaw), Math.cos(yaw - rig.yaw)) * Math.min(1, 3 * dt)
        if (share === 1) flight = undefined
      }
    },

    update(dt: number, size: { width: number; height: number }): void {
      Object.assign(rig, size)
      camera.aspect = size.width / size.height
      const upright = 1 - smoothstep(camera.aspect, 0.5, 1.1)
      camera.fov = 40 + 14 * upright
      slope = Math.tan((camera.fov * Math.PI) / 360)
      raised = 0.085 * upright
      const zoom = owed.zoom * Math.min(1, dt * 9)
      rig.isMoving = flight !== undefined || Math.abs(owed.zoom) > 0.02
      owed.zoom -= zoom
      if (flight) flight(dt)
      else if (rig.distance > FOLLOWING_RANGE) followed = undefined
      else if (followed) chase(followed(), dt)
      const under = !followed && Math.abs(zoom) > 1e-5 && rig.placeAt(owed.x, owed.y)
      rig.distance = clamp(rig.distance * Math.exp(zoom), NEAREST, rig.farthest())
      // A map has north at its top, and the whole land is in its middle.
      const aloft = smoothstep(rig.distance / rig.farthest(), 0.4, 1)
      const kept = flight ? 1 : Math.exp(-6 * Math.max(zoom, 0) * aloft - (aloft === 1 ? dt : 0))
      rig.yaw *= Math.exp(-4 * dt * smoothstep(rig.distance, 5000, 20_000))
      place()
      if (under) keepUnder(under, owed.x, owed.y)
      rig.focus.x *= kept
      rig.focus.z *= kept
    },
  }

  function chase(target: Place | null, dt: number): void {
    if (!target) followed = undefined
    else
      for (const axis of ['x', 'z'] as const) rig.focus[axis] += (target[axis] - rig.focus[axis]) * Math.min(1, dt * 6)
  }

  function keepUnder(wanted: Place, x: number, y: number): void {
    const found = rig.placeAt(x, y)
    rig.focus.x = clamp(rig.focus.x + wanted.x - found.x, -extent / 2, extent / 2)
    rig.focus.z = clamp(rig.focus.z + wanted.z - found.z, -extent / 2, extent / 2)
    place()
  }

  function place(): void {
    const { focus, origin, distance, yaw, view } = rig
    const pitch = pitchAt(distance)
    const [back, up] = [distance * Math.cos(pitch), distance * Math.sin(pitch)]
    const [x, z] = [focus.x + back * Math.sin(yaw), focus.z + back * Math.cos(yaw)]
    focus.y = heightAt(focus.x, focus.z)
    origin.x = Math.round(focus.x / ORIGIN_STEP) * ORIGIN_STEP
    origin.z = Math.round(focus.z / ORIGIN_STEP) * ORIGIN_STEP
    camera.position.set(x - origin.x, Math.max(focus.y + 1.2 + up, heightAt(x, z) + 1.2 + up / 2), z - origin.z)
    camera.lookAt(focus.x - origin.x, focus.y + 1.2, focus.z - origin.z)
    camera.rotateX(-raised)
    // Both planes follow the distance, so the depth buffer is as good for a kingdom as for a face.
    camera.near = distance / 6
    camera.far = 12 * distance + HORIZON
    camera.updateProjectionMatrix()
    camera.updateMatrixWorld()
    writeView(camera, rig.height, view)
    view.x = x
    view.z = z
  }

  return rig
}
