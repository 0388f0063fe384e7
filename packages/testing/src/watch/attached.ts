// Law 3, on what is not in a kind's own typed components: those attached or detached in play, and bitecs's own.
import type { Leaf, Population, Reference } from '@farfield/collective'
import { afterEachSystem, type Scheduler } from '@farfield/scheduler'
import { Clock, LogicLevel, Orientation, Position, PreviousPosition, Velocity } from '@farfield/soa'
import { termsOf } from '@farfield/soa/internal'
import { firstDifference } from '../difference'
import type { Referee } from '../laws'
import { plainValuesOn, valuesOn } from './entities'
import { forgetStored, nameLeaf } from './leaves'
import { toleranceOf } from './round-trip'

/** They say where a leaf is, which law 4 covers. */
const OF_MOTION = [Position, PreviousPosition, Velocity, Orientation, Clock, LogicLevel]
/** Known by name, since a game that has only levels needn't install `@farfield/collective`. */
const DEVIATION = 'Deviation'

/** By what bitecs knows each component by. Null is for one that was taken off. */
type Attached = Map<object, Record<string, unknown> | null>

export function watchAttached(population: Population, scheduler: Scheduler<string>, referee: Referee): void {
  const { world } = population
  const terms = termsOf(world)
  /** By entity: what it had that its record didn't give it, which listeners attach afresh each time. */
  const afresh = new Map<number, Set<object>>()
  const foldedWith = new Map<Reference, Attached>()
  const unfoldedWith = new Map<number, Attached>()

  const declaredAs = (kind: Leaf, term: object) => kind.components.find((each) => 'term' in each && each.term === term)
  const nameOf = (kind: Leaf, term: object): string =>
    (terms.componentOf(term) ?? declaredAs(kind, term))?.name ?? 'bitecs component'

  function read(entity: number, kind: Leaf): Attached {
    const typed = [
      ...OF_MOTION,
      ...kind.components,
      ...kind.transient.map((part) => ('values' in part ? part.component : part)),
    ]
    const attached: Attached = new Map()
    for (const term of terms.on(entity)) {
      const component = terms.componentOf(term)
      const isTyped = component && (typed.includes(component) || component.name === DEVIATION)
      if (terms.relationOf(term) !== undefined || isTyped) continue
      attached.set(term, component ? valuesOn(world, entity, component) : plainValuesOn(term, entity))
    }
    return attached
  }

  function check(entity: number): void {
    const reference = population.referenceTo(entity)
    const { kind } = population.explain(reference)
    const [before, now] = [foldedWith.get(reference), read(entity, kind)]
    afresh.set(entity, new Set([...now.keys()].filter((term) => !before?.get(term) && !declaredAs(kind, term))))
    unfoldedWith.set(entity, now)
    for (const [term, values] of before ?? []) {
      const name = nameOf(kind, term)
      const fail = (problem: string): void => referee.fail('round trip', nameLeaf(population, reference), problem)
      referee.meet('round trip', 'a component that was attached in play came back')
      if (values && !now.has(term)) fail(`it folded with its ${name}, and came back without it`)
      // A listener may give it any other afresh.
      if (!values && now.has(term) && declaredAs(kind, term))
        fail(`it folded without its ${name}, and came back with it`)
      for (const [path, value] of Object.entries(values ?? {})) {
        const field = `${name}.${path}`
        const difference = firstDifference(value, now.get(term)?.[path], toleranceOf(kind, field), field)
        if (difference) fail(`its ${field} folded as ${difference.first} and came back as ${difference.second}`)
      }
    }
  }

  // A listener's removals wait until the entity is whole, so it is looked at once the system that unfolded it is done.
  const unchecked = new Set<number>()
  population.onUnfold((entity) => unchecked.add(entity))
  afterEachSystem(scheduler, () => {
    for (const entity of unchecked) check(entity)
    unchecked.clear()
  })
  population.onExit((entity, reason) => {
    if (referee.isOver) return
    if (unchecked.delete(entity)) check(entity)
    const reference = population.referenceTo(entity)
    const attached = read(entity, population.explain(reference).kind)
    for (const term of unfoldedWith.get(entity)?.keys() ?? []) if (!attached.has(term)) attached.set(term, null)
    for (const term of afresh.get(entity) ?? attached.keys()) attached.delete(term)
    afresh.delete(entity)
    unfoldedWith.delete(entity)
    if (reason === 'died' || reason === 'retired' || reason === 'forgotten') foldedWith.delete(reference)
    else foldedWith.set(reference, attached)
  })
  population.onEffect(({ reference, status }) => status !== 'live' && foldedWith.delete(reference))
  population.onForget((reference) => foldedWith.delete(reference))
  population.onReset(() => forgetStored(population, foldedWith))
}
