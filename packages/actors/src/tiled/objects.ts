// An object over its template, by the rules of Tiled's own reader.
import type { AttributeEntry } from '../files/document'
import type { Problems } from '../problems'
import { childrenOf, type Element, numberAt, textAt } from './elements'
import type { Links } from './links'
import { follow, isUrl, referenceTo } from './paths'
import { type Properties, PropertyReader } from './properties'
import { type Size, Tilesets } from './tilesets'

interface Shape {
  readonly name: string
  readonly type: string
  readonly size: Size
  readonly rotation: number
  /** Each file numbers its tiles in its own way. */
  readonly tile: { readonly gid: number; readonly tilesets: Tilesets } | undefined
  readonly properties: Properties
}

export interface Detached {
  readonly tiled: { name: string; type: string; x: number; y: number; width: number; height: number; rotation: number }
  readonly properties: readonly AttributeEntry[]
}

export class ObjectReader {
  private readonly templates = new Map<Element, Shape | undefined>()
  private readonly tilesets: Tilesets

  constructor(
    map: Element,
    /** The map's path, from as high a folder as is known. */
    private readonly path: string,
    private readonly links: Links,
    private readonly problems: Problems,
  ) {
    this.tilesets = new Tilesets(map, links, problems)
  }

  async detach(object: Element): Promise<Detached> {
    const reference = textAt(object, 'template').trim()
    const file = reference ? await this.links.open(object, 'template', 'template') : undefined
    const base = file && this.template(file, follow(this.path, reference))
    const { name, type, size, rotation, tile, properties } = this.lay(object, base, this.tilesets, this.path)
    const natural = tile && size.includes(0) ? await tile.tilesets.sizeOf(tile.gid) : size
    const [x, y] = ['x', 'y'].map((key) => numberAt(object, key, 'float', this.problems) ?? 0)
    return {
      tiled: { name, type, x, y, width: size[0] || natural[0], height: size[1] || natural[1], rotation },
      properties: [...properties.values()].flat(),
    }
  }

  template(root: Element, path: string): Shape | undefined {
    if (!this.templates.has(root)) {
      const [object] = childrenOf(root, 'object')
      const shape = object
        ? this.lay(object, undefined, new Tilesets(root, this.links, this.problems), path)
        : this.problems.error(root.at, 'This template has no object.')
      this.templates.set(root, shape)
    }
    return this.templates.get(root)
  }

  private lay(object: Element, base: Shape | undefined, tilesets: Tilesets, path: string): Shape {
    const { problems } = this
    const [width = 0, height = 0, rotation] = ['width', 'height', 'rotation'].map((key) =>
      numberAt(object, key, 'float', problems),
    )
    const gid = numberAt(object, 'gid', 'int', problems)
    const rebase = (file: string) => (file === '' || isUrl(file) ? file : referenceTo(this.path, follow(path, file)))
    const own = new PropertyReader(rebase, problems).read(object)
    return {
      name: textAt(object, 'name') || (base?.name ?? ''),
      // Tiled 1.9 alone wrote `class`.
      type: textAt(object, 'class') || textAt(object, 'type') || (base?.type ?? ''),
      size: base && !(width > 0 && height > 0) ? base.size : [width, height],
      rotation: rotation ?? base?.rotation ?? 0,
      tile: gid ? { gid, tilesets } : base?.tile,
      properties: base ? new Map([...base.properties, ...own]) : own,
    }
  }
}
