// Letters between regions, each delivered exactly once and in order. One goes out only after the commit that holds it
// and what it did to its sender, and is acknowledged only after the commit that holds what it did to its receiver.
import { FarfieldError, type Json, type SavedValue } from '@farfield/base'
import { encode, NO_BYTES, readBlock, readerOf, readJson, writeBlock, writeJson } from '../wire/codes'
import type { Shelf } from './shelf'

const SECONDS_BETWEEN_RESENDS = 0.5
/** The most letters, and about the most bytes, that are on their way to one region. */
const WINDOW = 256
const WINDOW_BYTES = 1 << 20

export interface Letter {
  /** The step in which it was written. It isn't opened before that, so nothing arrives before it left. */
  readonly step: number
  readonly head: SavedValue
  readonly parcel: Uint8Array
}

class Box {
  /** The numbers of the last letter that was written, committed, sent and acknowledged. */
  written = 0
  committed = 0
  sent = 0
  acknowledged = 0
  readonly outbox = new Map<number, Uint8Array>()
  sinceProgress = 0
  /** The numbers of the last letter that was opened, and of the last whose opening is committed. */
  opened = 0
  receipt = 0
  isReceiptOwed = false
  readonly inbox = new Map<number, Letter>()
}

function readLetter(bytes: Uint8Array): Letter {
  const reader = readerOf(bytes)
  return { step: reader.whole(), head: readJson(reader, 'letter'), parcel: readBlock(reader) }
}

export class Mail {
  /** Whether a letter has been written or opened since the last commit began. */
  isUrgent = false
  private readonly boxes = new Map<string, Box>()

  constructor(
    private readonly shelf: Shelf,
    private readonly time: { readonly steps: number },
  ) {}

  get waiting(): number {
    return [...this.boxes.values()].reduce((sum, { outbox }) => sum + outbox.size, 0)
  }

  write(to: string, head: Json, parcel = NO_BYTES): void {
    const box = this.boxFor(to)
    const bytes = encode((writer) => {
      writer.whole(this.time.steps)
      writeJson(writer, head)
      writeBlock(writer, parcel)
    })
    box.outbox.set(++box.written, bytes)
    this.shelf.put(`letter ${to} ${box.written}`, bytes)
    this.isUrgent = true
  }

  /** Gives what a commit must hold, and the function to call once it does. */
  seal(): { saved: Json; committed(): void } {
    const marks = [...this.boxes].map(([name, box]) => ({ name, box, written: box.written, opened: box.opened }))
    this.isUrgent = false
    return {
      saved: Object.fromEntries(marks.map(({ name, written, opened }) => [name, [written, opened]])),
      committed() {
        for (const { box, written, opened } of marks) {
          box.isReceiptOwed ||= opened > box.receipt
          box.committed = written
          box.receipt = opened
        }
      },
    }
  }

  load(saved: SavedValue, letters: Iterable<readonly [to: string, number: number, bytes: Uint8Array]>): void {
    for (const name of saved.keys()) {
      const [written, opened] = saved
        .get(name)
        .list(2)
        .map((mark) => mark.integer(0, Number.MAX_SAFE_INTEGER))
      Object.assign(this.boxFor(name), { written, committed: written, acknowledged: written, opened, receipt: opened })
    }
    for (const [to, number, bytes] of letters) {
      const box = this.boxFor(to)
      box.outbox.set(number, bytes)
      box.acknowledged = Math.min(box.acknowledged, number - 1)
    }
  }

  /** The letters to send to a region now, and the receipt to go with them. */
  collect(to: string, dt: number): { letters: [number, Uint8Array][]; receipt: number; isOwed: boolean } {
    const box = this.boxFor(to)
    const letters: [number, Uint8Array][] = []
    box.sinceProgress = box.acknowledged < box.committed ? box.sinceProgress + dt : 0
    if (box.sinceProgress >= SECONDS_BETWEEN_RESENDS) box.sinceProgress = box.sent = 0
    box.sent = Math.max(box.sent, box.acknowledged)
    for (let size = 0; box.sent < Math.min(box.committed, box.acknowledged + WINDOW) && size < WINDOW_BYTES; ) {
      const bytes = box.outbox.get(++box.sent)
      if (!bytes) throw new FarfieldError(`The store has lost letter ${box.sent} to the region "${to}".`)
      letters.push([box.sent, bytes])
      size += bytes.length
    }
    const isOwed = box.isReceiptOwed
    box.isReceiptOwed = false
    return { letters, receipt: box.receipt, isOwed }
  }

  acknowledge(from: string, receipt: number): void {
    const box = this.boxFor(from)
    if (receipt > box.written)
      throw new FarfieldError(
        `The region "${from}" has had letters that this one never wrote. Their stores are of different times.`,
      )
    for (; box.acknowledged < receipt; box.sinceProgress = 0) {
      box.outbox.delete(++box.acknowledged)
      this.shelf.put(`letter ${from} ${box.acknowledged}`, null)
    }
  }

  deliver(from: string, number: number, bytes: Uint8Array): void {
    const box = this.boxFor(from)
    if (number <= box.opened) box.isReceiptOwed = true
    else if (number <= box.opened + 2 * WINDOW) box.inbox.set(number, readLetter(bytes))
  }

  /** Opens those that are next and due. One counts as opened whatever `open` throws. */
  openAll(open: (from: string, letter: Letter) => void): void {
    for (const [from, box] of this.boxes) {
      for (
        let letter = box.inbox.get(box.opened + 1);
        letter && letter.step <= this.time.steps;
        letter = box.inbox.get(box.opened + 1)
      ) {
        box.inbox.delete(++box.opened)
        this.isUrgent = true
        open(from, letter)
      }
    }
  }

  private boxFor(name: string): Box {
    if (!this.boxes.has(name)) this.boxes.set(name, new Box())
    return this.boxes.get(name) as Box
  }
}
