// Laws 5 and 7, on one population.
import type { Population, Reference } from '@farfield/collective'
import type { Referee } from '../laws'
import { short, textOf } from '../text'
import { type Contender, checkRanking } from './budget'
import { nameLeaf, referencesOf } from './leaves'
import { isJitter } from './levels'
import type { Watcher } from './watcher'

/** One leaf's time as an entity. */
interface Stay {
  readonly since: number
  /** Whether it unfolded by a rule, whose significance is not in pixels. */
  readonly isByRule: boolean
  /** Its axes as it unfolded on a threshold, for as long as they have only jittered since. */
  entry: Record<string, number> | null
  wasDenied: boolean
  wasUnwanted: boolean
  /** As of the last step. A split since then has stopped that, but only until the next plan. */
  wasLeaving?: boolean
  /** Whether a pin or a cut in the budget could have overruled its dwell. */
  wasOverruled: boolean
}

const ROUNDING = 1e-9

export function watchUnfolding(name: string, population: Population, referee: Referee, promised?: number): Watcher {
  const { dwell, margin } = population.unfold
  const stays = new Map<Reference, Stay>()
  const foldedAt = new Map<Reference, number>()
  const fail = (reference: Reference, problem: string): void =>
    referee.fail('no flicker', nameLeaf(population, reference), problem)
  let wasLive = 0

  function follow(reference: Reference, stay: Stay, isSqueezed: boolean): void {
    const { significance, isDenied, isWanted, isLeaving, pins, lag, axes } = population.explain(reference)
    const { entry } = stay
    // A rule's threshold may move while its axes stay.
    const hasMoved = stay.isByRule && isWanted && Math.abs(significance - 1) > 3 * referee.jitter
    if (entry && (hasMoved || !isJitter(entry, axes(), referee.jitter))) stay.entry = null
    const isLetGo = !isWanted && !stay.wasUnwanted && !stay.wasDenied && !isDenied && pins === 0 && lag === 0
    if (isLetGo && entry && stay.entry)
      fail(
        reference,
        `it was wanted and let go while its axes only jittered, from ${textOf(entry)} to ${textOf(axes())}. Widen the band`,
      )
    if (isLetGo && !stay.isByRule && !stay.wasOverruled && significance > population.unfold.exit * (1 + ROUNDING))
      fail(reference, `it was let go at ${short(significance)} pixels, but exits at ${population.unfold.exit}`)
    stay.wasLeaving = isLeaving
    stay.wasUnwanted ||= !isWanted
    if (isWanted && significance <= (stay.isByRule ? 1 : population.unfold.enter))
      referee.meet('no flicker', 'a band kept a leaf live')
    stay.wasDenied ||= isDenied
    stay.wasOverruled ||= isSqueezed || pins > 0
  }

  population.onUnfold((entity) => {
    const { now } = referee.clock
    const reference = population.referenceTo(entity)
    const { significance, pins, observer, axes } = population.explain(reference)
    const isByRule = population.observers.some((each) => each.name === observer && each.when !== undefined)
    const waited = now - (foldedAt.get(reference) ?? Number.NEGATIVE_INFINITY)
    if (waited < dwell - ROUNDING && pins === 0)
      fail(reference, `it unfolded ${short(waited)} s after folding, in a dwell of ${dwell} s`)
    // A collective's leaves unfold together, wherever each is, so there it is the band that is judged.
    const isOnThreshold = isByRule
      ? significance > 1 && significance < 1 + 2 * referee.jitter
      : population.unfold.exit > population.unfold.enter * (1 - referee.jitter)
    stays.set(reference, {
      entry: isOnThreshold && pins === 0 ? axes() : null,
      since: now,
      isByRule,
      wasDenied: false,
      wasUnwanted: false,
      wasOverruled: pins > 0,
    })
  })
  population.onForget((reference) => foldedAt.delete(reference))
  population.onExit((entity, reason) => {
    const reference = population.referenceTo(entity)
    const stay = stays.get(reference)
    stays.delete(reference)
    if (reason !== 'folded' || !stay) return
    follow(reference, stay, population.budget < wasLive || population.census().pinned > 0)
    const waited = referee.clock.now - stay.since
    foldedAt.set(reference, referee.clock.now)
    referee.meet('no flicker', 'a leaf folded')
    if (stay.wasOverruled) return
    if (waited < dwell - ROUNDING)
      fail(reference, `it folded ${short(waited)} s after unfolding, in a dwell of ${dwell} s`)
    if (stay.wasDenied) return
    if (!stay.wasUnwanted) fail(reference, 'it folded although its observer never stopped wanting it')
  })

  return {
    afterStep() {
      const { live, denied, pinned } = population.census()
      const budget = Math.min(population.budget, promised ?? Number.POSITIVE_INFINITY)
      for (const [reference, stay] of stays) follow(reference, stay, population.budget < wasLive || pinned > 0)
      wasLive = live
      if (denied > 0) referee.meet('budget', 'the budget was full')
      if (live > Math.max(budget, pinned))
        referee.fail('budget', name, `${live} leaves are live, with a budget of ${budget} and ${pinned} pinned`)
    },
    afterScene() {
      // Each observer ranks its own.
      const contests = new Map<string | null, { denied: Contender[]; incumbents: Contender[] }>()
      for (const reference of referencesOf(name, population)) {
        const { status, significance, observer, lag, isDenied, isLeaving, pins, dwell } = population.explain(reference)
        if (
          isLeaving ||
          stays.get(reference)?.wasLeaving ||
          pins > 0 ||
          dwell > 0 ||
          lag > 0 ||
          (status !== 'live' && !isDenied)
        )
          continue
        const contest = contests.get(observer) ?? { denied: [], incumbents: [] }
        contests.set(observer, contest)
        contest[status === 'live' ? 'incumbents' : 'denied'].push({
          significance,
          get name() {
            return nameLeaf(population, reference)
          },
        })
      }
      for (const { denied, incumbents } of contests.values()) checkRanking(referee, denied, incumbents, margin)
    },
  }
}
