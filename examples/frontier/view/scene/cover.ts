// What buildings and hills hide. Whatever is drawn also casts a shadow, so a thing is skipped only if that is hidden too.
import type { Hider, Triangles } from '@farfield/base'
import { createOccluder, type Obstacle } from '@farfield/spatial/occlusion'
import type { BufferGeometry } from 'three'
import type { Rig } from '../camera/rig'
import { SUN } from './light'

export type Cover = ReturnType<typeof createCover>

/** Where the shadow of a point falls, for each metre that it drops. */
export const SHADOW = { x: -SUN.x / SUN.y, z: -SUN.z / SUN.y }
/** A building that is farther off than this hides too little to be worth drawing. */
const REACH = 300
/** From a building's origin to its farthest wall, before it is scaled. */
const WIDEST = 9
/** Of a soldier with his spear, when he is drawn larger than life. */
const TALLEST = 5

function trianglesOf({ attributes: { position } }: BufferGeometry): Triangles {
  return { positions: position.array, indices: Array.from({ length: position.count }, (_, corner) => corner) }
}

export function createCover(rig: Rig, isOn: () => boolean) {
  const occluder = createOccluder()
  /** By model. The first so many of its obstacles stand for this frame's copies. */
  const pools = new Map<BufferGeometry, { mesh: Triangles; obstacles: Obstacle[]; used: number }>()
  let hills: Obstacle | undefined
  let isDrawn = false

  /** The box must hold the thing's shadow. */
  const hidesBox: Hider['hidesBox'] = (minX, minY, minZ, maxX, maxY, maxZ) =>
    isDrawn && occluder.hidesBox(minX, minY, minZ, maxX, maxY, maxZ)

  /** People are on level ground, so a sphere of them is a low box. */
  const people: Hider = {
    hidesBox,
    hidesSphere(x, _y, z, radius) {
      const top = Math.min(radius, TALLEST)
      return hidesBox(x - radius, 0, z - radius + SHADOW.z * top, x + radius + SHADOW.x * top, top, z + radius)
    },
  }

  return {
    occluder,
    hidesBox,
    people,

    /** Has a copy of a model hide things in this frame. */
    stand(model: BufferGeometry, x: number, y: number, z: number, yaw: number, scale: number): void {
      const { view } = rig
      const distance = Math.hypot(x - view.x, z - view.z)
      // Walls are painted only from outside, so one sees right through a building that the near plane cuts.
      if (distance > REACH || view.y > REACH || distance < WIDEST * scale + 2 * view.near) return
      const pool = pools.get(model) ?? { mesh: trianglesOf(model), obstacles: [], used: 0 }
      pools.set(model, pool)
      pool.obstacles[pool.used] ??= occluder.add(pool.mesh)
      Object.assign(pool.obstacles[pool.used++], { x, y, z, qy: Math.sin(yaw / 2), qw: Math.cos(yaw / 2), scale })
    },

    /** They are relative to the rig's origin, and stay until the next call. */
    setHills(mesh?: Triangles): void {
      hills?.remove()
      hills = mesh && occluder.add(mesh, rig.origin)
    },

    /** Call it after the buildings have stood, and before asking what they hide. */
    draw(): void {
      isDrawn = hills !== undefined
      for (const pool of pools.values()) {
        for (const [i, obstacle] of pool.obstacles.entries()) obstacle.isSolid = i < pool.used
        isDrawn ||= pool.used > 0
        pool.used = 0
      }
      isDrawn &&= isOn()
      if (isDrawn) occluder.draw(rig.view)
    },
  }
}
