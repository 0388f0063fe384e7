// Resolved actors as the view draws them, and poses as files hold them.
import type { Actor, ActorGroup, Attribute, AttributeValue, Placement } from '@farfield/actors'
import { hashBytes } from '@farfield/base'
import { AT_ORIGIN, type Figure, type Frame, frameOf, type Piece, type Pose, within } from './view/figure'
import { MARKER } from './view/meshes'

const RADIANS = Math.PI / 180
const MARKER_COLORS = [0x7fe3ff, 0xff9ad5, 0xb6f27a, 0xffd75e, 0xb7a6ff, 0xff9d7a]

export const byName = <T extends { readonly name: string }>(list: readonly T[], wanted: string): T | undefined =>
  list.find(({ name }) => name.toLowerCase() === wanted.toLowerCase())

function poseOf({ position: [x, y, z], rotation, scale }: Placement): Pose {
  const [yaw, pitch, roll] = rotation.map((degrees) => degrees * RADIANS)
  return { x, y, z, yaw, pitch, roll, scale }
}

/** What the pose leaves alone keeps all its digits, and the rest is rounded to what a person would type. */
export function placementOf(pose: Pose, old: Placement): Pick<Placement, 'position' | 'rotation'> {
  const before = poseOf(old)
  const rounded = (value: number): number => Number(value.toFixed(3)) + 0
  const [x, y, z] = (['x', 'y', 'z'] as const).map((axis) =>
    Math.abs(pose[axis] - before[axis]) < 1e-9 ? before[axis] : rounded(pose[axis]),
  )
  const degrees = rounded(pose.yaw / RADIANS)
  const yaw = pose.yaw === before.yaw ? old.rotation[0] : rounded(degrees - 360 * Math.ceil((degrees - 180) / 360))
  return { position: [x, y, z], rotation: [yaw, old.rotation[1], old.rotation[2]] }
}

export const attributeOf = ({ components }: Actor, component: string, name: string): Attribute | undefined =>
  byName(byName(components, component)?.attributes ?? [], name)

/** `line` runs from a root down to the actor. */
function pieceOf(line: readonly Actor[], frame: Frame): Piece | undefined {
  const actor = line[line.length - 1]
  const read = (name: string): AttributeValue | undefined => attributeOf(actor, 'Shape', name)?.value
  const [component, flag = ''] = String(read('If')).split('.')
  const condition = line.map((one) => attributeOf(one, component, flag)).findLast(Boolean)
  if (!byName(actor.components, 'Shape') || condition?.value === false) return undefined
  const [size, color] = [read('Size'), read('Color')]
  const [x, y, z] = Array.isArray(size) && size.length === 3 ? size : Array(3).fill(typeof size === 'number' ? size : 1)
  return {
    mesh: String(read('Mesh') ?? 'box'),
    frame,
    size: { x, y, z },
    color: /^#[\da-f]{6}$/.test(String(color)) ? Number.parseInt(String(color).slice(1), 16) : 0xffffff,
  }
}

function markerOf({ template }: Actor): Piece {
  const color = MARKER_COLORS[(hashBytes(new TextEncoder().encode(template ?? ''), 0) >>> 0) % MARKER_COLORS.length]
  return { mesh: MARKER, frame: frameOf(AT_ORIGIN), size: { x: 0.7, y: 1.3, z: 0.7 }, color }
}

/** One for each root, with the shapes of its children. */
export function figuresOf({ actors }: ActorGroup): Figure[] {
  const roots = new Map<Actor, { pieces: Piece[]; targets: string[] }>()
  const placed = new Map<string | null, { line: Actor[]; frame: Frame }>()
  for (const actor of actors) {
    const parent = placed.get(actor.parent)
    const line = [...(parent?.line ?? []), actor]
    const [root] = line
    const frame = parent ? within(parent.frame, frameOf(poseOf(actor))) : frameOf(AT_ORIGIN)
    const parts = roots.get(root) ?? { pieces: [], targets: [] }
    const piece = pieceOf(line, frame)
    if (piece) parts.pieces.push(piece)
    for (const { type, value } of actor.components.flatMap(({ attributes }) => attributes)) {
      if (type === 'ref' && typeof value === 'string') parts.targets.push(value)
    }
    roots.set(root, parts)
    placed.set(actor.id, { line, frame })
  }
  return Array.from(roots, ([actor, { pieces, targets }]) => ({
    id: actor.id,
    pose: poseOf(actor),
    pieces: pieces.length > 0 ? pieces : [markerOf(actor)],
    links: targets.flatMap((target) => placed.get(target)?.line[0].id ?? []).filter((id) => id !== actor.id),
  }))
}
