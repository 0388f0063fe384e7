import { legacyHookDecode, TextDecoder } from '@exodus/bytes/encoding.js'
import { getEncoding } from 'encoding-sniffer/sniffer'
import { LIMITS } from '../limits'
import { type FileSpan, type Problems, startOf } from '../problems'

/** How many of the rising numbers are at most `limit`. */
export function countUpTo(rising: readonly number[], limit: number): number {
  let low = 0
  for (let high = rising.length; low < high; ) {
    const middle = (low + high) >> 1
    if (rising[middle] <= limit) low = middle + 1
    else high = middle
  }
  return low
}

/** A file's text, without its byte order mark and with its own line endings. */
export class Source {
  private readonly lineStarts = [0]

  constructor(
    readonly file: string,
    readonly text: string,
  ) {
    const lineEnd = /\r\n?|\n/g
    while (lineEnd.test(text)) this.lineStarts.push(lineEnd.lastIndex)
  }

  place(start: number, end = start): FileSpan {
    const line = countUpTo(this.lineStarts, start)
    return { file: this.file, line, column: start - this.lineStarts[line - 1] + 1, start, end }
  }
}

/** What the byte order mark or the XML declaration says. */
export const encodingOf = (bytes: Uint8Array): string => getEncoding(bytes, { defaultEncoding: 'UTF-8', maxBytes: 100 })

/**
 * Decodes any file, with no limit on its size. If the bytes aren't text in their encoding, `refuse` is told where they
 * stop being so.
 */
export function decodeSource<T>(
  file: string,
  bytes: Uint8Array,
  refuse: (at: FileSpan, cause: string) => T,
): Source | T {
  const encoding = encodingOf(bytes)
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes)
    if (!text.includes('\0')) return new Source(file, text)
  } catch {}
  const [readable] = legacyHookDecode(bytes, encoding).split(/[\0\uFFFD]/, 1)
  return refuse(new Source(file, readable).place(readable.length), `This isn't ${encoding} text. Save it as UTF-8.`)
}

/** Decodes a file, or reports why it can't be. */
export function readSource(file: string, content: string | Uint8Array, problems: Problems): Source | undefined {
  const refuse = (at: FileSpan, cause: string): undefined => problems.error(at, cause) ?? problems.giveUp(file)
  if (content.length > LIMITS.size) return refuse(startOf(file), `This is over the limit of ${LIMITS.size} bytes.`)
  if (typeof content === 'string') return new Source(file, content.replace(/^\uFEFF/, ''))
  return decodeSource(file, content, refuse)
}

/** Reports an error at an offset, and ends the parsing. */
export type Refuse = (offset: number, cause: string) => never

const REFUSED = Symbol()

/** Stops a parser at its first mistake, since what follows is mostly an echo. Undefined if there was one. */
export function untilRefused<T>(source: Source, problems: Problems, parse: (refuse: Refuse) => T): T | undefined {
  try {
    return parse((offset, cause) => {
      problems.error(source.place(offset), cause)
      throw REFUSED
    })
  } catch (error) {
    if (error !== REFUSED) throw error
    return undefined
  }
}
