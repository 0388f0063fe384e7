export { type Arena, type ArenaOptions, type Column, type ColumnType, createArena } from './arena'
export { brand, findParts } from './brands'
export {
  type DrawList,
  type EncodedImage,
  type Fades,
  type Filter,
  FROM_NOTHING,
  type Instances,
  type Material,
  type Mesh,
  type MeshChain,
  type MeshPart,
  type Pixels,
  radiusOf,
  type Skin,
  type Texture,
  TO_NOTHING,
  type Wrap,
} from './drawing'
export { checkInteger, checkNumber, checkPositive, FarfieldError } from './errors'
export { exp, log, pow } from './exponentials'
export { buildOnLease, type Lease } from './lease'
export { Listeners } from './listeners'
export { finishHash, hashBytes, mixHash } from './murmur'
export type { ProxyTree } from './proxy-tree'
export type { Kernels } from './reservation'
export { setRotation, writeBasis } from './rotation'
export { finiteOrNull, type Json, openSaved, type Saveable, type SavedData, SavedValue, type Upgrade } from './saved'
export { checkRows, type Point, type Points, type Rotation, type Spheres } from './shapes'
export { acos, asin, atan2, cos, sin, tan } from './trigonometry'
export { checkView, createView, pixelsPerMetre, touchesFrustum, type View, writeFrustum } from './view'
export type { Door, Hider, Triangles, Walls } from './walls'
