// Law 3, on one population.
import type { Population, Reference } from '@farfield/collective'
import { firstDifference } from '../difference'
import type { Referee } from '../laws'
import { type Kept, nameLeaf, readKept } from './leaves'

/** An f32 column rounds a little more than the fidelity alone. */
const ROUNDING = 1e-6

export function watchRoundTrips(population: Population, referee: Referee): void {
  const unfoldedWith = new Map<Reference, Kept>()
  /** `isSettled` means that these very values came out of an unfolding, so that they may not move at all. */
  const foldedWith = new Map<Reference, { kept: Kept; isSettled: boolean }>()

  population.onExit((entity, reason) => {
    if (reason !== 'folded') return
    const reference = population.referenceTo(entity)
    const kept = readKept(population, population.explain(reference).kind, entity)
    foldedWith.set(reference, { kept, isSettled: !firstDifference(kept, unfoldedWith.get(reference)) })
  })
  population.onEffect(({ reference, status }, kept) => {
    unfoldedWith.delete(reference)
    if (status !== 'live') foldedWith.set(reference, { kept: { ...kept }, isSettled: false })
  })
  population.onUnfold((entity) => {
    const reference = population.referenceTo(entity)
    const { kind } = population.explain(reference)
    const kept = readKept(population, kind, entity)
    const before = foldedWith.get(reference)
    unfoldedWith.set(reference, kept)
    if (!before) return
    referee.meet('round trip', before.isSettled ? 'a leaf came back unchanged' : 'a changed leaf came back')
    for (const [field, value] of Object.entries(kept)) {
      const { tolerance } = kind.memento[field]
      const allowed = before.isSettled || tolerance === 0 ? 0 : tolerance + ROUNDING * Math.abs(value)
      if (Math.abs(value - before.kept[field]) <= allowed) continue
      const limit = allowed > 0 ? `, past its tolerance of ${tolerance}` : ''
      referee.fail(
        'round trip',
        nameLeaf(population, reference),
        `its ${field} folded as ${before.kept[field]} and came back as ${value}${limit}`,
      )
    }
  })
}
