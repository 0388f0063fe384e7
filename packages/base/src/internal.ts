// What Farfield's other packages share, and games don't need.
export { TEXTURE_SLOTS } from './drawing'
export { MOST_WALL_TRIANGLES } from './walls'
