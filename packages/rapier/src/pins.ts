// A leaf that moves is kept live until it has come to rest, so that nobody finds it hanging in the air.
import type { Reference } from '@farfield/collective'
import type { Parts } from './parts'

export function setPins({ scene, population, driving }: Parts, wanted: Set<Reference>): void {
  const { pinned } = scene
  scene.pinned = wanted
  for (const reference of pinned)
    if (!wanted.has(reference) && driving.find(reference)?.pins) population.unpin(reference)
  for (const reference of wanted) if (!pinned.has(reference)) population.pin(reference)
}

/** Whoever gets no pin waits its turn, which comes as others fall asleep. */
export function choosePins(parts: Parts, threatened: readonly Reference[]): void {
  const { scene, population, driving, linger, maxPins = Math.ceil(population.budget / 2) } = parts
  const wanted = new Set<Reference>()
  function want(reference: Reference): void {
    if (wanted.size < maxPins && driving.find(reference)?.hasPlace) wanted.add(reference)
  }
  const stirred: Reference[] = []
  for (const { state, seconds, reference } of scene.leaves.values()) {
    if (state === 'moving' && seconds <= linger) want(reference)
    else if (state === 'stirred' && seconds <= linger) stirred.push(reference)
  }
  stirred.forEach(want)
  for (const [reference, { isOverdue }] of scene.errands) {
    if (wanted.size >= maxPins) break
    if (!isOverdue) want(reference)
    if (!isOverdue && !driving.find(reference) && !driving.isStored(reference)) scene.errands.delete(reference)
  }
  threatened.forEach(want)
  setPins(parts, wanted)
}
