// A save that changes in numbered rounds, for writers that are cut off.
import { openSlot } from '@farfield/stream/storage'
import { bytesOf, contentsOf, same } from './storage-compare.js'

const writeRound = (into, put, round) => {
  into[put]('round', new Uint8Array(Uint32Array.of(round).buffer))
  into[put](`big ${round % 3}`, bytesOf(round, 17000))
  into[put](`small ${round % 7}`, bytesOf(round, 20))
  into.delete(`small ${(round + 3) % 7}`)
}
const roundOf = async (slot) => new Uint32Array((await slot.get('round'))?.buffer ?? 1)[0]

/** Saves round after round, and puts the next while each is being committed. */
export async function saveForEver(storage, onSaved) {
  const slot = await openSlot({ storage })
  let round = (await roundOf(slot)) + 1
  for (writeRound(slot, 'put', round); ; round++) {
    const commit = slot.commit()
    writeRound(slot, 'put', round + 1)
    await commit
    await onSaved(round)
  }
}

/** Checks that the save is exactly some round, and returns which. */
export async function checkRound(storage) {
  const slot = await openSlot({ storage })
  const last = await roundOf(slot)
  const model = new Map()
  for (let round = Math.max(1, last - 7); round <= last; round++) writeRound(model, 'set', round)
  same(await contentsOf(slot), await contentsOf(model), `round ${last}`)
  await slot.close()
  return last
}
