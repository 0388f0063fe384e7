// What one draw, pass or mistake must not do to the next.
import { expect, test } from 'vitest'
import { openStudio } from './studio.js'

const inPage = openStudio()
const [RED, GREEN, BLUE] = [0xff0000, 0x00ff00, 0x0000ff]

test('each draw has its own uniforms, even if it is blended, or leaves them out', async (context) => {
  const result = await inPage(context, ({ renderer, paint, square, at }) => {
    const chain = { levels: [square(1)] }
    const fragment = `uniform vec2 shade; uniform float blue;
      void paint(inout Surface surface) { surface.color.rgb = vec3(shade, blue); }`
    const shader = { fragment }
    return [false, true].map((isBlended) => {
      const put = (x, uniforms) =>
        renderer.draw(chain, at([x, 0, x - 5]), { count: 1 }, { isLit: false, isBlended, shader, uniforms })
      const picture = paint(() => {
        const reused = { shade: [1, 0] }
        put(-3, reused)
        reused.shade.reverse()
        put(-1, reused)
        put(1, { blue: 1 })
        put(3)
      })
      return [20, 40, 60, 80].map((x) => picture.at(x, 50))
    })
  })
  expect(result).toEqual(Array(2).fill([RED, GREEN, BLUE, 0]))
})

test('blended static instances may be disposed before the frame ends', async (context) => {
  const result = await inPage(context, ({ renderer, paint, square, at }) => {
    const statics = renderer.createStatic(at([0, 0, -5]), 1)
    return paint(() => {
      renderer.draw({ levels: [square(1)] }, statics, { count: 1 }, { isLit: false, isBlended: true })
      statics.dispose()
    }).count(0xffffff)
  })
  expect(result).toBe(400)
})

test("another renderer's static instances are refused", async (context) => {
  const attempt = inPage(context, ({ renderer, paint, square, at }) => {
    const statics = webgl2.createRenderer(document.createElement('canvas')).createStatic(at([0, 0, -5]), 1)
    paint(() => renderer.draw({ levels: [square(1)] }, statics, { count: 1 }))
  })
  await expect(attempt).rejects.toThrow('belong to another renderer')
})

test('a context that is lost while blended draws wait ends the frame quietly', async (context) => {
  const result = await inPage(context, ({ renderer, gl, viewOf, square, at }) => {
    const texture = { image: { width: 1, height: 1, data: new Uint8Array(4) } }
    renderer.begin(viewOf())
    renderer.draw({ levels: [square(1)] }, at([0, 0, -5]), { count: 1 }, { texture, isBlended: true })
    gl.getExtension('WEBGL_lose_context').loseContext()
    renderer.end()
    return renderer.stats.draws
  })
  expect(result).toBe(0)
})

test('an impostor with a bad texture leaves nothing behind on each try', async (context) => {
  const result = await inPage(context, ({ renderer, gl, viewOf, square, at }) => {
    const texture = { image: { width: 2, height: 2, data: new Uint8Array(4) } }
    const chain = { levels: [square(1)], impostor: { pixels: 32 } }
    renderer.begin(viewOf())
    renderer.draw(chain, at([0, 0, -5]), { count: 1 })
    let made = 0
    for (const name of ['createTexture', 'createBuffer']) {
      const create = gl[name].bind(gl)
      gl[name] = () => ++made && create()
    }
    try {
      renderer.draw(chain, at([0, 0, -5]), { count: 1, levels: [1] }, { texture })
    } catch ({ message }) {
      return [message, made]
    }
  })
  expect(result).toEqual([expect.stringContaining('needs 16 bytes'), 0])
})

test("a draw's colour replaces that of a part on the billboard, as it does on the mesh", async (context) => {
  const result = await inPage(context, ({ renderer, paint, square, at }) => {
    const parts = [{ first: 0, count: 6, material: { color: 0xff0000, isLit: false } }]
    const chain = { levels: [{ ...square(1), parts }], impostor: { pixels: 32 } }
    return [0x00ff00, undefined, 0x0000ff].map((color) =>
      [0, 1].map((level) =>
        paint(() => renderer.draw(chain, at([0, 0, -5]), { count: 1, levels: [level] }, { color })).at(50, 50),
      ),
    )
  })
  expect(result).toEqual([GREEN, RED, BLUE].map((color) => [color, color]))
})

test('a thing that is flattened to a scale of 0 is still lit', async (context) => {
  const result = await inPage(context, ({ renderer, paint, viewOf, cube, at }) => {
    const light = { sun: { x: 0, y: 0, z: 1 }, sunColor: 0x00ff00, skyLight: 0, groundLight: 0 }
    const flat = { ...at([0, 0, -5]), scale: { x: [1], y: [1], z: [0] } }
    return paint(() => renderer.draw({ levels: [cube()] }, flat, { count: 1 }), viewOf(), light).at(50, 50)
  })
  expect(result).toBe(GREEN)
})

test('a 16-bit index may be 65,535', async (context) => {
  const result = await inPage(context, ({ renderer, paint, square, at, unlit }) => {
    const positions = new Float32Array(65536 * 3)
    positions.set(square(1).positions, 65532 * 3)
    const mesh = { positions, normals: positions, indices: square(1).indices.map((index) => index + 65532) }
    return paint(() => renderer.draw({ levels: [mesh] }, at([0, 0, -5]), { count: 1 }, unlit)).count(0xffffff)
  })
  expect(result).toBe(400)
})

test('lines and masks are clipped with their view', async (context) => {
  const result = await inPage(context, ({ renderer, read, viewOf, sky }) => {
    const corners = [-9, 9].flatMap((y) => [y, -y].map((x) => ({ x: x / 3, y: y / 3, z: -5 }))).reverse()
    renderer.begin(viewOf(), sky, { clip: { point: { x: 0, y: 0, z: 0 }, normal: { x: 1, y: 0, z: 0 } } })
    renderer.drawLines([-6, 4.05, -5, 6, 4.05, -5], 0xff0000)
    renderer.mask(corners, 1)
    renderer.begin(viewOf(), { ...sky, zenith: 0x0000ff, horizon: 0x0000ff }, { stencil: 1 })
    renderer.end()
    return [0xff0000, 0x0000ff].map(read().count)
  })
  expect(result).toEqual([50, 30 * 60])
})

test('what a sky leaves undefined is daylight, and a sun with no direction is refused', async (context) => {
  const differences = await inPage(context, ({ renderer, paint, viewOf, cube, at }) => {
    const draw = () => renderer.draw({ levels: [cube()] }, at([0, 0, -5]), { count: 1 })
    return paint(draw, viewOf(), { visibility: undefined, skyLight: undefined }).differences(paint(draw))
  })
  expect(differences).toBe(0)
  const attempt = inPage(context, ({ renderer, viewOf }) => renderer.begin(viewOf(), { sun: { x: 0, y: 0, z: 0 } }))
  await expect(attempt).rejects.toThrow("The length of a sky's sun")
})
