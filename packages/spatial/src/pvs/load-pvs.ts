// docs/formats.md gives the layout.
import { FarfieldError, hashBytes } from '@farfield/base'
import { BitMatrix, MOST_PVS_CELLS, type Pvs } from './pvs'
import { HEADER_BYTES, MAGIC, VERSION } from './save-pvs'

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
