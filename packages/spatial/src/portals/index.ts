export type { CellLayout, Portal, RigidTransform } from './layout'
