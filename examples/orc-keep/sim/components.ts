// All that the files can say. A field that no file names is play state, or takes its default.
import { defineComponent, field } from '@farfield/soa'

export const Shape = defineComponent('Shape', {
  mesh: field.enum(['box', 'cylinder', 'cone', 'sphere']),
  size: field.vec3(field.f32(), [1, 1, 1]),
  color: field.u32(0xffffff),
  glows: field.bool(),
  if: field.enum(['always', 'Hinge.Barred']),
})
export const Spin = defineComponent('Spin', { speed: field.f32(90) })
export const Swing = defineComponent('Swing', {
  with: field.enum(['hinge', 'lever', 'weapon', 'legs']),
  turn: field.vec3(field.f32()),
})

/** A rectangle on the ground, grown by a radius. */
export const Solid = defineComponent('Solid', { size: field.vec2(field.f32()), radius: field.f32() })
export const Hinge = defineComponent('Hinge', {
  speed: field.f32(1),
  barred: field.bool(),
  reach: field.f32(4),
  open: field.f32(),
})
export const Lever = defineComponent('Lever', { gate: field.entity(), isPulled: field.bool() })

/** Wounds are apart from points, so that raising a template's points reaches the wounded too. */
export const Health = defineComponent('Health', { points: field.i32(100), wounds: field.i32() })
export const Legs = defineComponent('Legs', { speed: field.f32(3), stride: field.f32() })
export const Weapon = defineComponent('Weapon', {
  damage: field.i32(5),
  reach: field.f32(1.5),
  seconds: field.f32(1),
  rest: field.f32(),
})

export const Hero = defineComponent('Hero', { gold: field.i32() })
export const Hunter = defineComponent('Hunter', { sight: field.f32(8), waypoint: field.entity() })
export const Waypoint = defineComponent('Waypoint', { next: field.entity() })
export const Camp = defineComponent('Camp', { template: field.string(), count: field.u16() })
export const Loot = defineComponent('Loot', { gold: field.i32(), heals: field.i32() })

export const components = [
  Shape,
  Spin,
  Swing,
  Solid,
  Hinge,
  Lever,
  Health,
  Legs,
  Weapon,
  Hero,
  Hunter,
  Waypoint,
  Camp,
  Loot,
]
