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
