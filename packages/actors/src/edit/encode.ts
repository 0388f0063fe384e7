import { encodingOf } from '../files/source'

const MARKS = [
  [0xef, 0xbb, 0xbf],
  [0xff, 0xfe],
  [0xfe, 0xff],
]

/** Only XML can declare this encoding, so what it lacks can be a character number. */
function encodeLatin(text: string, encoding: string): Uint8Array {
  const letters = new TextDecoder(encoding).decode(Uint8Array.from({ length: 256 }, (_, byte) => byte))
  const spelt = text.replace(/[^\0-\x7f]/gu, (sign) => (letters.includes(sign) ? sign : `&#${sign.codePointAt(0)};`))
  return Uint8Array.from(spelt, (sign) => letters.indexOf(sign))
}

/** Gives `text` the form that `old` has: a string or bytes, in that encoding, with a byte order mark or none. */
export function encodeLike(old: string | Uint8Array, text: string): string | Uint8Array {
  if (typeof old === 'string') return old.startsWith('\uFEFF') ? `\uFEFF${text}` : text
  const encoding = encodingOf(old)
  const marked = MARKS.some((mark) => mark.every((byte, i) => old[i] === byte)) ? `\uFEFF${text}` : text
  if (encoding === 'utf-8') return new TextEncoder().encode(marked)
  if (!encoding.startsWith('utf-16')) return encodeLatin(text, encoding)
  const units = new DataView(new ArrayBuffer(2 * marked.length))
  for (let i = 0; i < marked.length; i++) units.setUint16(2 * i, marked.charCodeAt(i), encoding === 'utf-16le')
  return new Uint8Array(units.buffer)
}
