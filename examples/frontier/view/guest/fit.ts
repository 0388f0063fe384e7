// Makes any rigged model pass for the humanoid, with its height, its facing and the names and speeds of its clips.
// The rig is baked again under two new nodes. One places the model, and one mimes what it has no clip for.
import type { Mesh, MeshChain, Skin } from '@farfield/base'
import { bakeRig, createSkeleton, NODE_SIZE, type Rig, type RigClip } from '@farfield/base/rig'
import { BufferAttribute, Euler, MathUtils, Matrix3, Matrix4, Quaternion, Vector3 } from 'three'
import { CLIPS, HUMANOID, RUNNING_SPEED, WALKING_SPEED } from '../../../shared/humanoid'
import { castClips, type Part, type Role } from './casting'
import { createRuler, frameOf } from './measure'

const { clamp, smoothstep } = MathUtils
const [HEIGHT, MOST_LENGTH] = [1.75, 3.5]
const SPEEDS: Partial<Record<Part, number>> = { walk: WALKING_SPEED, run: RUNNING_SPEED }
const UP = new Vector3(0, 1, 0)

const pulse = (share: number, times = 1): number => Math.sin(Math.PI * share * times) ** 2
const hop = (share: number) => ({ y: 0.06 * pulse(share, 2), roll: 0.06 * Math.sin(2 * Math.PI * share) })
const nod = (share: number) => ({ pitch: -0.14 * pulse(share, 2) })

/** How the whole model moves, in metres and radians, when another clip stands in for a part. */
const MIMES: Partial<Record<Part, (share: number) => Partial<Record<'y' | 'z' | 'pitch' | 'roll', number>>>> = {
  walk: hop,
  run: hop,
  hoe: nod,
  gather: nod,
  strike: (share) => ({ z: -0.5 * pulse(share), pitch: -0.2 * pulse(share) }),
  flinch: (share) => ({ z: 0.25 * pulse(share), pitch: 0.2 * pulse(share) }),
  fall: (share) => ({ y: 0.15 * share, roll: (Math.PI / 2) * smoothstep(share, 0, 0.7) }),
}

function moved(mesh: Mesh, matrix: Matrix4, rig: Rig): Mesh {
  const [positions, normals] = [mesh.positions.slice(), mesh.normals.slice()]
  new BufferAttribute(positions, 3).applyMatrix4(matrix)
  new BufferAttribute(normals, 3).applyNormalMatrix(new Matrix3().setFromMatrix4(matrix))
  const error = (mesh.error ?? 0) * matrix.getMaxScaleOnAxis()
  return { ...mesh, positions, normals, error, skin: { ...(mesh.skin as Skin), rig } }
}

export function fitGuest(name: string, { levels }: MeshChain): { levels: Mesh[]; roles: Record<Part, Role> } {
  const skin = levels[0].skin as Skin
  const { rig } = skin
  const roles = castClips(rig.clips)
  const ruler = createRuler(levels[0], skin)
  const { size, foot } = ruler.standing(roles.idle.clip)
  const scale = Math.min(HEIGHT / size.y, MOST_LENGTH / Math.max(size.x, size.z))
  if (!Number.isFinite(scale)) throw new Error(`${name} has no size, so it can't be made as tall as a person.`)
  // It faces the way that its walk would take it, or else +Z as glTF has it.
  const { stride } = ruler.striding(roles.walk.clip)
  const quarters = stride.length() * scale > 0.3 ? Math.round(Math.atan2(stride.x, stride.z) / (Math.PI / 2)) : 0
  const turn = new Quaternion().setFromAxisAngle(UP, Math.PI - (quarters * Math.PI) / 2)
  const shift = foot.multiplyScalar(-scale).applyQuaternion(turn)
  const skeleton = createSkeleton(rig)

  function clipFor(part: Part): RigClip {
    const { clip, isStandIn } = roles[part]
    const [own, usual] = [clip?.seconds ?? 0, HUMANOID.clips[CLIPS[part]].seconds]
    const [speed, mime] = [SPEEDS[part], isStandIn ? MIMES[part] : undefined]
    const { drift, stride } = speed ? ruler.striding(clip) : { drift: new Vector3(), stride: new Vector3() }
    const metres = stride.length() * scale
    const isTimed = ['strike', 'flinch', 'fall'].includes(part)
    // A gait takes as long as its stride does at the humanoid's speed, so these feet don't slide either.
    const seconds = speed && metres > 0.3 ? clamp(metres / speed, 0.25, 8) : isTimed || own === 0 ? usual : own
    drift.multiplyScalar(-scale).applyQuaternion(turn)
    return {
      name: part,
      seconds,
      rate: clamp(clip?.steps ?? 0, 16, 90) / seconds,
      pose(at, local) {
        const share = Math.min(at / seconds, 1)
        const frame = frameOf(clip, isTimed && isStandIn ? 0 : share)
        skeleton.pose({ frame, lastFrame: frame, lastShare: 0 })
        local.set(skeleton.local, 2 * NODE_SIZE)
        const { y = 0, z = 0, pitch = 0, roll = 0 } = mime?.(share) ?? {}
        local.set([drift.x * share, y, z + drift.z * share])
        new Quaternion().setFromEuler(new Euler(pitch, 0, roll)).toArray(local, 3)
      },
    }
  }

  const fitted = bakeRig({
    nodes: [
      { name: 'mime' },
      { name: 'fit', parent: 0, position: shift.toArray(), rotation: turn.toArray(), scale: [scale, scale, scale] },
      ...rig.nodes.map(({ name, parent }, i) => {
        const [x, y, z, qx, qy, qz, qw, sx, sy, sz] = rig.poses.subarray(i * NODE_SIZE)
        return {
          name,
          parent: parent + 2,
          position: [x, y, z],
          rotation: [qx, qy, qz, qw],
          scale: [sx, sy, sz],
        } as const
      }),
    ],
    clips: (Object.keys(roles) as Part[]).map(clipFor),
    binding: { bones: rig.bones.map((node) => node + 2), inverseBinds: rig.inverseBinds },
  })
  const matrix = new Matrix4().compose(shift, turn, new Vector3().setScalar(scale))
  return { levels: levels.map((level) => moved(level, matrix, fitted)), roles }
}
