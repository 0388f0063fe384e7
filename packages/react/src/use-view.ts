import { createView, type View } from '@farfield/base'
import { writeView } from '@farfield/three'
import { type RootState, useFrame, useStore } from '@react-three/fiber'
import { useMemo } from 'react'
import type { PerspectiveCamera } from 'three'

/** Fiber calls frames in rising order of these, and takes any above 0 to mean that the caller renders the scene. */
export const PRIORITIES = { view: -2, step: -1 }

/** Sizes are in CSS pixels, so that detail doesn't depend on the screen's density. A hidden canvas changes nothing. */
export function followCamera({ camera, size, gl: { xr } }: RootState, view: View): View {
  if (xr?.isPresenting) {
    xr.updateCamera(camera as PerspectiveCamera)
    const eyes = xr.getCamera()
    if (eyes.cameras.length > 0) return writeView(eyes, eyes.cameras[0].viewport.w, view)
  }
  return size.width > 0 && size.height > 0 ? writeView(camera, size.height, view) : view
}

/** A view that sees what the canvas's camera sees. It is written at the start of each frame, before the game steps. */
export function useView(): View {
  const store = useStore()
  const view = useMemo(() => followCamera(store.getState(), createView()), [store])
  useFrame((state) => followCamera(state, view), PRIORITIES.view)
  return view
}
