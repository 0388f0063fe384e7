import { getBOMEncoding, isomorphicEncode } from '@exodus/bytes/encoding.js'
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js'
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js'
import { encodingOf } from '../files/source'

/** Gives `text` the form that `old` has: a string or bytes, in that encoding, with a byte order mark or none. */
export function encodeLike(old: string | Uint8Array, text: string): string | Uint8Array {
  if (typeof old === 'string') return old.startsWith('\uFEFF') ? `\uFEFF${text}` : text
  const encoding = encodingOf(old)
  const marked = getBOMEncoding(old) ? `\uFEFF${text}` : text
  if (encoding === 'UTF-8') return new TextEncoder().encode(marked)
  if (encoding === 'UTF-16LE') return utf16fromStringLoose(marked, 'uint8-le')
  if (encoding === 'UTF-16BE') return utf16fromStringLoose(marked, 'uint8-be')
  // This encoder alone writes what the encoding lacks as a character number, which XML reads back.
  return isomorphicEncode(unescape(percentEncodeAfterEncoding(encoding, text, '%')))
}
