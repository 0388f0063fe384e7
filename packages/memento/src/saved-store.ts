// A store's mementos as columns. docs/formats.md gives the layout.
import { openSaved, type SavedData } from '@farfield/base'
import { checkMemento, type StoredMemento } from './stored-memento'

const [PLACED, HELD, EXPIRING, FORGETTABLE] = [1, 2, 4, 8]

export function saveMementos(all: readonly StoredMemento[]): SavedData {
  const bytes = new Uint8Array(all.reduce((sum, memento) => sum + memento.bytes.length, 0))
  const lengths = new Uint32Array(all.length)
  const flags = new Uint8Array(all.length)
  const holders: string[] = []
  const numbers: number[] = []
  let end = 0
  for (const [i, { bytes: own, place, holder, expiresAt, forgettableSince }] of all.entries()) {
    bytes.set(own, end)
    end += own.length
    lengths[i] = own.length
    if (place) numbers.push(place.x, place.y, place.z, place.radius)
    if (holder !== undefined) holders.push(holder)
    if (expiresAt !== undefined) numbers.push(expiresAt)
    if (forgettableSince !== undefined) numbers.push(forgettableSince)
    flags[i] =
      (place ? PLACED : 0) |
      (holder === undefined ? 0 : HELD) |
      (expiresAt === undefined ? 0 : EXPIRING) |
      (forgettableSince === undefined ? 0 : FORGETTABLE)
  }
  const keys = all.map(({ key }) => key)
  return {
    format: 'memento store',
    version: 1,
    keys,
    lengths,
    bytes,
    flags,
    holders,
    numbers: Float64Array.from(numbers),
  }
}

/** In the order of their keys. */
export function readMementos(saved: unknown): StoredMemento[] {
  const data = openSaved(saved, 'memento store', 1)
  const keys = data.get('keys').list()
  const lengths = data.get('lengths').column(Uint32Array, keys.length)
  const bytes = data.get('bytes').column(
    Uint8Array,
    lengths.reduce((sum, length) => sum + length, 0),
  )
  const flags = data.get('flags').column(Uint8Array, keys.length)
  if (flags.some((flag) => flag >= 2 * FORGETTABLE)) data.get('flags').refuse(`below ${2 * FORGETTABLE}`)
  const countOf = (flag: number): number => flags.reduce((sum, own) => sum + (own & flag ? 1 : 0), 0)
  const holders = data.get('holders').list(countOf(HELD))
  const numbers = data
    .get('numbers')
    .column(Float64Array, 4 * countOf(PLACED) + countOf(EXPIRING) + countOf(FORGETTABLE))
  let [end, held, read] = [0, 0, 0]
  const next = (): number => numbers[read++]
  const mementos = keys.map((key, i): StoredMemento => {
    if (i > 0 && key.text() <= keys[i - 1].text()) key.refuse('after the key before it')
    end += lengths[i]
    return {
      key: key.text(),
      bytes: new Uint8Array(bytes.subarray(end - lengths[i], end)),
      ...(flags[i] & PLACED ? { place: { x: next(), y: next(), z: next(), radius: next() } } : null),
      ...(flags[i] & HELD ? { holder: holders[held++].text() } : null),
      ...(flags[i] & EXPIRING ? { expiresAt: next() } : null),
      ...(flags[i] & FORGETTABLE ? { forgettableSince: next() } : null),
    }
  })
  for (const memento of mementos) checkMemento(memento)
  return mementos
}
