import { checkPositive, type Mesh, type MeshChain, type Point, radiusOf, type Skin } from '@farfield/base'
import { applySkin, boundVerticesOf, type Clip, matricesAt } from '@farfield/base/rig'
import { IMPOSTOR_VIEWS } from './shaders'

/** What an impostor pictures. */
export interface Storyboard {
  readonly level: number
  /** Places among the rig's frames, evenly spaced from a clip's start to its end. */
  readonly frames: readonly number[]
  /** The side of one view's picture. */
  readonly size: number
  /** How many frames lie side by side, and how many lines of them there are. */
  readonly across: number
  readonly down: number
  /** A sphere that holds every frame. */
  readonly centre: Point
  readonly radius: number
}

/** Keeps one picture from bleeding into the next. */
const MARGIN = 1.06
/** The largest texture that every device has. */
const SIDE = 2048
/** The pixels that a limb moves between two pictures: as wanted, and the most that is put up with. */
const STRIDE = 2
const LONGEST_STRIDE = 6
const MOST_SAMPLES = 240

const pixelsOf = ({ impostor }: MeshChain): number => checkPositive("An impostor's pixels", impostor?.pixels as number)

const sizeOf = (chain: MeshChain, least: number, most: number): number =>
  Math.min(Math.max(2 ** Math.ceil(Math.log2(pixelsOf(chain))), least), most)

function sphereOf(meshes: readonly Mesh[]): Pick<Storyboard, 'centre' | 'radius'> {
  const [x, y, z] = [0, 1, 2].map((axis) => {
    let [least, most] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY]
    for (const { positions } of meshes) {
      for (let i = axis; i < positions.length; i += 3) {
        least = Math.min(least, positions[i])
        most = Math.max(most, positions[i])
      }
    }
    return (least + most) / 2 || 0
  })
  const centre = { x, y, z }
  return { centre, radius: Math.max(...meshes.map((mesh) => radiusOf(mesh, centre) * MARGIN), 1e-6) }
}

const framesOf = ({ first, steps }: Clip, count: number): number[] =>
  Array.from({ length: count + 1 }, (_, i) => first + (steps * i) / count)

function posed(mesh: Mesh, frames: readonly number[]): Mesh[] {
  const skin = mesh.skin as Skin
  const bound = boundVerticesOf(mesh, skin)
  return frames.map((frame) => applySkin(bound, skin, matricesAt(skin.rig, { frame, lastFrame: 0, lastShare: 0 })))
}

/** The length of the path of whichever vertex is fastest at each moment. */
function travelOf(poses: readonly Mesh[]): number {
  return poses.slice(1).reduce((sum, { positions, normals }, i) => {
    return sum + radiusOf({ normals, positions: positions.map((value, at) => value - poses[i].positions[at]) })
  }, 0)
}

export function planRest(chain: MeshChain): Storyboard {
  return { level: 0, frames: [0], size: sizeOf(chain, 32, 256), across: 1, down: 1, ...sphereOf([chain.levels[0]]) }
}

/** Pictures a clip as often as its motion needs. Null if that would take many more pictures than a texture holds. */
export function planClip(chain: MeshChain, clip: Clip): Storyboard | null {
  const { levels } = chain
  const size = sizeOf(chain, 16, 64)
  const samples = posed(
    levels.filter(({ skin }) => skin).at(-1) as Mesh,
    framesOf(clip, Math.min(clip.steps, MOST_SAMPLES)),
  )
  const pixel = (2 * sphereOf([levels[0]]).radius) / Math.min(pixelsOf(chain), size)
  const travel = travelOf(samples) / pixel
  const [mostAcross, mostDown] = [IMPOSTOR_VIEWS.around, IMPOSTOR_VIEWS.rows].map((views) => SIDE / size / views)
  const steps = Math.min(Math.max(Math.ceil(travel / STRIDE), 1), mostAcross * mostDown - 1)
  if (!(travel / steps <= LONGEST_STRIDE)) return null
  const frames = framesOf(clip, steps)
  // A finer level would look the same, and take longer.
  const level = levels.reduce((last, { skin, error = pixel }, i) => (skin && error < pixel / 4 ? i : last), 0)
  const across = Math.ceil(frames.length / mostDown)
  return {
    level,
    frames,
    size,
    across,
    down: Math.ceil(frames.length / across),
    ...sphereOf(posed(levels[level], frames)),
  }
}
