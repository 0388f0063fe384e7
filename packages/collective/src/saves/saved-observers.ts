import { createView, finiteOrNull, type SavedData, type SavedValue, type View } from '@farfield/base'
import type { Core } from '../core'
import { LONG_AGO } from '../membership/things'
import { Hold, type ObserverState } from '../observer/observer'
import { byScore } from '../observer/shortlist'

export function saveObserver({ members }: Core, observer: ObserverState): SavedData {
  const { budget, minimum, isFull, chosenAt, limit, eye, notes, leaving } = observer
  const holds = observer.holds
    .filter(({ member }) => member.entity !== 0 || (!member.isGone && members.find(member.reference) === member))
    .sort((a, b) => a.member.reference - b.member.reference)
  return {
    budget,
    minimum,
    isFull,
    chosenAt: finiteOrNull(chosenAt),
    limit,
    view: eye.isOpen ? { ...eye.view } : null,
    holds: new Float64Array(holds.map(({ member }) => member.reference)),
    scores: new Float64Array(holds.map(({ score }) => score)),
    wanted: new Uint8Array(holds.map(({ isWanted }) => Number(isWanted))),
    told: new Uint8Array(holds.map(({ isTold }) => Number(isTold))),
    leaving: Float64Array.from(
      leaving.filter(({ entity }) => entity !== 0),
      ({ reference }) => reference,
    ),
    notes: [...notes].map(([reference, note]) => [
      reference,
      note.attention,
      note.attendedAt,
      finiteOrNull(note.seenAt),
    ]),
  }
}

/** Its attention comes first, since that holds ambient leaves in their slots. */
export function loadNotes(
  { members, roots }: Core,
  observer: ObserverState,
  saved: SavedValue,
  hold: (reference: number) => void,
): void {
  for (const note of saved.get('notes').list()) {
    const [id, attention, attendedAt, seenAt] = note.list(4)
    const reference = id.number(0)
    if (observer.notes.has(reference)) id.refuse('a reference, once')
    roots.originOf(reference)
    observer.notes.set(reference, {
      attention: attention.number(0),
      attendedAt: attendedAt.number(),
      seenAt: seenAt.number(undefined, LONG_AGO),
    })
    if (attention.value === 0) continue
    members.attended.set(reference, (members.attended.get(reference) ?? 0) + 1)
    hold(reference)
  }
}

/** Returns the holds that it had been told of. It hears of them again once the load is complete. */
export function loadHolds({ members }: Core, observer: ObserverState, saved: SavedValue): Hold[] {
  const references = saved.get('holds').column(Float64Array)
  const scores = saved.get('scores').column(Float64Array, references.length)
  const [wanted, told] = ['wanted', 'told'].map((key) => saved.get(key).column(Uint8Array, references.length))
  if (new Set(references).size < references.length) saved.get('holds').refuse('different references')
  observer.budget = saved.get('budget').integer(0, Number.MAX_SAFE_INTEGER)
  observer.minimum = saved.get('minimum').integer(0, Number.MAX_SAFE_INTEGER)
  observer.isFull = saved.get('isFull').flag()
  observer.chosenAt = saved.get('chosenAt').number(0, LONG_AGO)
  observer.limit = saved.get('limit').integer(0, Number.MAX_SAFE_INTEGER)
  if (saved.get('view').value !== null) {
    const view = saved.get('view')
    observer.eye.look(
      createView(Object.fromEntries(view.keys().map((key) => [key, view.get(key).value])) as Partial<View>),
      observer.range,
    )
  }
  observer.leaving = [...saved.get('leaving').column(Float64Array)].flatMap(
    (reference) => members.find(reference) ?? [],
  )
  const heard = [...references].flatMap((reference, i) => {
    const member = members.find(reference)
    if (!member) return []
    const hold = new Hold(observer, member, scores[i])
    observer.take(hold, wanted[i] === 1)
    return told[i] ? [hold] : []
  })
  observer.waiting = observer.holds.toSorted(byScore)
  return heard
}
