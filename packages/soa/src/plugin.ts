import { addSystem, afterEachSystem, type Plugin } from '@farfield/scheduler'
import { applyCommands } from './commands'
import { Parent, updateTransforms } from './hierarchy'
import { rememberPositions } from './motion'
import { PreviousPosition } from './standard'
import { stateOf } from './storage'
import type { World } from './world'

/** Applies commands after each system, keeps `PreviousPosition`, and moves children with their parents. */
export function worldPlugin(world: World): Plugin {
  const { stores } = stateOf(world)
  return {
    name: 'world',
    install(scheduler) {
      afterEachSystem(scheduler, () => applyCommands(world))
      addSystem(scheduler, () => rememberPositions(world), {
        name: 'rememberPositions',
        phase: 'input',
        when: () => stores.has(PreviousPosition),
      })
      addSystem(scheduler, () => updateTransforms(world), {
        name: 'updateTransforms',
        phase: 'effects',
        when: () => stores.has(Parent),
      })
    },
  }
}
