import { FarfieldError } from '@farfield/base'

/** What kind of trouble a storage is in: no room, another user, damage, a newer format, or anything else. */
export type StorageFault = 'full' | 'locked' | 'damaged' | 'newer' | 'failed'

/** Trouble with where a save is kept. A game can choose what to tell the player by `fault`. */
export class StorageError extends FarfieldError {
  constructor(
    readonly fault: StorageFault,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options)
  }
}

const NO_ROOM: unknown[] = ['QuotaExceededError', 'ENOSPC', 'EDQUOT']

/** Puts whatever a storage threw in our terms. */
export function explain(save: string, action: string, cause: unknown): StorageError {
  if (cause instanceof StorageError) return cause
  const { name, code, message }: Record<string, unknown> = Object(cause)
  const start = `The save "${save}" could not be ${action}`
  return NO_ROOM.includes(name) || NO_ROOM.includes(code)
    ? new StorageError('full', `${start}, since the disk or quota is full. Make room, and try again.`, { cause })
    : new StorageError('failed', `${start}: ${message || name || cause}`, { cause })
}
