import { createView, touchesFrustum, writeFrustum } from '@farfield/base'
import { ArrayCamera, PerspectiveCamera, Vector4 } from 'three'
import { expect, test } from 'vitest'
import { followCamera } from '../src/use-view'

test("in a headset, the view is that of both eyes, and not of the page's camera", () => {
  const eyes = [-0.03, 0.03].map((x) =>
    Object.assign(new PerspectiveCamera(90), { viewport: new Vector4(0, 0, 900, 900), x }),
  )
  // A stand-in for three's WebXRManager, whose wearer has turned round.
  const xr = {
    isPresenting: true,
    getCamera: () => new ArrayCamera(eyes),
    updateCamera() {
      for (const eye of eyes) eye.translateX(eye.x).rotateY(Math.PI).updateMatrixWorld()
    },
  }
  const state = { camera: new PerspectiveCamera(), size: { width: 64, height: 48 }, gl: { xr } }
  const view = followCamera(state, createView())
  const planes = new Float64Array(24)
  writeFrustum(view, planes)
  expect([10, -10].map((z) => touchesFrustum(planes, 0, 0, z, 1))).toEqual([true, false])
  expect(view.height).toBeCloseTo(900)
})
