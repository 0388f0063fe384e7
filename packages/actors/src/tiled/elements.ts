// Tiled's JSON is brought to the shape of its XML, so that what a file means is read in one place.
import { type JsonNode, JsonReader, propertiesOf, readJson } from '../files/json'
import type { Source } from '../files/source'
import { readXml } from '../files/xml'
import { type FileSpan, Problems } from '../problems'
import { Refusal, readBool, readValue } from '../values'
import { SHAPES } from './component'

interface Key {
  readonly value: string
  readonly at: FileSpan
}

export interface Element {
  readonly name: string
  readonly attributes: ReadonlyMap<string, Key>
  readonly children: readonly Element[]
  readonly text?: string
  readonly at: FileSpan
}

export const childrenOf = ({ children }: Element, name: string): Element[] =>
  children.filter((one) => one.name === name)

export const textAt = ({ attributes }: Element, key: string): string => attributes.get(key)?.value ?? ''

export const placeAt = ({ attributes, at }: Element, key: string): FileSpan => attributes.get(key)?.at ?? at

/** Tiled 1.9 alone wrote `class` for objects and tiles. */
export const typeOf = (element: Element): string => textAt(element, 'class') || textAt(element, 'type')

const KINDS = {
  float: { type: 'float' },
  int: { type: 'int', min: 0, max: 0xffffffff },
  coordinate: { type: 'int', min: -0x80000000, max: 0x7fffffff },
  bool: { type: 'bool' },
} as const

/** Undefined if it is absent, blank or bad. A bool is 1 or 0. */
export function numberAt(
  element: Element,
  key: string,
  kind: keyof typeof KINDS,
  problems: Problems,
): number | undefined {
  const text = textAt(element, key).trim()
  const value = text ? readValue(text, KINDS[kind]) : undefined
  if (!(value instanceof Refusal)) return value === undefined ? value : Number(value)
  return problems.error(placeAt(element, key), `The ${key} of this ${element.name} ${value.cause}`)
}

/** The elements that JSON has as lists, and as single objects. Whatever else nests is of no use to a game. */
const LISTS = new Map(
  Object.entries({ layers: 'layer', objects: 'object', tilesets: 'tileset', tiles: 'tile', chunks: 'chunk' }),
)
const SINGLES = new Set(['object', 'tileset'])

class JsonElements extends JsonReader {
  read(node: JsonNode, name: string): Element {
    const attributes = new Map<string, Key>()
    const members = this.membersOf(node)
    const children = [...members].flatMap(([key, value]): Element | Element[] => {
      const item = LISTS.get(key)
      if (key === 'tileproperties' || (key === 'tiles' && value.type === 'object')) return []
      if (item) return this.itemsOf(value).map((one) => this.read(one, item))
      if (SINGLES.has(key) || (name === 'object' && key === 'text')) return this.read(value, key)
      if (name === 'object' && SHAPES.some((shape) => shape === key)) return this.shape(key, value)
      if (key === 'properties') return this.properties(value, members.get('propertytypes'))
      attributes.set(key, this.keyOf(value))
      return []
    })
    return { name, attributes, children: [...children, ...this.oldTiles(members)], at: this.at(node) }
  }

  /** A list of points, or else true or false. */
  private shape(name: string, node: JsonNode): Element[] {
    const { value, at } = this.keyOf(node)
    if (readBool(value.trim()) === false) return []
    const points = (name.startsWith('poly') ? this.itemsOf(node) : []).map((point) => {
      const element = this.read(point, 'point')
      return ['x', 'y'].map((key) => numberAt(element, key, 'float', this.problems) ?? 0)
    })
    return [{ name, attributes: new Map([['points', { value: points.join(' '), at }]]), children: [], at }]
  }

  /** Before Tiled 1.2, a tileset listed its tiles, their properties and those properties' types by the tiles' ids. */
  private oldTiles(members: ReadonlyMap<string, JsonNode>): Element[] {
    if (members.get('tiles')?.type !== 'object' && !members.has('tileproperties')) return []
    const [tiles, properties, types] = ['tiles', 'tileproperties', 'tilepropertytypes'].map((key) => {
      const node = members.get(key)
      return node?.type === 'object' ? this.membersOf(node) : new Map<string, JsonNode>()
    })
    return Array.from(new Map([...properties, ...tiles]), ([id, node]) => {
      const at = this.at(node)
      const [attributes, own] = [tiles.has(id) ? this.read(node, 'tile').attributes : [], properties.get(id)]
      const children = own ? [this.properties(own, types.get(id))] : []
      return { name: 'tile', attributes: new Map([...attributes, ['id', { value: id, at }]]), children, at }
    })
  }

  /** A null is the same as no key. */
  protected override membersOf(node: JsonNode): Map<string, JsonNode> {
    return new Map([...super.membersOf(node)].filter(([, { type }]) => type !== 'null'))
  }

  private keyOf(node: JsonNode): Key {
    return { value: this.textOf(node), at: this.at(node) }
  }

  /** A list of names, types and values. A class's members, and properties before Tiled 1.2, are an object instead. */
  private properties(node: JsonNode, types?: JsonNode): Element {
    const typeByName = new Map(
      types?.type === 'object' ? propertiesOf(types).map(({ key, value }) => [key, value]) : [],
    )
    const children =
      node.type === 'object'
        ? propertiesOf(node).map(({ key, keyNode, value }) =>
            this.property('property', keyNode, keyNode, typeByName.get(key), value),
          )
        : this.typedValues(node, 'property')
    return { name: 'properties', attributes: new Map(), children, at: this.at(node) }
  }

  private typedValues(list: JsonNode, kind: string): Element[] {
    return this.itemsOf(list).map((item) => {
      const members = this.membersOf(item)
      return this.property(kind, item, members.get('name'), members.get('type'), members.get('value'))
    })
  }

  private property(kind: string, whole: JsonNode, name?: JsonNode, type?: JsonNode, value?: JsonNode): Element {
    const at = this.at(whole)
    const implied = value && { number: 'float', boolean: 'bool', object: 'class', array: 'list' }[value.type as string]
    const attributes = new Map([['type', type ? this.keyOf(type) : { value: implied ?? 'string', at }]])
    if (name) attributes.set('name', this.keyOf(name))
    if (value?.type === 'object') return { name: kind, attributes, children: [this.properties(value)], at }
    if (value?.type === 'array') return { name: kind, attributes, children: this.typedValues(value, 'item'), at }
    if (value) attributes.set('value', this.keyOf(value))
    return { name: kind, attributes, children: [], at }
  }
}

export const formatOf = ({ text }: Source): 'xml' | 'json' => (text.trimStart().startsWith('<') ? 'xml' : 'json')

/** A file's top element. Undefined if it is malformed. */
export function readRoot(source: Source, problems: Problems): Element | undefined {
  if (!source.text.trim()) return problems.error(source.place(0), 'The file is empty.')
  if (formatOf(source) === 'xml') {
    const [root, second] = readXml(source, problems) ?? []
    return second ? problems.error(second.at, "One of Tiled's files has only one top element.") : root
  }
  const node = readJson(source, problems, /^data$/i)
  if (!node) return undefined
  const root = new JsonElements(source, problems).read(node, '')
  const has = (name: string): boolean => root.children.some((child) => child.name === name)
  const implied = has('layer') ? 'map' : has('object') ? 'template' : root.attributes.has('tilewidth') ? 'tileset' : ''
  return { ...root, name: textAt(root, 'type').trim().toLowerCase() || implied }
}

export const hasTiledExtension = (name: string): boolean => /\.(tmx|tmj|tx|tj)$/i.test(name)

/** Tiled also saves as .json and .xml. Text that has none of its marks isn't parsed to find out. */
export function probeRoot(source: Source, problems: Problems): Element | undefined {
  if (!/"layers"\s*:|"type"\s*:\s*"(template|tileset)"|<(map|tileset)\s|<template\s*>/i.test(source.text))
    return undefined
  const found = new Problems()
  const root = readRoot(source, found)
  const isTiled =
    root?.name === 'template' ? childrenOf(root, 'object').length > 0 : /^(map|tileset)$/.test(root?.name ?? '')
  if (!isTiled) return undefined
  for (const { at, cause } of found.list()) problems.error(at, cause)
  return root
}
