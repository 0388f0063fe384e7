// What Farfield's other packages share, and games don't need.
export { TEXTURE_SLOTS } from './drawing'
export { BOXED, ScratchPoint, ScratchSphere } from './scratch'
export { MOST_WALL_TRIANGLES } from './walls'
