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

/** A label for `TextDecoder`. Both formats start with an ASCII character, so UTF-16 shows even without its mark. */
export function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff || bytes[1] === 0) return 'utf-16le'
  if (bytes[0] === 0xfe || bytes[0] === 0) return 'utf-16be'
  const isLatin = /^<\?xml[^>]*encoding\s*=\s*["'](iso-8859-1|windows-1252)["']/i
  return isLatin.test(String.fromCharCode(...bytes.subarray(0, 100))) ? 'windows-1252' : 'utf-8'
}

/** Decodes a file, or reports why it can't be. */
export function readSource(file: string, content: string | Uint8Array, problems: Problems): Source | undefined {
  if (content.length > LIMITS.size) {
    return problems.error(startOf(file), `This is over the limit of ${LIMITS.size} bytes.`) ?? problems.giveUp(file)
  }
  if (typeof content === 'string') return new Source(file, content.replace(/^\uFEFF/, ''))
  const encoding = encodingOf(content)
  try {
    return new Source(file, new TextDecoder(encoding, { fatal: true }).decode(content))
  } catch {
    const [readable] = new TextDecoder(encoding).decode(content).split('\uFFFD', 1)
    const at = new Source(file, readable).place(readable.length)
    return problems.error(at, `This isn't ${encoding.toUpperCase()} text. Save it as UTF-8.`) ?? problems.giveUp(file)
  }
}
