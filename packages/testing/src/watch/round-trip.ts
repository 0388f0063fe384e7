// Law 3, on what one population's kinds declare.
import type { Kept, Leaf, Population, Reference } from '@farfield/collective'
import { has, type World } from '@farfield/soa'
import { firstDifference } from '../difference'
import type { Referee } from '../laws'
import { valuesOn } from './entities'
import { forgetStored, nameLeaf } from './leaves'

/** An f32 column rounds a little more than the fidelity alone. */
const ROUNDING = 1e-6

export function toleranceOf({ memento, lists }: Leaf, path: string): number {
  // The parts of a vector share its fidelity.
  const fidelity = lists[path]?.item ?? memento[path] ?? memento[path.replace(/\.[^.]*$/, '')]
  if (!fidelity?.tolerance) return 0
  return fidelity.tolerance + ROUNDING * Math.max(Math.abs(fidelity.min), Math.abs(fidelity.max))
}

/** By path. A component has one of its own, so that losing a tag shows. */
function flatten(kept: Kept, prefix = '', flat: Kept = {}): Kept {
  for (const [key, value] of Object.entries(kept)) {
    const isOwner = typeof value === 'object' && !Array.isArray(value)
    flat[prefix + key] = isOwner ? 'there' : structuredClone(value)
    if (isOwner) flatten(value as Kept, `${prefix}${key}.`, flat)
  }
  return flat
}

/** What an entity has, over what its record says. */
function readEntity(world: World, entity: number, kind: Leaf, flat: Kept): Kept {
  for (const component of kind.components) {
    if (!('fields' in component)) continue
    const isThere = has(world, entity, component)
    const prefix = component === kind.kept ? '' : `${component.name}.`
    if (prefix) flat[component.name] = isThere ? 'there' : undefined
    for (const [path, value] of isThere ? Object.entries(valuesOn(world, entity, component)) : [])
      flat[prefix + path] = value
  }
  return flat
}

export function watchRoundTrips(population: Population, referee: Referee): void {
  const unfoldedWith = new Map<Reference, Kept>()
  /** `isSettled` means that these very values came out of an unfolding, so that they may not move at all. */
  const foldedWith = new Map<Reference, { kept: Kept; isSettled: boolean }>()

  /** Fields come straight from the columns, which a leaf that is folding has let go of already. */
  function read(entity: number): { reference: Reference; kind: Leaf; kept: Kept } {
    const reference = population.referenceTo(entity)
    const { kind, kept } = population.explain(reference)
    return { reference, kind, kept: readEntity(population.world, entity, kind, flatten(kept() ?? {})) }
  }

  population.onExit((entity, reason) => {
    if (referee.isOver) return
    const { reference, kept } = read(entity)
    if (reason === 'died' || reason === 'retired' || reason === 'forgotten') foldedWith.delete(reference)
    else foldedWith.set(reference, { kept, isSettled: !firstDifference(kept, unfoldedWith.get(reference)) })
  })
  population.onEffect(({ reference, status }, kept) => {
    unfoldedWith.delete(reference)
    if (status !== 'live') foldedWith.set(reference, { kept: flatten(kept), isSettled: false })
  })
  population.onForget((reference) => foldedWith.delete(reference))
  population.onReset(() => forgetStored(population, foldedWith))
  population.onUnfold((entity) => {
    const { reference, kind, kept } = read(entity)
    const before = foldedWith.get(reference)
    unfoldedWith.set(reference, kept)
    if (!before) return
    referee.meet('round trip', before.isSettled ? 'a leaf came back unchanged' : 'a changed leaf came back')
    for (const field of Object.keys({ ...before.kept, ...kept })) {
      const tolerance = before.isSettled ? 0 : toleranceOf(kind, field)
      const difference = firstDifference(before.kept[field], kept[field], tolerance, field)
      if (!difference) continue
      const problem = `its ${difference.field} folded as ${difference.first} and came back as ${difference.second}`
      referee.fail('round trip', nameLeaf(population, reference), problem)
    }
  })
}
