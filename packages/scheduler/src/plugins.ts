import { type Plugin, type Scheduler, stateOf } from './scheduler'

function undoAll(undo: (() => void)[]): void {
  for (const step of undo.reverse()) step()
}

/** Installs a plugin, and records what it adds. If `install` throws, nothing that it added stays. */
export function addPlugin(scheduler: Scheduler<string>, plugin: Plugin): void {
  const state = stateOf(scheduler)
  if (state.plugins.some(({ name }) => name === plugin.name)) {
    throw new Error(`There is already a plugin named "${plugin.name}".`)
  }
  const outer = state.undo
  const undo: (() => void)[] = []
  state.undo = undo
  try {
    plugin.install(scheduler as Scheduler)
  } catch (error) {
    undoAll(undo)
    throw error
  } finally {
    state.undo = outer
  }
  state.installed.set(plugin, undo)
  outer?.push(() => removePlugin(scheduler, plugin))
}

/** Takes away all that a plugin's `install` added, and then calls its `uninstall`. */
export function removePlugin(scheduler: Scheduler<string>, plugin: Plugin): void {
  const { installed } = stateOf(scheduler)
  const undo = installed.get(plugin)
  if (!undo) return
  installed.delete(plugin)
  undoAll(undo)
  plugin.uninstall?.()
}
