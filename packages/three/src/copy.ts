import { createPose } from '@farfield/base/rig'
import { Color, Matrix4 } from 'three'

/** All that is known about the copy of a mesh that is being drawn. One of these serves every row in turn. */
export class Copy {
  readonly matrix = new Matrix4()
  readonly tint = new Color()
  readonly pose = createPose()
  /** Above 0, it shows that many of each 64 pixels. Otherwise it shows all but the first so many. */
  fade = 0
  row = 0
  /** The game's columns, in the order of the look's names for them. */
  readonly columns: ArrayLike<number>[] = []
}
