import { defineComponent, field } from '@farfield/soa'

/** An object as Tiled has it: in pixels with y downwards, and in degrees clockwise. */
export const Tiled = defineComponent('Tiled', {
  name: field.string(),
  type: field.string(),
  x: field.f64(),
  y: field.f64(),
  width: field.f64(),
  height: field.f64(),
  rotation: field.f64(),
})

export const SHAPES = ['ellipse', 'capsule', 'point', 'polygon', 'polyline'] as const

/** On an object that is not a rectangle, a tile or a text. `pointsOf` reads its points. */
export const TiledShape = defineComponent('TiledShape', { kind: field.enum(SHAPES), points: field.string() })

/** A polygon's or a polyline's points, in pixels from its object's `x` and `y`, and before its rotation. */
export const pointsOf = (points: string): { x: number; y: number }[] =>
  Array.from(points.matchAll(/(\S+),(\S+)/g), ([, x, y]) => ({ x: Number(x), y: Number(y) }))

/** What Tiled leaves unwritten. */
export const TEXT_STYLE = {
  fontFamily: 'sans-serif',
  pixelSize: 16,
  color: '#ff000000',
  wrap: false,
  bold: false,
  italic: false,
  underline: false,
  strikeout: false,
  kerning: true,
  halign: 'left',
  valign: 'top',
}

/** The words and the style of a text object. */
export const TiledText = defineComponent('TiledText', {
  text: field.string(),
  fontFamily: field.string(),
  pixelSize: field.f32(),
  color: field.string(),
  wrap: field.bool(),
  bold: field.bool(),
  italic: field.bool(),
  underline: field.bool(),
  strikeout: field.bool(),
  kerning: field.bool(),
  halign: field.enum(['left', 'center', 'right', 'justify']),
  valign: field.enum(['top', 'center', 'bottom']),
})
