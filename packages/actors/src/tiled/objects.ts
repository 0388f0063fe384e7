// An object over its template and its tile, by the rules of Tiled's own reader.
import type { AttributeEntry, ComponentEntry } from '../files/document'
import type { Problems } from '../problems'
import { childrenOf, type Element, numberAt, textAt, typeOf } from './elements'
import type { Layer } from './layers'
import type { Links } from './links'
import { outlineOf } from './outlines'
import type { Properties, PropertyReader } from './properties'
import { type Size, Tilesets } from './tilesets'

interface Shape {
  readonly name: string
  readonly type: string
  readonly size: Size
  readonly rotation: number
  /** Each file numbers its tiles in its own way. */
  readonly tile: { readonly gid: number; readonly tilesets: Tilesets } | undefined
  readonly outline: ComponentEntry | undefined
  readonly properties: Properties
}

export interface Detached {
  readonly tiled: { name: string; type: string; x: number; y: number; width: number; height: number; rotation: number }
  readonly outline: ComponentEntry | undefined
  readonly properties: readonly AttributeEntry[]
}

export class ObjectReader {
  private readonly templates = new Map<Element, Shape | undefined>()

  /** `tilesets` and `properties` are the map's own. */
  constructor(
    private readonly tilesets: Tilesets,
    private readonly properties: PropertyReader,
    private readonly links: Links,
    private readonly problems: Problems,
  ) {}

  async detach(object: Element, shift: Layer['offset']): Promise<Detached> {
    const reference = textAt(object, 'template').trim()
    const file = reference ? await this.links.open(object, 'template', 'template') : undefined
    const base = file && this.template(file, this.properties.forFile(reference))
    const own = this.lay(object, base, this.tilesets, this.properties)
    const { name, size, rotation, outline } = own
    const tile = await own.tile?.tilesets.tileOf(own.tile.gid, false)
    // A template's size is its own tile's, even for an object that shows another.
    const sizer = size.includes(0) ? (base?.tile ?? own.tile) : undefined
    const natural = await sizer?.tilesets.tileOf(sizer.gid, true)
    const [x, y] = (['x', 'y'] as const).map((key) => (numberAt(object, key, 'float', this.problems) ?? 0) + shift[key])
    const [width, height] = size.map((side, i) => side || (natural?.size[i] ?? 0))
    return {
      tiled: { name, type: own.type || (tile?.type ?? ''), x, y, width, height, rotation },
      outline,
      properties: [...new Map([...(tile?.properties ?? []), ...own.properties]).values()].flat(),
    }
  }

  template(root: Element, properties: PropertyReader): Shape | undefined {
    if (!this.templates.has(root)) {
      const [object] = childrenOf(root, 'object')
      const shape = object
        ? this.lay(object, undefined, new Tilesets(root, properties, this.links, this.problems), properties)
        : this.problems.error(root.at, 'This template has no object.')
      this.templates.set(root, shape)
    }
    return this.templates.get(root)
  }

  private lay(object: Element, base: Shape | undefined, tilesets: Tilesets, properties: PropertyReader): Shape {
    const { problems } = this
    const [width = 0, height = 0, rotation] = ['width', 'height', 'rotation'].map((key) =>
      numberAt(object, key, 'float', problems),
    )
    const gid = numberAt(object, 'gid', 'int', problems)
    const own = properties.read(object)
    return {
      name: textAt(object, 'name') || (base?.name ?? ''),
      type: typeOf(object) || (base?.type ?? ''),
      size: base && !(width > 0 && height > 0) ? base.size : [width, height],
      rotation: rotation ?? base?.rotation ?? 0,
      tile: gid ? { gid, tilesets } : base?.tile,
      outline: outlineOf(object, problems) ?? base?.outline,
      properties: base ? new Map([...base.properties, ...own]) : own,
    }
  }
}
