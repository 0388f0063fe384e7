export { type ChangeTracker, trackChanges } from './changes'
export { applyCommands, type Commands, commandsOf } from './commands'
export {
  type Attachable,
  type ColumnsOf,
  type Component,
  type ComponentValues,
  defineComponent,
  type Fields,
} from './component'
export { attach, componentsOf, despawn, detach, entityOf, handleOf, has, spawn } from './entity'
export { type EnumField, type Field, field, type Handle } from './field'
export { LocalTransform, Parent, setParent, updateTransforms } from './hierarchy'
export { integrate, interpolatePositions, predictPositions } from './motion'
export { type Plain, plain } from './plain'
export { type Query, type QueryFilter, queryOf, type Term } from './query'
export { type LoadReport, loadTable, loadWorld, type SavingOptions, saveTable, saveWorld } from './saving'
export {
  Clock,
  LastSeen,
  LogicLevel,
  Orientation,
  Position,
  PreviousPosition,
  Radius,
  Renderable,
  Scale,
  Velocity,
} from './standard'
export {
  type ColumnStorage,
  columnsOf,
  dispose,
  intern,
  lendString,
  reclaimStrings,
  storageOf,
  stringOf,
  type WorldOrTable,
} from './storage'
export { addRow, createTable, removeRow, resizeTable, type Table, type TableOptions } from './table'
export { adoptWorld, createWorld, type World, type WorldOptions } from './world'
