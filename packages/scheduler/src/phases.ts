const FIXED_PHASES = ['input', 'perceive', 'plan', 'transition', 'simulate', 'effects'] as const

/**
 * The standard phases, in the order that they run. `render` runs once in each frame, and the others once in each fixed
 * step.
 */
export type Phase = (typeof FIXED_PHASES)[number] | 'render'

/** A phase beside `render` runs once per displayed frame, and any other once per fixed step. */
export type PhaseNeighbour<Added extends string> = { before: Phase | Added } | { after: Phase | Added }

export interface Phases {
  readonly fixed: readonly string[]
  readonly frame: readonly string[]
}

export function placePhases(added: Readonly<Record<string, PhaseNeighbour<string>>>): Phases {
  const fixed: string[] = [...FIXED_PHASES]
  const frame = ['render']
  for (const [name, placement] of Object.entries(added)) {
    if (fixed.includes(name) || frame.includes(name)) throw new Error(`There is already a phase named "${name}".`)
    const neighbour = 'before' in placement ? placement.before : placement.after
    const list = frame.includes(neighbour) ? frame : fixed
    if (!list.includes(neighbour)) {
      throw new Error(
        `Phase "${name}" is placed beside "${neighbour}", which is not one of ${[...fixed, ...frame].join(', ')}.`,
      )
    }
    list.splice(list.indexOf(neighbour) + ('before' in placement ? 0 : 1), 0, name)
  }
  return { fixed, frame }
}
