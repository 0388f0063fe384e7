// Four real levels, and the judging of occlusion against rays. Tests and benchmarks both use this.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { View } from '../../packages/base/src/view'
import {
  along,
  createRayCaster,
  cross,
  dot,
  lengthOf,
  type Mesh,
  minus,
  type RayCaster,
  type Vector,
} from './ray-caster'

export { createRayCaster }

export const LEVELS = ['dungeon', 'pandora', 'zdm2', 'institute']

/** Eyes are x, y, z, yaw and perhaps pitch. Spheres are x, y, z and radius. */
export interface Places {
  eyes: Vector[]
  spheres: Vector[]
}

export interface Level extends Places {
  name: string
  mesh: { positions: Float32Array; indices: Uint32Array }
  /** For each eye, the spheres whose centres it sees, in any direction. */
  visible: number[][]
  /** It is built when it is first read. */
  readonly caster: RayCaster
}

/** A test passes its context, and is skipped without outside data. */
export function loadLevel(name: string, context?: { skip(condition: boolean, note: string): void }): Level {
  const folder = process.env.FARFIELD_DATA
  context?.skip(!folder, 'these tests need outside data. Set FARFIELD_DATA to its folder.')
  const file = readFileSync(join(folder ?? '', 'levels', `${name}.glb`))
  const jsonEnd = 20 + file.readUInt32LE(12)
  const { accessors, bufferViews, meshes } = JSON.parse(file.toString('utf8', 20, jsonEnd))
  const [{ attributes, indices }] = meshes[0].primitives
  function read(accessor: number, width: number) {
    const { bufferView, byteOffset = 0, componentType, count } = accessors[accessor]
    const bytes = Uint8Array.from(file.subarray(jsonEnd + 8 + (bufferViews[bufferView].byteOffset ?? 0) + byteOffset))
    if (componentType === 5126) return new Float32Array(bytes.buffer, 0, count * width)
    return componentType === 5123 ? new Uint16Array(bytes.buffer, 0, count) : new Uint32Array(bytes.buffer, 0, count)
  }
  const mesh = {
    positions: Float32Array.from(read(attributes.POSITION, 3)),
    indices: Uint32Array.from(read(indices, 1)),
  }
  const { eyes, spheres, visible } = JSON.parse(
    readFileSync(join(folder ?? '', 'levels', `${name}.sight.json`), 'utf8'),
  )
  let caster: RayCaster | undefined
  return {
    name,
    mesh,
    eyes,
    spheres,
    visible,
    get caster() {
      caster ??= createRayCaster(mesh)
      return caster
    },
  }
}

/** Copies of a mesh in rows of four, with `gap` metres between them. The first stays where it is. */
export function tile({ positions, indices }: Mesh, copies: number, gap = 3.1) {
  const [width, , depth] = [0, 1, 2].map((axis) => {
    const values = Float64Array.from(positions).filter((_, at) => at % 3 === axis)
    return values.sort()[values.length - 1] - values[0] + gap
  })
  const tiled = {
    positions: new Float64Array(positions.length * copies),
    indices: new Uint32Array(indices.length * copies),
  }
  for (let copy = 0; copy < copies; copy++) {
    const shift = [(copy % 4) * width, 0, (copy >> 2) * depth]
    for (let at = 0; at < positions.length; at++)
      tiled.positions[copy * positions.length + at] = positions[at] + shift[at % 3]
    for (let at = 0; at < indices.length; at++)
      tiled.indices[copy * indices.length + at] = indices[at] + (copy * positions.length) / 3
  }
  return tiled
}

/** Eyes and spheres that are not listed: each is a clear step from a listed one. These eyes also look up and down. */
export function newPlaces(level: Level, seed: number, eyeCount = 200, sphereCount = 2000): Places {
  let state = seed * 7919 + 1
  function random(): number {
    state = (state * 48271) % 0x7fffffff
    return state / 0x7fffffff
  }
  function near(rise: number, room: number): Vector {
    for (;;) {
      const from = level.spheres[Math.floor(random() * level.spheres.length)]
      const to = along(from, [random() * 4 - 2, random() * rise, random() * 4 - 2], 1)
      if (level.caster.isClear(from, to) && level.caster.clearance(to, to, room) >= room) return to
    }
  }
  return {
    eyes: Array.from({ length: eyeCount }, () => [...near(1.5, 0.16), random() * 2 * Math.PI, random() - 0.5]),
    spheres: Array.from({ length: sphereCount }, () => [...near(1, 0.1), 0.1 + random() * 0.5]),
  }
}

/** The sight files' view: 90 degrees across, 16:9, from 0.1 m. */
export function viewFrom([x, y, z, yaw, pitch = 0]: Vector, options: Partial<View> = {}): View {
  const [sy, cy, sp, cp] = [Math.sin(yaw / 2), Math.cos(yaw / 2), Math.sin(pitch / 2), Math.cos(pitch / 2)]
  const turn = { qx: cy * sp, qy: sy * cp, qz: -sy * sp, qw: cy * cp }
  const lens = { fieldOfView: 2 * Math.atan(9 / 16), extent: 10, near: 0.1, far: 1e6, width: 1280, height: 720 }
  return { x, y, z, ...turn, projection: 'perspective', ...lens, ...options }
}

export function columnsOf(spheres: Vector[]) {
  const [x, y, z, radius] = [0, 1, 2, 3].map((i) => Float64Array.from(spheres, (sphere) => sphere[i]))
  return { x, y, z, radius }
}

function turned({ qx, qy, qz, qw }: View, vector: Vector, sign: number): Vector {
  const axis = [qx * sign, qy * sign, qz * sign]
  return along(vector, cross(axis, along(cross(axis, vector), vector, qw)), 2)
}

export function isInView(view: View, point: Vector): boolean {
  const [across, up, back] = turned(view, minus(point, [view.x, view.y, view.z]), -1)
  const half = view.projection === 'perspective' ? -back * Math.tan(view.fieldOfView / 2) : view.extent / 2
  return (
    -back >= view.near &&
    -back <= view.far &&
    Math.abs(up) <= half &&
    Math.abs(across) <= (half * view.width) / view.height
  )
}

/** Where the sightline to a point begins: at the eye, or on an orthographic view's near plane. */
function sourceOf(view: View, point: Vector): Vector {
  const eye = [view.x, view.y, view.z]
  if (view.projection === 'perspective') return eye
  const back = turned(view, [0, 0, 1], 1)
  return along(point, back, -dot(minus(point, eye), back) - view.near)
}

/** Takes a point of the unit disc to the point of a sphere's near side that is seen there. */
function faceOf(view: View, sphere: Vector): (u: number, v: number) => Vector {
  const toEye = minus(sourceOf(view, sphere), sphere)
  const unit = (vector: Vector): Vector => along([0, 0, 0], vector, 1 / lengthOf(vector))
  const out = unit(toEye)
  const side = unit(cross(out, Math.abs(out[1]) < 0.9 ? [0, 1, 0] : [1, 0, 0]))
  const up = cross(out, side)
  const radius = sphere[3]
  return (u, v) =>
    along(
      along(along(sphere, side, u * radius), up, v * radius),
      out,
      radius * Math.sqrt(Math.max(0, 1 - u * u - v * v)),
    )
}

/** Whether a view sees a sphere's centre, or any of `rays` points on its surface, half of which are on its rim. */
export function shows(caster: RayCaster, view: View, sphere: Vector, rays = 24): boolean {
  const sees = (point: Vector): boolean => isInView(view, point) && caster.isClear(sourceOf(view, point), point)
  if (sees(sphere)) return true
  const face = faceOf(view, sphere)
  for (let ray = 0; ray < rays; ray++) {
    const reach = Math.min(1, Math.sqrt((2 * ray) / rays))
    if (sees(face(reach * Math.cos(ray * 2.39996), reach * Math.sin(ray * 2.39996)))) return true
  }
  return false
}

/**
 * How wide the gap is that a sphere shows through. `metres` is the width of the widest clear tube about a sightline to it, up
 * to 2. `radians` is the width of the widest round patch of it that shows, to within one of `steps` across it.
 */
export function gapTo(caster: RayCaster, view: View, sphere: Vector, steps = 32) {
  const face = faceOf(view, sphere)
  const seen: Vector[] = []
  const unseen: Vector[] = []
  let metres = 0
  for (let i = -1; i <= steps + 1; i++) {
    for (let j = -1; j <= steps + 1; j++) {
      const [u, v] = [(2 * i) / steps - 1, (2 * j) / steps - 1]
      const point = face(u, v)
      const isSeen = u * u + v * v <= 1 && isInView(view, point) && caster.isClear(sourceOf(view, point), point)
      ;(isSeen ? seen : unseen).push([u, v, 0])
      if (isSeen) metres = Math.max(metres, 2 * caster.clearance(sourceOf(view, point), point, 1))
    }
  }
  const insets = seen.map((at) => unseen.reduce((least, other) => Math.min(least, lengthOf(minus(at, other))), 2))
  const patch = Math.max(0, 2 * Math.max(0, ...insets) - 2 / steps) * sphere[3]
  return { metres, radians: patch / lengthOf(minus(sphere, sourceOf(view, sphere))) }
}

interface Culls {
  cull(view: View, spheres: ReturnType<typeof columnsOf>, count: number, out: Uint32Array): number
}

/**
 * Judges a culler. `share` is of the spheres whose centres are in view and of which no ray finds any part. `centreShare` is of
 * those whose centres are in view and hidden, as the sight files count. `wrong` lists each that was culled and shows.
 */
export function judge(culler: Culls, caster: RayCaster, views: View[], spheres: Vector[], rays = 24) {
  const columns = columnsOf(spheres)
  const out = new Uint32Array(spheres.length)
  const wrong: { view: View; sphere: Vector; metres: number; radians: number }[] = []
  let [hidden, hiddenCentres, culled, visible] = [0, 0, 0, 0]
  for (const view of views) {
    const kept = new Set(out.subarray(0, culler.cull(view, columns, spheres.length, out)))
    for (const [row, sphere] of spheres.entries()) {
      const isCentreInView = isInView(view, sphere)
      if (!isCentreInView && kept.has(row)) continue
      if (isCentreInView && !caster.isClear(sourceOf(view, sphere), sphere)) hiddenCentres++
      if (shows(caster, view, sphere, rays)) {
        visible++
        if (!kept.has(row)) wrong.push({ view, sphere, ...gapTo(caster, view, sphere) })
      } else if (isCentreInView) {
        hidden++
        if (!kept.has(row)) culled++
      }
    }
  }
  return { share: culled / hidden, centreShare: culled / hiddenCentres, hidden, visible, wrong }
}
