import { readSource } from '../files/source'
import { LIMITS } from '../limits'
import { type Problems, quote } from '../problems'
import { type Element, placeAt, readRoot, textAt } from './elements'
import { follow, isUrl } from './paths'

/** Gives a file's content, or throws why it can't. */
export type ReadFile = (file: string) => string | Uint8Array | Promise<string | Uint8Array>

const MOST_FILES = 10_000

/** The templates and tilesets that one map names, each read once. */
export class Links {
  private readonly roots = new Map<string, Element | undefined>()
  private size = 0

  constructor(
    private readonly read: ReadFile,
    private readonly problems: Problems,
  ) {}

  /** The top element of the file that `key` names. A problem with it is reported once, where it is first named. */
  async open(from: Element, key: string, kind: 'template' | 'tileset'): Promise<Element | undefined> {
    const reference = textAt(from, key).trim()
    const file = isUrl(reference) ? reference : follow(from.at.file, reference)
    const id = `${kind} ${file}`
    if (this.roots.has(id) || this.roots.size > MOST_FILES || this.size > LIMITS.size) return this.roots.get(id)
    this.roots.set(id, undefined)
    const refuse = (cause: string): undefined =>
      this.problems.error(placeAt(from, key), `The ${kind} ${quote(reference)} ${cause}.`)
    // Tiled opens a map whose tileset is missing, and most of what the map says still holds.
    const miss = (cause: string): undefined =>
      kind === 'template'
        ? refuse(cause)
        : this.problems.warn(
            placeAt(from, key),
            `The tileset ${quote(reference)} ${cause}. Its tiles have no classes or properties.`,
          )
    if (this.roots.size > MOST_FILES) return refuse(`is over the limit of ${MOST_FILES} files for one map`)
    if (isUrl(reference)) return miss('is a URL, and only files are read')
    let content: string | Uint8Array
    try {
      content = await this.read(file)
    } catch (error) {
      return miss(`can't be read: ${error instanceof Error ? error.message : error}`)
    }
    this.size += content.length
    if (this.size > LIMITS.size)
      return refuse(`takes this map's templates and tilesets over the limit of ${LIMITS.size} bytes`)
    const source = readSource(file, content, this.problems)
    const root = source && readRoot(source, this.problems)
    if (root && root.name !== kind) return refuse(`is not one of Tiled's ${kind}s`)
    this.roots.set(id, root)
    return root
  }
}
