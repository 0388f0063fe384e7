import type { Attachable, Component } from './component'
import { attach, despawn, detach, entityOf, handleOf, spawn } from './entity'
import type { Handle } from './field'
import { type World, worldStateOf } from './world'

type Command =
  | { readonly kind: 'spawn'; readonly parts: readonly Attachable[] }
  | { readonly kind: 'despawn'; readonly target: Handle }
  | { readonly kind: 'attach'; readonly target: Handle; readonly parts: readonly Attachable[] }
  | { readonly kind: 'detach'; readonly target: Handle; readonly component: Component }

/** Structural changes that wait for `applyCommands`. Those for an entity that is gone by then are dropped. */
export interface Commands {
  /** Queues the creation of an entity with these components. */
  spawn(...parts: readonly Attachable[]): void
  /** Queues the removal of an entity. */
  despawn(entity: number): void
  /** Queues the adding of components to an entity. */
  attach(entity: number, ...parts: readonly Attachable[]): void
  /** Queues the removal of a component from an entity. */
  detach(entity: number, component: Component): void
}

class CommandQueue implements Commands {
  private readonly waiting: Command[] = []
  private next = 0

  constructor(private readonly world: World) {}

  spawn(...parts: readonly Attachable[]): void {
    this.waiting.push({ kind: 'spawn', parts })
  }

  despawn(entity: number): void {
    this.waiting.push({ kind: 'despawn', target: handleOf(this.world, entity) })
  }

  attach(entity: number, ...parts: readonly Attachable[]): void {
    this.waiting.push({ kind: 'attach', target: handleOf(this.world, entity), parts })
  }

  detach(entity: number, component: Component): void {
    this.waiting.push({ kind: 'detach', target: handleOf(this.world, entity), component })
  }

  /** Returns the first failure. One command's failure doesn't hold up the others. */
  apply(): { error: unknown } | undefined {
    if (this.waiting.length === 0) return undefined
    let failure: { error: unknown } | undefined
    while (this.next < this.waiting.length) {
      try {
        this.run(this.waiting[this.next++])
      } catch (error) {
        failure ??= { error }
      }
    }
    this.clear()
    return failure
  }

  clear(): void {
    this.waiting.length = 0
    this.next = 0
  }

  private run(command: Command): void {
    const { world } = this
    if (command.kind === 'spawn') {
      spawn(world, ...command.parts)
      return
    }
    const entity = entityOf(world, command.target)
    if (entity === 0) return
    if (command.kind === 'despawn') despawn(world, entity)
    else if (command.kind === 'attach') attach(world, entity, ...command.parts)
    else detach(world, entity, command.component)
  }
}

/** Returns the world's one queue of commands. */
export function commandsOf(world: World): Commands {
  const state = worldStateOf(world)
  state.commands ??= new CommandQueue(world)
  return state.commands as CommandQueue
}

/** Applies the queued commands in order, along with any that listeners queue meanwhile. */
export function applyCommands(world: World): void {
  const state = worldStateOf(world)
  state.epoch++
  const failure = state.commands?.apply()
  state.failure ??= failure
  state.finish()
}
