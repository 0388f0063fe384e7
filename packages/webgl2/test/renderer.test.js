import { createView } from '@farfield/base'
import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { addModule } from '../../../test/support/bundle.js'
import { openPage } from '../../../test/support/chromium.js'
import { cameraOf } from '../../../test/support/three.js'

/** Runs in the page. Level 0 is a red square of 2 m and level 1 a green one of 1 m; the sky is black. */
function setUp() {
  const square = (half, color) => ({
    positions: Float32Array.of(-half, -half, 0, half, -half, 0, half, half, 0, -half, half, 0),
    normals: Float32Array.of(0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1),
    colors: Float32Array.from(Array(4).fill(color).flat()),
    indices: Uint16Array.of(0, 1, 2, 0, 2, 3),
  })
  window.chain = { levels: [square(1, [1, 0, 0]), square(0.5, [0, 1, 0])] }
  window.renderer = webgl2.createRenderer(document.createElement('canvas'), { antialias: false })
  window.paint = ({ view, instances, list, material = { isLit: false }, sky }) => {
    renderer.begin(view, { zenith: 0, horizon: 0, sunColor: 0, ...sky })
    renderer.draw(chain, instances, list, material)
    renderer.end()
    const { gl } = renderer
    const pixels = new Uint8Array(view.width * view.height * 4)
    gl.readPixels(0, 0, view.width, view.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
    const blobs = [0, 1].map((channel) => {
      const lit = [...Array(view.width * view.height).keys()].filter((at) => pixels[at * 4 + channel] > 20)
      const mean = (of) => lit.reduce((sum, at) => sum + of(at), 0) / lit.length
      return {
        area: lit.length,
        x: mean((at) => (at % view.width) + 0.5),
        y: mean((at) => Math.floor(at / view.width) + 0.5),
        value: mean((at) => pixels[at * 4 + channel]),
      }
    })
    return { red: blobs[0], green: blobs[1], stats: { ...renderer.stats } }
  }
}

async function open(context) {
  const { page } = await openPage(context)
  await addModule(page, 'webgl2', 'packages/webgl2/src/index.ts')
  await page.evaluate(setUp)
  return { page, paint: (scene) => page.evaluate((scene) => paint(scene), scene) }
}

const flat = (more) => createView({ projection: 'orthographic', extent: 10, width: 200, height: 100, ...more })
const one = { instances: { position: { x: [0], y: [0], z: [-5] } }, list: { count: 1 } }

test('each level is one draw, with its own mesh, of the listed rows only', async (context) => {
  const { paint } = await open(context)
  const instances = { position: { x: [-6, -2, 2, 6], y: [0, 0, 0, 2], z: [-5, -5, -5, -5] }, scale: [1, 1, 1, 2] }
  const { red, green, stats } = await paint({
    view: flat(),
    instances,
    list: { count: 3, ids: [3, 0, 2], levels: [1, 0, 0, 7] },
  })
  expect([red, green]).toMatchObject([
    { area: 400, x: 120, y: 50 },
    { area: 500, x: 136, y: 66 },
  ])
  expect(stats).toMatchObject({ draws: 2, instances: 3, triangles: 6 })
})

test('an instance lands where three.js projects it, and stays exact 10,000 km out', async (context) => {
  const { paint } = await open(context)
  const view = createView({ x: 1, y: 2, z: 30, qy: Math.sin(0.15), qw: Math.cos(0.15), width: 300, height: 200 })
  const expected = new Vector3(0, 0, -5).project(cameraOf(view))
  const { red } = await paint({ view, ...one })
  expect(Math.hypot(red.x - (expected.x + 1) * 150, red.y - (expected.y + 1) * 100)).toBeLessThan(0.7)

  const distant = { position: { x: [10_000_000.1], y: [0], z: [-5] } }
  expect((await paint({ view: flat({ x: 1e7 }), ...one, instances: distant })).red).toMatchObject({ area: 400, x: 101 })
})

test('orientation, colour, light and opacity shade as they should', async (context) => {
  const { paint } = await open(context)
  const redOf = async (more, instances) =>
    (await paint({ view: flat(), ...one, ...more, instances: { ...one.instances, ...instances } })).red
  const turned = (angle) => ({ orientation: { x: [0], y: [Math.sin(angle / 2)], z: [0], w: [Math.cos(angle / 2)] } })
  const sunlit = { material: {}, sky: { sun: { x: 0, y: 0, z: 1 }, sunColor: 0xffffff, skyLight: 0, groundLight: 0 } }
  expect((await redOf({}, { color: [0x80ffff] })).value).toBeCloseTo(128, -0.5)
  expect((await redOf({ material: { isLit: false, opacity: 0.25 } })).value).toBeCloseTo(64, -0.5)
  expect(await redOf(sunlit, turned(Math.PI / 3))).toMatchObject({
    area: 200,
    value: expect.closeTo(255 * (1.055 * 0.5 ** (1 / 2.4) - 0.055), -0.5),
  })
  expect((await redOf({}, turned(Math.PI))).area).toBe(0)
})

test('a bad mesh or list is named', async (context) => {
  const { page, paint } = await open(context)
  await page.evaluate(() => chain.levels[1].indices.fill(9))
  await expect(paint({ view: flat(), ...one })).rejects.toThrow(
    'Level 1 of a mesh chain has the index 9, but only 4 vertices',
  )
  await page.evaluate(() => chain.levels.pop())
  await expect(paint({ view: flat(), ...one, list: { count: 2 } })).rejects.toThrow(
    'row 1, but a column has only 1 values',
  )
})
