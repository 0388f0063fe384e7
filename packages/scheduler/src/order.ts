export interface Ordered {
  readonly name: string
  readonly phase: string
  readonly before: readonly string[]
  readonly after: readonly string[]
}

/** Throws if one of `unchecked` is ordered against a system that isn't there. */
export function checkNames(unchecked: readonly Ordered[], systems: readonly Ordered[]): void {
  const names = systems.map((system) => system.name)
  for (const system of unchecked) {
    for (const side of ['before', 'after'] as const) {
      const unknown = system[side].find((name) => !names.includes(name))
      if (unknown === undefined) continue
      throw new Error(
        `System "${system.name}" runs ${side} "${unknown}", but there is no such system. There are: ${names.join(', ')}.`,
      )
    }
  }
}

/** Sorts by phase, then by `before` and `after`, then as added. Names that aren't there yet are passed over. */
export function sortSystems<T extends Ordered>(systems: readonly T[], phases: readonly string[]): T[] {
  const sorted = new Set<T>()
  const path: T[] = []
  const leaders = systems.filter((system) => system.before.length > 0)

  function visit(system: T): void {
    if (sorted.has(system)) return
    if (path.includes(system)) {
      const cycle = [...path.slice(path.indexOf(system)), system].reverse().map(({ name }) => name)
      throw new Error(`These systems must each run before the next, which is a cycle: ${cycle.join(' → ')}.`)
    }
    path.push(system)
    for (const earlier of system.after.length > 0 ? systems : leaders) {
      if (!system.after.includes(earlier.name) && !earlier.before.includes(system.name)) continue
      if (phases.indexOf(earlier.phase) > phases.indexOf(system.phase)) {
        throw new Error(
          `System "${earlier.name}" can't run before "${system.name}", ` +
            `because phase "${earlier.phase}" comes after "${system.phase}".`,
        )
      }
      visit(earlier)
    }
    path.pop()
    sorted.add(system)
  }

  for (const phase of phases) for (const system of systems) if (system.phase === phase) visit(system)
  return [...sorted]
}
