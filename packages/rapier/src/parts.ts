import type { Leaf, Population } from '@farfield/collective'
import type { Driving } from '@farfield/collective/driving'
import type { BodyDefinition } from './body-definition'
import type { Columns } from './columns'
import type { Scene } from './scene'

/** What the stages of a step share. */
export interface Parts {
  scene: Scene
  readonly population: Population
  readonly driving: Driving
  readonly columns: Columns
  readonly definitions: ReadonlyMap<Leaf, BodyDefinition>
  readonly tolerance: number
  readonly linger: number
  readonly maxPins: number | undefined
  /** Sets an error aside until the step is complete. */
  report(error: unknown): void
}
