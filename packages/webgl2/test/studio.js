// One page for a whole file of tests. Each test's function runs in it, with a renderer of its own.
import { afterAll } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { openPage } from '../../../test/support/chromium.js'
import { lowerLimits } from './limits.js'

/** Runs in the page. The view is orthographic, 10 m by 10 m at 10 pixels to the metre, and the sky is black. */
function createKit() {
  const canvas = document.createElement('canvas')
  const renderer = webgl2.createRenderer(canvas, { antialias: false })
  const { gl } = renderer
  const viewOf = (more) => base.createView({ projection: 'orthographic', extent: 10, width: 100, height: 100, ...more })
  const sky = { zenith: 0, horizon: 0, sunColor: 0 }

  function read(gl = renderer.gl) {
    const { drawingBufferWidth: width, drawingBufferHeight: height } = gl
    const bytes = new Uint8Array(width * height * 4)
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes)
    const pixels = Array.from(
      { length: width * height },
      (_, i) => (bytes[i * 4] << 16) | (bytes[i * 4 + 1] << 8) | bytes[i * 4 + 2],
    )
    return {
      pixels,
      at: (x, y) => pixels[(height - 1 - y) * width + x],
      count: (color) => pixels.filter((pixel) => pixel === color).length,
      differences: (other, slack = 0) =>
        pixels.filter(
          (pixel, i) =>
            pixel !== other.pixels[i] &&
            [0, 8, 16].some((shift) => Math.abs(((pixel >> shift) & 255) - ((other.pixels[i] >> shift) & 255)) > slack),
        ).length,
    }
  }

  /** From −1 to 1 on each axis, with flat faces. */
  function cube() {
    const faces = [0, 1, 2].flatMap((axis) => [1, -1].map((side) => ({ axis, side })))
    const corners = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, -1],
      [1, 1],
      [-1, 1],
    ]
    const place = (axis, values) => [0, 1, 2].map((i) => values[(i - axis + 3) % 3])
    return {
      positions: Float32Array.from(
        faces.flatMap(({ axis, side }) => corners.flatMap(([u, v]) => place(axis, [side, u * side, v]))),
      ),
      normals: Float32Array.from(faces.flatMap(({ axis, side }) => corners.flatMap(() => place(axis, [side, 0, 0])))),
    }
  }

  /** A strip 4 m up from the origin, with an elbow halfway. `bend` turns that by a right angle in 1 s, and `slide` moves it all 2 m. */
  function arm() {
    const rig = rigs.bakeRig({
      nodes: [
        { name: 'shoulder' },
        { name: 'elbow', parent: 0, position: [0, 2, 0] },
        { name: 'hand', parent: 1, position: [0, 2, 0] },
      ],
      clips: [
        {
          name: 'bend',
          seconds: 1,
          pose: (t, local) => local.set([0, 0, Math.sin((t * Math.PI) / 4), Math.cos((t * Math.PI) / 4)], 13),
        },
        { name: 'slide', seconds: 1, rate: 1, pose: (t, local) => local.set([2 * t], 0) },
      ],
    })
    const rings = [0, 1, 2, 3, 4]
    const shares = [0, 0, 0.5, 1, 1]
    return {
      positions: Float32Array.from(rings.flatMap((y) => [-0.42, y, 0, 0.42, y, 0])),
      normals: Float32Array.from(rings.flatMap(() => [0.6, 0, 0.8, 0.6, 0, 0.8])),
      indices: Uint16Array.from(rings.slice(1).flatMap((y) => [-2, -1, 1, -2, 1, 0].map((i) => 2 * y + i))),
      skin: {
        rig,
        joints: Uint16Array.from(rings.flatMap(() => [0, 1, 0, 0, 2, 2, 1, 0])),
        weights: Float32Array.from(shares.flatMap((share) => [1 - share, share, 0, 0, 0, 0, share, 1 - share])),
      },
    }
  }

  /** The mesh with no skin, as the CPU poses it for one row. */
  function frozen({ skin, ...mesh }, animation, row, now) {
    const matrices = rigs.matricesAt(skin.rig, rigs.readPose(skin.rig, animation, row, now, rigs.createPose()))
    return { ...mesh, ...rigs.applySkin(rigs.boundVerticesOf(mesh, skin), skin, matrices) }
  }

  return {
    frozen,
    canvas,
    renderer,
    gl,
    viewOf,
    sky,
    read,
    cube,
    arm,
    unlit: { isLit: false },
    square: (half, color = [1, 1, 1]) => ({
      positions: Float32Array.of(-half, -half, 0, half, -half, 0, half, half, 0, -half, half, 0),
      normals: Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1),
      colors: Float32Array.from(Array(4).fill(color).flat()),
      uvs: Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0),
      indices: Uint16Array.of(0, 1, 2, 0, 2, 3),
    }),
    at: (...points) => ({
      position: Object.fromEntries(['x', 'y', 'z'].map((axis, i) => [axis, points.map((point) => point[i])])),
    }),
    paint(draw, view = viewOf(), light = {}) {
      renderer.begin(view, { ...sky, ...light })
      draw()
      renderer.end()
      return read()
    },
  }
}

/** `modules` has more files to put on the page, by name. */
export function openStudio(modules = {}) {
  let opening
  const closings = []
  afterAll(async () => {
    for (const close of closings.reverse()) await close()
  })

  async function open(context) {
    const { page } = await openPage({ skip: context.skip, onTestFinished: (close) => closings.push(close) })
    await addModule(page, 'webgl2', 'packages/webgl2/src/index.ts')
    await addModule(page, 'base', 'packages/base/src/index.ts')
    await addModule(page, 'rigs', 'packages/base/src/rig/index.ts')
    for (const [name, path] of Object.entries(modules)) await addModule(page, name, path)
    return page
  }

  /** Any GL error fails the test, and so does needing more than WebGL2 guarantees. */
  return async (context, scene, given) => {
    opening ??= open(context)
    return (await opening).evaluate(`(async () => {
      const kit = (${createKit})()
      const { limits, excesses } = (${lowerLimits})(kit.gl)
      try {
        const result = await (${scene})({ ...kit, limits }, ${JSON.stringify(given)})
        if (excesses.length > 0) throw new Error('Past the guaranteed limits: ' + excesses)
        const error = kit.gl.getError()
        if (error && error !== kit.gl.CONTEXT_LOST_WEBGL) throw new Error('GL error ' + error)
        return result
      } finally {
        kit.renderer.dispose()
        kit.gl.getExtension('WEBGL_lose_context')?.loseContext()
      }
    })()`)
  }
}
