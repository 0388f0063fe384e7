/** The numbers of a node in a pose: its position, its rotation as a quaternion, and its scale, all within its parent. */
export const NODE_SIZE = 10
/** The numbers of a matrix: three rows of four. */
export const MATRIX_SIZE = 12

export interface Clip {
  readonly name: string
  readonly seconds: number
  /** Its frames are evenly spaced, from `first` at its start to `first + steps` at its end. */
  readonly first: number
  readonly steps: number
}

/** A skeleton and its clips, sampled into frames. Frame 0 is the rest pose. */
export interface Rig {
  /** A parent comes before its children, and is −1 for a root. */
  readonly nodes: readonly { readonly name: string; readonly parent: number }[]
  /** The node that each bone follows. */
  readonly bones: Uint16Array
  /** For each bone, the matrix from the space in which the mesh was bound into its node's. */
  readonly inverseBinds: Float32Array
  readonly clips: readonly Clip[]
  /** Each node in each frame, for skeletons. */
  readonly poses: Float32Array
  /** The bone texture: for each frame and each bone, the matrix that takes a bound vertex to its place. */
  readonly matrices: Float32Array
}

/** Columns that say what each instance plays. The pose is a function of time, so they change only when the clip does. */
export interface Animation {
  /** A place in the rig's `clips`. Any other number gives the rest pose. */
  readonly clip: ArrayLike<number>
  /** The share of the clip that had been played at `since`. Default 0. */
  readonly phase?: ArrayLike<number>
  /** Default 1. */
  readonly speed?: ArrayLike<number>
  /** Above 0, it stops at its end and doesn't repeat. */
  readonly isOnce?: ArrayLike<number>
  /** The time at which it began. Default 0. */
  readonly since?: ArrayLike<number>
  /** The seconds after `since` in which the last clip fades out. The other four describe that clip. */
  readonly fade?: ArrayLike<number>
  readonly lastClip?: ArrayLike<number>
  readonly lastPhase?: ArrayLike<number>
  readonly lastSpeed?: ArrayLike<number>
  readonly wasOnce?: ArrayLike<number>
}
