// The components in which Farfield's packages meet. Metres, seconds and radians; right-handed, with Y up.
import { defineComponent } from './component'
import { field } from './field'

const xyz = (initial = 0) => ({ x: field.f64(initial), y: field.f64(initial), z: field.f64(initial) })

/** Where a thing is, in metres. Y is up. */
export const Position = defineComponent('Position', xyz())

/** The position one step ago, or NaN before a thing's first step. */
export const PreviousPosition = defineComponent('PreviousPosition', xyz(Number.NaN))

/** How fast a thing moves, in metres a second. */
export const Velocity = defineComponent('Velocity', xyz())

/** Which way a thing is turned, as a unit quaternion. */
export const Orientation = defineComponent('Orientation', {
  x: field.f32(),
  y: field.f32(),
  z: field.f32(),
  w: field.f32(1),
})

/** How many times its usual size a thing is. Default 1. */
export const Scale = defineComponent('Scale', { value: field.f32(1) })

/** The radius in metres of a sphere that holds the thing, with its scale already applied. Default 1. */
export const Radius = defineComponent('Radius', { value: field.f32(1) })

/**
 * The level of detail of a thing's logic, where 0 is the finest. Draw levels are not here, because they belong to a
 * view.
 */
export const LogicLevel = defineComponent('LogicLevel', { value: field.u8() })

/** The simulated time that the thing's other columns describe. */
export const Clock = defineComponent('Clock', { time: field.f64() })

/** The simulated time at which a view last saw the thing, or −Infinity if none has. */
export const LastSeen = defineComponent('LastSeen', { time: field.f64(Number.NEGATIVE_INFINITY) })

/** Which of the game's meshes to draw, and its colour as 0xRRGGBB. */
export const Renderable = defineComponent('Renderable', { mesh: field.u16(), color: field.u32(0xffffff) })
