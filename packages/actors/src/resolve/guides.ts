// The style guides among the files.
import { FarfieldError } from '@farfield/base'
import type { Guide } from '@farfield/memento/guide'
import { parseGuides } from '@farfield/memento/guide-file'
import type { ActorDocument } from '../files/document'
import type { Library } from '../library'
import { type FileSpan, type Problems, quote, startOf, suggestion } from '../problems'

type Definition = Record<string, unknown>

const mapValues = (object: unknown, change: (value: unknown) => unknown): Definition =>
  Object.fromEntries(Object.entries(object as Definition).map(([key, value]) => [key, change(value)]))

/** A checked definition, with each guide that it names written in place. */
function selfContained(definition: unknown, named: (name: string) => Guide): Definition {
  const inPlace = (part: unknown): Definition => selfContained(part, named)
  if (typeof definition === 'string') return inPlace(named(definition).definition)
  const whole = { ...(definition as Definition) }
  for (const key of ['guide', 'extends']) if (key in whole) whole[key] = inPlace(whole[key])
  for (const key of ['fields', 'regions']) if (key in whole) whole[key] = mapValues(whole[key], inPlace)
  if (Array.isArray(whole.when)) whole.when = whole.when.map(inPlace)
  return whole
}

export class Guides {
  private readonly all = new Map<string, { guide: Guide; named: (name: string) => Guide; file: string }>()
  private readonly used = new Set<string>()

  constructor(
    documents: readonly ActorDocument[],
    private readonly problems: Problems,
  ) {
    for (const { source } of documents.filter(({ hasGuides }) => hasGuides)) {
      const { file, text } = source
      try {
        const { names, get } = parseGuides(text, { file })
        for (const name of names) {
          const first = this.all.get(name)
          if (first) problems.error(startOf(file), `Duplicate guide ${quote(name)}. The first is in ${first.file}.`)
          else this.all.set(name, { guide: get(name), named: get, file })
        }
      } catch (error) {
        if (!(error instanceof FarfieldError)) throw error
        const [, line = 1, column = 1, cause] = /^:(\d+):(\d+): (.*)/s.exec(error.message.slice(file.length)) ?? []
        problems.error({ ...startOf(file), line: Number(line), column: Number(column) }, cause ?? error.message)
        problems.giveUp(file, text)
      }
    }
  }

  /** Warns once of one that is missing. */
  use(name: string, at: FileSpan): Guide | undefined {
    const guide = this.all.get(name)?.guide
    if (!guide && !this.used.has(name)) {
      this.problems.lack(name)
      this.problems.warn(at, () => `Unknown guide ${quote(name)}.${suggestion(name, this.all.keys())}`)
    }
    this.used.add(name)
    return guide
  }

  definitions(): Library['guides'] {
    return [...this.all]
      .filter(([name]) => this.used.has(name))
      .map(([name, { named }]) => ({ name, definition: selfContained(name, named) }))
  }
}
