import { FarfieldError } from '@farfield/base'
import { type Guide, PlannedGuide } from './guide'
import { readJson } from './json-source'
import { readOutline } from './outline'
import { Planner } from './plan'
import { quote, suggest } from './problems'

/** The guides of one JSON file. */
export interface GuideFile {
  /** The guides' names, in the order written. */
  readonly names: readonly string[]
  /** Returns the guide with this name, and throws if there is none. */
  get(name: string): Guide
}

/** Reads and checks every guide of a JSON file. `file` names it in errors. */
export function parseGuides(text: string, { file = 'guides' }: { file?: string } = {}): GuideFile {
  const guides = readJson(text, file, (input) => {
    const keys = input.keys('$schema', 'guides')
    keys.$schema?.string()
    const entries = keys.guides?.entries() ?? []
    if (entries.length === 0) (keys.guides ?? input).fail('A file needs "guides", with at least one guide by name.')
    const read = entries.map(([name, entry]) => ({ name, entry, outline: readOutline(entry) }))
    const planner = new Planner(new Map(read.map(({ name, outline }) => [name, outline])))
    return new Map(
      read.map(({ name, entry }) => [
        name,
        new PlannedGuide(entry.value, planner.plan({ to: name, path: entry.path })),
      ]),
    )
  })
  return {
    names: [...guides.keys()],
    get(name) {
      const guide = guides.get(name.normalize())
      if (guide) return guide
      throw new FarfieldError(`${file}: There is no guide ${quote(name)}. ${suggest(name, guides.keys())}`)
    },
  }
}
