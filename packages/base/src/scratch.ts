// Points and spheres that are written over and over. V8 gives all literals of `x`, `y` and `z` one shape, and since some
// hold columns, that shape boxes each number that is stored in it. A class has a shape of its own.

export class ScratchPoint {
  x = 0.5
  y = 0.5
  z = 0.5
}

export class ScratchSphere {
  x = 0.5
  y = 0.5
  z = 0.5
  radius = 0.5
}

/** A field that starts as this holds its number boxed, so V8 needn't box it again for each call that it is passed to. */
export const BOXED = undefined as unknown as number
