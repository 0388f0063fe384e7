// What an object is, beyond a rectangle or a tile.
import type { AttributeEntry, ComponentEntry } from '../files/document'
import { type Problems, quote } from '../problems'
import { Refusal, readNumber } from '../values'
import { SHAPES, TEXT_STYLE } from './component'
import { type Element, placeAt, textAt } from './elements'
import { readColor } from './properties'

function pointsAt(shape: Element, problems: Problems): string {
  const pairs =
    textAt(shape, 'points')
      .replace(/\s*,\s*/g, ',')
      .match(/\S+/g) ?? []
  const points = pairs.map((pair) => pair.split(',').map(readNumber))
  const odd = points.findIndex((point) => point.length !== 2 || point.some((part) => part instanceof Refusal))
  if (odd < 0) return points.join(' ')
  const cause = `Point ${odd + 1} of this ${shape.name} must be two numbers, such as 4,2.5, but is ${quote(pairs[odd])}.`
  return problems.error(placeAt(shape, 'points'), cause) ?? ''
}

function styleOf(text: Element, problems: Problems): AttributeEntry[] {
  return Object.entries(TEXT_STYLE).map(([name, usual]) => {
    const at = placeAt(text, name.toLowerCase())
    const written = textAt(text, name.toLowerCase()).trim() || String(usual)
    const value = name === 'color' ? readColor(written) : written
    if (value instanceof Refusal) problems.error(at, `The color of this text ${value.cause}`)
    const type = typeof usual === 'boolean' ? 'bool' : typeof usual === 'number' ? 'float' : 'string'
    return { name, type, value: value instanceof Refusal ? undefined : value, at }
  })
}

/** `TiledShape` or `TiledText`, if the object's own entry gives one. */
export function outlineOf({ children }: Element, problems: Problems): ComponentEntry | undefined {
  const child = children.findLast(({ name }) => name === 'text' || SHAPES.some((shape) => shape === name))
  if (!child) return undefined
  const { name, at } = child
  const holding = (key: string, value: string): AttributeEntry => ({ name: key, type: 'string', value, at })
  const attributes =
    name === 'text'
      ? [holding('text', child.text ?? textAt(child, 'text')), ...styleOf(child, problems)]
      : [holding('kind', name), holding('points', pointsAt(child, problems))]
  return { name: name === 'text' ? 'TiledText' : 'TiledShape', isOpen: true, attributes, at }
}
