// docs/formats.md gives the layout.
import { FarfieldError, hashBytes } from '@farfield/base'
import { BitMatrix, MOST_PVS_CELLS, type Pvs } from './pvs'

const MAGIC = 0x56504646
const VERSION = 1
const HEADER_BYTES = 20

/** Neighbouring cells see much the same, so each row is coded by how it differs from the last. Sight is mutual, so half is enough. */
const differs = (pvs: Pvs, cell: number, other: number): boolean =>
  pvs.canSee(cell, other) !== pvs.canSee(cell - 1, other)

export function savePvs(pvs: Pvs): Uint8Array {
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

function refuse(problem: string): never {
  throw new FarfieldError(`This can't be loaded as a PVS: ${problem}.`)
}

/** Takes what a PVS's `save` returned, or what `farfield pvs` wrote. */
export function loadPvs(saved: Uint8Array | ArrayBuffer): Pvs {
  const bytes = saved instanceof Uint8Array ? saved : new Uint8Array(saved)
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  if (bytes.length < 8 || view.getUint32(0, true) !== MAGIC) refuse('it does not start with "FFPV"')
  const version = view.getUint32(4, true)
  if (version !== VERSION) refuse(`it has version ${version}, and this @farfield/spatial reads only ${VERSION}`)
  const expected = HEADER_BYTES + (bytes.length < HEADER_BYTES ? 0 : view.getUint32(16, true))
  if (bytes.length !== expected) refuse(`it has ${bytes.length} bytes, where its header needs ${expected}`)
  if (view.getUint32(8, true) !== hashBytes(bytes.subarray(12))) refuse('its checksum is wrong, so it was damaged')
  const cellCount = view.getUint32(12, true)
  if (cellCount < 1 || cellCount > MOST_PVS_CELLS)
    refuse(`it has ${cellCount} cells, where 1 to ${MOST_PVS_CELLS} are allowed`)

  let at = HEADER_BYTES
  function readRun(): number {
    let length = 0
    for (let unit = 1; unit <= 0x10000000 && at < bytes.length; unit *= 128) {
      length += (bytes[at] & 127) * unit
      if (bytes[at++] < 128) return length
    }
    return refuse(`a run is cut off or too long at byte ${at}`)
  }
  const matrix = new BitMatrix(cellCount)
  let run = readRun()
  let isDifferent = false
  for (let cell = 1; cell < cellCount; cell++) {
    for (let other = 0; other < cell; other++, run--) {
      for (; run === 0; run = readRun()) isDifferent = !isDifferent
      if (matrix.canSee(cell - 1, other) !== isDifferent) matrix.add(cell, other)
    }
  }
  if (run > 0 || at < bytes.length) refuse(`it goes on after its last cell, at byte ${at}`)
  return matrix
}
