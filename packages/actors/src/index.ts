export { type Catalog, type CatalogOptions, createCatalog } from './catalog'
export type {
  Actor,
  ActorComponent,
  ActorGroup,
  Attribute,
  AttributeValue,
  Library,
  Placement,
} from './library'
export type { ActorPose } from './pose'
export { type FileSpan, type Problem, showProblem } from './problems'
export { type ActorRow, addRows, type TemplateRow } from './row'
export { LoadedLayout, Spawned } from './spawned'
export { createStage, type Stage } from './stage'
