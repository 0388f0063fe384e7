// A map's layers, with what their groups hand down.
import type { Problems } from '../problems'
import { type Element, numberAt, textAt } from './elements'

export interface Layer {
  readonly element: Element
  /** In pixels of the screen. */
  readonly offset: { readonly x: number; readonly y: number }
  readonly opacity: number
  readonly isVisible: boolean
}

const LAYERS = new Set(['group', 'objectgroup', 'layer'])

function within(parent: Layer, problems: Problems): Layer[] {
  const below = parent.element.children.flatMap((element) => {
    if (!LAYERS.has(element.name)) return []
    const [x = 0, y = 0, opacity = 1] = ['offsetx', 'offsety', 'opacity'].map((key) =>
      numberAt(element, key, 'float', problems),
    )
    const layer = {
      element,
      offset: { x: parent.offset.x + x, y: parent.offset.y + y },
      opacity: parent.opacity * opacity,
      isVisible: numberAt(element, 'visible', 'bool', problems) !== 0 && parent.isVisible,
    }
    return within(layer, problems)
  })
  return [parent, ...below]
}

/** The map itself, and then each layer and group from the lowest to the topmost. */
export const layersOf = (map: Element, problems: Problems): Layer[] =>
  within({ element: map, offset: { x: 0, y: 0 }, opacity: 1, isVisible: true }, problems)

export const orientationOf = (map: Element): string => textAt(map, 'orientation').trim().toLowerCase() || 'orthogonal'

/** A layer's offset along the axes of its objects, which on isometric and oblique maps are not the screen's. */
export function shiftOf({ offset }: Layer, map: Element, problems: Problems): Layer['offset'] {
  const { x, y } = offset
  const [width, height, skewX = 0, skewY = 0] = ['tilewidth', 'tileheight', 'skewx', 'skewy'].map((key) =>
    numberAt(map, key, 'float', problems),
  )
  if (!width || !height) return offset
  if (orientationOf(map) === 'isometric') return { x: y + (x * height) / width, y: y - (x * height) / width }
  const [perRow, perColumn] = [skewX / height, skewY / width]
  const area = 1 - perRow * perColumn
  if (orientationOf(map) !== 'oblique' || area === 0) return offset
  return { x: (x - perRow * y) / area, y: (y - perColumn * x) / area }
}
