import { createView, setRotation } from '@farfield/base'
import fc from 'fast-check'

/** Evenly spread, unlike `fc.double`, which spends most of its draws beside zero. */
export const between = (min, max) =>
  fc.noBias(fc.integer({ min: 0, max: 2 ** 31 - 1 })).map((step) => min + ((max - min) * step) / (2 ** 31 - 1))

export const views = (reach = 1000) =>
  fc
    .record({
      x: between(-reach, reach),
      y: between(-reach, reach),
      z: between(-reach, reach),
      projection: fc.constantFrom('perspective', 'orthographic'),
      fieldOfView: between(0.2, 2.5),
      extent: between(10, 500),
      near: between(0.1, 10),
      far: between(100, 2000),
      width: fc.integer({ min: 100, max: 2000 }),
      height: fc.integer({ min: 100, max: 2000 }),
      angles: fc.tuple(between(-4, 4), between(-2, 2), between(-4, 4)),
    })
    .map(({ angles, ...fields }) => {
      const view = createView(fields)
      setRotation(view, ...angles)
      return view
    })
