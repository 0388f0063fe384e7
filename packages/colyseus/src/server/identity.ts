import { createHash } from 'node:crypto'
import { FarfieldError } from '@farfield/base'
import { GUEST_TOKEN_LENGTH } from '../messages'

const LONGEST_ID = 128

/** Other players may learn an id, and can't work the token out from it. A short token could be guessed. */
export const identifyGuest = (token: string): string | null =>
  token.length < GUEST_TOKEN_LENGTH ? null : createHash('sha256').update(token).digest('base64url').slice(0, 22)

/** An id ends up in keys of the store, and PostgreSQL's text holds neither NUL nor half of a surrogate pair. */
export function checkId(id: unknown): string {
  if (typeof id === 'string' && id.length > 0 && id.length <= LONGEST_ID && !/[\p{Cc}\p{Cs}]/u.test(id)) return id
  throw new FarfieldError(
    `authenticate must return null, or text of 1 to ${LONGEST_ID} characters with no control character, but returned ${JSON.stringify(id)?.slice(0, 40)}.`,
  )
}
