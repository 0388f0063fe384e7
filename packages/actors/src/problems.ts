import { FarfieldError } from '@farfield/base'
import { closest, distance } from 'fastest-levenshtein'
import { LIMITS } from './limits'

/** A stretch of a file. Lines and columns count from 1, and offsets are into its text without the byte order mark. */
export interface FileSpan {
  readonly file: string
  readonly line: number
  readonly column: number
  readonly start: number
  readonly end: number
}

/** Something that is wrong in a file. */
export interface Problem {
  /** A file with only warnings still works. */
  readonly severity: 'error' | 'warning'
  /** Where in which file the problem is. */
  readonly at: FileSpan
  /** What is wrong, in words. */
  readonly cause: string
}

export const startOf = (file: string): FileSpan => ({ file, line: 1, column: 1, start: 0, end: 0 })

export const showPlace = ({ file, line, column }: FileSpan): string => `${file}:${line}:${column}`

/** Returns a problem as one line of text: `file:line:column: severity: cause`. */
export const showProblem = ({ severity, at, cause }: Problem): string => `${showPlace(at)}: ${severity}: ${cause}`

/** Also escapes control characters, which a terminal would obey. */
export const quote = (text: string): string => JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text)

/** A sentence that names a near miss, with a space before it, or nothing. */
export function suggestion(name: string, known: Iterable<string>): string {
  const typed = name.slice(0, LIMITS.nameLength).toLowerCase()
  const spellings = new Map(Array.from(known, (other) => [other.toLowerCase(), other]))
  if (spellings.size === 0) return ''
  const nearest = closest(typed, [...spellings.keys()])
  const isNear = distance(typed, nearest) <= Math.min(typed.length >> 1, Math.max(2, typed.length >> 2))
  return isNear ? ` Did you mean ${quote(spellings.get(nearest) ?? nearest)}?` : ''
}

/** Collects what is wrong, so that one run can tell it all. */
export class Problems {
  private readonly found = new Map<string, Problem>()
  private readonly counts = { error: 0, warning: 0 }
  /** The files that couldn't be read, with their text if they have any. */
  private readonly unread = new Map<string, string | undefined>()
  private readonly lacking = new Set<string>()

  /** Whether any problem is an error. */
  get hasErrors(): boolean {
    return this.counts.error > 0
  }

  /** A cause that is costly to word may be a function. It is called once at most for each place and `subject`. */
  error(at: FileSpan, cause: string | (() => string), subject = ''): undefined {
    this.add('error', at, cause, subject)
  }

  /** Adds a warning. */
  warn(at: FileSpan, cause: string | (() => string)): undefined {
    this.add('warning', at, cause, '')
  }

  /** Notes that an error ended the reading of a file, so that whatever it defines is missing. */
  giveUp(file: string, text?: string): undefined {
    this.unread.set(file, text)
  }

  /** Notes a template or a style guide that is named, and that no file defines. */
  lack(name: string): void {
    if (this.lacking.size < LIMITS.problems) this.lacking.add(name)
  }

  /** Takes in what was found in reading a file. */
  include({ found, unread }: Problems): void {
    for (const { severity, at, cause } of found.values()) this.add(severity, at, cause, '')
    for (const [file, text] of unread) this.giveUp(file, text)
  }

  /**
   * Those of files that couldn't be read come first, and the rest by file and position. If such a file may define
   * something that is lacking, the rest may only echo its mistake, and are left out unless `withEchoes` is set.
   */
  list({ withEchoes = false } = {}): Problem[] {
    const all = [...this.found.values()].sort(({ at: a }, { at: b }) =>
      a.file === b.file ? a.start - b.start : a.file < b.file ? -1 : 1,
    )
    const isCause = ({ at }: Problem): boolean => this.unread.has(at.file)
    const mayDefine = (text?: string): boolean => [...this.lacking].some((name) => text?.includes(name) ?? true)
    const areEchoes = !withEchoes && all.some(isCause) && [...this.unread.values()].some(mayDefine)
    return [...all.filter(isCause), ...(areEchoes ? [] : all.filter((problem) => !isCause(problem)))]
  }

  /** Throws if there are errors, with a line for each problem. */
  check(): void {
    if (this.hasErrors) throw new FarfieldError(this.list().map(showProblem).join('\n'))
  }

  private add(severity: Problem['severity'], at: FileSpan, wording: string | (() => string), subject: string): void {
    if (this.counts[severity] > LIMITS.problems) return
    // A template's mistake is met again in every actor that is made from it.
    const key = `${severity} ${at.start} ${at.file} ${typeof wording === 'string' ? wording : subject}`
    if (this.found.has(key)) return
    const isFull = ++this.counts[severity] > LIMITS.problems
    const cause = isFull ? `Only ${LIMITS.problems} ${severity}s are listed, and there are more.` : wording
    this.found.set(key, { severity, at, cause: typeof cause === 'string' ? cause : cause() })
  }
}
