export { type Body, createBody, emptyBody, type Looks, skinned } from './body'
export { CLIPS, type ClipName, HUMANOID } from './clips'
export { RUNNING_SPEED, WALKING_SPEED } from './gaits'
export { nodeOf, placeOf } from './joints'
