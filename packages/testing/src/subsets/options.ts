import type { Component } from '@farfield/soa'
import type { LawOptions } from '../options'
import type { StoryOptions } from '../story'

/** The options of `checkSubsets`. */
export interface SubsetOptions<G, Input, Command>
  extends StoryOptions<Command>,
    Pick<
      LawOptions<G, Input, Command>,
      'runs' | 'seed' | 'path' | 'settings' | 'input' | 'shrinkSeconds' | 'onProgress'
    > {
  /** Components that never go missing, because code gives them and data can't take them away. */
  keep?: readonly Component[]
  /** What to call an entity in a failure, such as its actor's id. */
  nameOf?: (entity: number, game: G) => string | undefined
}
