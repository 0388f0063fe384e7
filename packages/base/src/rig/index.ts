export { bakeRig, MOST_MATRICES, type RigClip, type RigNode, type RigOptions } from './bake-rig'
export {
  type AnimationColumns,
  clipOf,
  createAnimation,
  createPose,
  type PlayOptions,
  type Pose,
  play,
  readPose,
} from './playback'
export { reachOf } from './reach'
export { type Animation, type Clip, MATRIX_SIZE, NODE_SIZE, type Rig } from './rig'
export { createSkeleton, type Skeleton } from './skeleton'
export { applySkin, boundVerticesOf, matricesAt, type Vertices } from './skinning'
