// Law 3, on one population.
import type { Kept, Leaf, Population, Reference } from '@farfield/collective'
import { columnsOf } from '@farfield/soa'
import { firstDifference } from '../difference'
import type { Referee } from '../laws'
import { forgetStored, nameLeaf } from './leaves'

/** An f32 column rounds a little more than the fidelity alone. */
const ROUNDING = 1e-6

function toleranceOf({ memento, lists }: Leaf, field: string): number {
  const fidelity = field in lists ? lists[field].item : memento[field]
  if (fidelity === 'address' || fidelity.tolerance === 0) return 0
  return fidelity.tolerance + ROUNDING * Math.max(Math.abs(fidelity.min), Math.abs(fidelity.max))
}

export function watchRoundTrips(population: Population, referee: Referee): void {
  const unfoldedWith = new Map<Reference, Kept>()
  /** `isSettled` means that these very values came out of an unfolding, so that they may not move at all. */
  const foldedWith = new Map<Reference, { kept: Kept; isSettled: boolean }>()

  /** Fields come straight from the columns, which a leaf that is folding has let go of already. */
  function read(entity: number): { reference: Reference; kind: Leaf; kept: Kept } {
    const reference = population.referenceTo(entity)
    const { kind, kept } = population.explain(reference)
    const columns = Object.entries(columnsOf(population.world, kind.kept) as Record<string, ArrayLike<number>>)
    return {
      reference,
      kind,
      kept: { ...kept(), ...Object.fromEntries(columns.map(([name, column]) => [name, column[entity]])) },
    }
  }

  population.onExit((entity, reason) => {
    const { reference, kept } = read(entity)
    if (reason === 'died' || reason === 'retired' || reason === 'forgotten') foldedWith.delete(reference)
    else foldedWith.set(reference, { kept, isSettled: !firstDifference(kept, unfoldedWith.get(reference)) })
  })
  population.onEffect(({ reference, status }, kept) => {
    unfoldedWith.delete(reference)
    if (status !== 'live') foldedWith.set(reference, { kept: structuredClone(kept), isSettled: false })
  })
  population.onForget((reference) => foldedWith.delete(reference))
  population.onReset(() => forgetStored(population, foldedWith))
  population.onUnfold((entity) => {
    const { reference, kind, kept } = read(entity)
    const before = foldedWith.get(reference)
    unfoldedWith.set(reference, kept)
    if (!before) return
    referee.meet('round trip', before.isSettled ? 'a leaf came back unchanged' : 'a changed leaf came back')
    for (const field of Object.keys(kept)) {
      const tolerance = before.isSettled ? 0 : toleranceOf(kind, field)
      const difference = firstDifference(before.kept[field], kept[field], tolerance, field)
      if (!difference) continue
      const problem = `its ${difference.field} folded as ${difference.first} and came back as ${difference.second}`
      referee.fail('round trip', nameLeaf(population, reference), problem)
    }
  })
}
