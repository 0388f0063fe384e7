// A model's size and stride, from where its vertices go in its own clips.
import type { Mesh, Skin } from '@farfield/base'
import { applySkin, boundVerticesOf, type Clip, matricesAt } from '@farfield/base/rig'
import { Box3, Vector3 } from 'three'

const MOST_VERTICES = 2000
const STEPS = 24

const medianOf = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? 0
const middleOf = (points: Vector3[]): Vector3 =>
  points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length)

export const frameOf = (clip: Clip | undefined, share: number): number => (clip ? clip.first + clip.steps * share : 0)

export function createRuler(mesh: Mesh, skin: Skin) {
  const every = Math.ceil(mesh.positions.length / 3 / MOST_VERTICES)
  const some = (size: number) => (_: number, at: number) => Math.floor(at / size) % every === 0
  const few = { rig: skin.rig, joints: skin.joints.filter(some(4)), weights: skin.weights.filter(some(4)) }
  const bound = boundVerticesOf(
    { positions: mesh.positions.filter(some(3)), normals: mesh.normals.filter(some(3)) },
    few,
  )

  function pointsAt(frame: number): Vector3[] {
    const { positions } = applySkin(bound, few, matricesAt(skin.rig, { frame, lastFrame: frame, lastShare: 0 }))
    return Array.from({ length: positions.length / 3 }, (_, i) => new Vector3().fromArray(positions, 3 * i))
  }

  return {
    /** `foot` is on the ground, amid the legs. */
    standing(clip?: Clip): { size: Vector3; foot: Vector3 } {
      const points = pointsAt(frameOf(clip, 0))
      const box = new Box3().setFromPoints(points)
      const size = box.getSize(new Vector3())
      const legs = new Box3().setFromPoints(points.filter(({ y }) => y <= box.min.y + size.y / 4))
      return { size, foot: legs.getCenter(new Vector3()).setY(box.min.y) }
    },

    /** `drift` is how far a clip itself carries the model, and `stride` how far its feet would. */
    striding(clip?: Clip): { drift: Vector3; stride: Vector3 } {
      const frames = Array.from({ length: STEPS + 1 }, (_, step) => pointsAt(frameOf(clip, step / STEPS)))
      const drift = middleOf(frames[STEPS]).sub(middleOf(frames[0])).setY(0)
      const { min, max } = new Box3().setFromPoints(frames.flat())
      const ground = min.y + 0.04 * (max.y - min.y)
      const pushes = frames.slice(1).flatMap((after, step) => {
        const before = frames[step]
        const down = before.flatMap((point, i) => (Math.max(point.y, after[i].y) <= ground ? [i] : []))
        // The lowest vertex bears the weight. The others may be of a foot that is only skimming the ground.
        const [lowest] = down.sort((a, b) => before[a].y + after[a].y - before[b].y - after[b].y)
        return lowest === undefined ? [] : [before[lowest].clone().sub(after[lowest])]
      })
      const [x, z] = [medianOf(pushes.map(({ x }) => x)), medianOf(pushes.map(({ z }) => z))]
      return { drift, stride: new Vector3(x, 0, z).multiplyScalar(STEPS).add(drift) }
    },
  }
}
