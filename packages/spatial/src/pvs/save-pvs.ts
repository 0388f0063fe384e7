// docs/formats.md gives the layout.
import { hashBytes } from '@farfield/base'

interface Sets {
  readonly cellCount: number
  canSee(from: number, to: number): boolean
}

export const MAGIC = 0x56504646
export const VERSION = 1
export const HEADER_BYTES = 20

/** Neighbouring cells see much the same, so each row is coded by how it differs from the last. Sight is mutual, so half is enough. */
const differs = (pvs: Sets, cell: number, other: number): boolean =>
  pvs.canSee(cell, other) !== pvs.canSee(cell - 1, other)

export function savePvs(pvs: Sets): Uint8Array {
  const body: number[] = []
  let run = 0
  let isDifferent = false
  function endRun(): void {
    for (; run >= 128; run >>>= 7) body.push((run & 127) | 128)
    body.push(run)
    run = 0
    isDifferent = !isDifferent
  }
  for (let cell = 1; cell < pvs.cellCount; cell++) {
    for (let other = 0; other < cell; other++, run++) if (differs(pvs, cell, other) !== isDifferent) endRun()
  }
  endRun()

  const bytes = new Uint8Array(HEADER_BYTES + body.length)
  const view = new DataView(bytes.buffer)
  bytes.set(body, HEADER_BYTES)
  for (const [word, value] of [MAGIC, VERSION, 0, pvs.cellCount, body.length].entries())
    view.setUint32(word * 4, value, true)
  view.setUint32(8, hashBytes(bytes.subarray(12)), true)
  return bytes
}
