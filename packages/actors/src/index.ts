export type { Actor, ActorComponent, Attribute, AttributeType, Group, Library, Placement, Value } from './library'
export { type Place, type Problem, showProblem } from './problems'
