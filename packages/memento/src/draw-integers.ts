// Daniel Lemire's method: the high half of word × span is the answer, and the low half says whether to draw again.
import { checkInteger } from '@farfield/base'
import { nthWord } from './seed'

const WORDS = 0x100000000

export function checkIntegerRange(min: number, max: number): void {
  checkInteger('min', min, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER)
  checkInteger('max', max, min, Number.MAX_SAFE_INTEGER)
}

/** From 0 up to `span`, or -1 for one of the words that would make some answers likelier than others. */
function scaleWord(word: number, span: number): number {
  const low = Math.imul(word, span) >>> 0
  if (low < span && low < WORDS % span) return -1
  // The product may be rounded, but by far less than half of 2^32.
  return Math.floor((word * span - low) / WORDS + 0.5)
}

function drawWideInteger(stream: number, min: bigint, max: bigint): number {
  const span = max - min + 1n
  const surplus = (1n << 64n) % span
  for (let n = 0; ; n += 2) {
    const product = ((BigInt(nthWord(stream, n)) << 32n) + BigInt(nthWord(stream, n + 1))) * span
    if (BigInt.asUintN(64, product) >= surplus) return Number(min + (product >> 64n))
  }
}

export function drawInteger(stream: number, min: number, max: number): number {
  if (max - min >= WORDS) return drawWideInteger(stream, BigInt(min), BigInt(max))
  for (let n = 0; ; n++) {
    const step = scaleWord(nthWord(stream, n), max - min + 1)
    if (step >= 0) return min + step
  }
}

/** Fisher–Yates from the front, so that an item added at the end displaces at most one other. */
export function drawShuffled<Item>(stream: number, list: ArrayLike<Item>): Item[] {
  const shuffled: Item[] = list.length > 0 ? [list[0]] : []
  for (let n = 0; shuffled.length < list.length; n++) {
    const item = list[shuffled.length]
    const place = scaleWord(nthWord(stream, n), shuffled.length + 1)
    if (place < 0) continue
    shuffled.push(place < shuffled.length ? shuffled[place] : item)
    shuffled[place] = item
  }
  return shuffled
}
