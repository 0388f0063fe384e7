// One side of crowd.cpu, as it runs in a browser.
import { WebGLRenderer } from 'three'
import { ours } from './crowd/ours'
import { createStage, fly, HEIGHT, STEP, WIDTH } from './crowd/scene'
import { theirs } from './crowd/theirs'

export async function open(name: 'ours' | 'theirs') {
  const renderer = new WebGLRenderer()
  const gl = renderer.getContext() as WebGL2RenderingContext
  const stage = await createStage()
  const prepare = { ours, theirs }[name](stage, renderer)
  // With one painter, V8 folds constants that it could not in a real game.
  const decoy = name === 'ours' ? ours(await createStage()) : undefined
  const pixels = new Uint8Array(4 * WIDTH * HEIGHT)
  let frames = 0
  renderer.setSize(WIDTH, HEIGHT, false)

  function timeFrame(): number {
    const now = STEP * frames++
    fly(stage.camera, now)
    const start = performance.now()
    prepare(now)
    renderer.render(stage.scene, stage.camera)
    const time = performance.now() - start
    // Waits for the software rasteriser, so that it never competes with a timed frame.
    gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
    return time
  }

  return {
    /** Runs the JavaScript hot, without the time that each frame takes to rasterise. */
    warmUp(count: number): void {
      gl.drawElementsInstanced = () => {}
      for (let i = 0; i < count; i++) {
        decoy?.(STEP * i)
        timeFrame()
      }
      Reflect.deleteProperty(gl, 'drawElementsInstanced')
      timeFrame()
    },
    timeFrame,
    answer: () => ({ triangles: renderer.info.render.triangles, pixels }),
  }
}
