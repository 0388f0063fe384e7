import { brand, buildOnLease, checkInteger, checkRows, FarfieldError, type Walls } from '@farfield/base'
import { checkTriangles, checkWalls } from '../check-walls'
import { type Culler, createCuller } from '../cull'
import { DepthBuffer } from './depth-buffer'
import { Obstacles } from './obstacles'
import type { Occluder, OccluderOptions } from './occluder'
import { Rays } from './rays'
import { Surroundings } from './surroundings'
import { buildTriangleTree } from './triangle-tree'

/** For obstacles, buffers and spheres that come later. Pages cost nothing until they are written. */
const ROOM = 256 * 1024 * 1024
/** Of a view's pixels, those of each square around a point: 128 × 128 for 256 × 144. */
const FACE_SHARE = 4 / 9
const NO_WALLS: Walls = { positions: [], indices: [] }

/**
 * Makes a software depth buffer for a level's triangles, of which there may be 4,000,000. Leave them out to add
 * only obstacles.
 */
export function createOccluder(walls: Walls = NO_WALLS, { pixels = 256 * 144, arena }: OccluderOptions = {}): Occluder {
  checkInteger("An occluder's pixels", pixels, 256, 2048 * 2048)
  checkWalls(walls)
  const tree = buildTriangleTree(walls)
  const wallBytes = tree.words.byteLength
  return buildOnLease('occluder', arena, wallBytes + ROOM, (lease) => {
    const obstacles = new Obstacles(lease)
    obstacles.add(walls, {}, tree)
    const doors = new Map(walls.doors?.map((door) => [door.name, obstacles.add(door, {})]))
    for (const door of doors.values()) door.isSolid = false
    const buffer = new DepthBuffer(lease, pixels)
    const tally = { spheres: 0, inView: 0, shown: 0 }
    const surroundings = new Surroundings(lease, Math.round(pixels * FACE_SHARE), obstacles)
    const rays = new Rays(obstacles)
    let culler: Culler | undefined
    let inView = new Uint32Array(0)

    return brand('occluder', {
      arena: lease.arena,
      tally,
      draw(view) {
        lease.checkOpen()
        buffer.draw(view, obstacles.bodies)
      },
      cull(view, spheres, count, out) {
        lease.checkOpen()
        checkRows(spheres, count, Infinity)
        if (!culler || count > inView.length) {
          const capacity = count + (count >> 2) + 1
          const larger = createCuller({ capacity, arena: lease.arena })
          culler?.dispose()
          culler = larger
          inView = new Uint32Array(capacity)
        }
        buffer.draw(view, obstacles.bodies)
        tally.spheres = count
        tally.inView = culler.cull(view, spheres, count, inView)
        tally.shown = buffer.sift(spheres, inView, tally.inView, out)
        return tally.shown
      },
      hidesSphere(x, y, z, radius) {
        lease.checkOpen()
        return buffer.hidesSphere(x, y, z, radius)
      },
      hidesBox(minX, minY, minZ, maxX, maxY, maxZ) {
        lease.checkOpen()
        return buffer.hidesBox(minX, minY, minZ, maxX, maxY, maxZ)
      },
      hidesFrom(eye, x, y, z, radius) {
        lease.checkOpen()
        return surroundings.hides(eye, x, y, z, radius)
      },
      castRay(from, to) {
        lease.checkOpen()
        return rays.cast(from, to)
      },
      add(mesh, pose = {}) {
        lease.checkOpen()
        if (!obstacles.has(mesh)) checkTriangles('The obstacle', mesh)
        return obstacles.add(mesh, pose)
      },
      setDoorOpen(name, isOpen) {
        const door = doors.get(name)
        if (!door)
          throw new FarfieldError(
            `There is no door named '${name}'. There are: ${[...doors.keys()].join(', ') || 'none'}.`,
          )
        door.isSolid = !isOpen
      },
      picture() {
        lease.checkOpen()
        return buffer.picture()
      },
      dispose() {
        culler?.dispose()
        culler = undefined
        lease.dispose()
      },
    } satisfies Occluder)
  })
}
