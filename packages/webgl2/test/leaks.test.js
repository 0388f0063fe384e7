// What one draw, pass or mistake must not do to the next.
import { describe, expect, test } from 'vitest'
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

test('a uniform of any type arrives, goes back to 0, and is refused if it does not suit', async (context) => {
  const result = await inPage(context, ({ renderer, paint, square, at }) => {
    const chain = { levels: [square(1)] }
    const fragment = `uniform int team; uniform uvec2 ranks; uniform bvec2 flags; uniform mat2x3 turn; uniform float list[3];
      void paint(inout Surface surface) {
        surface.color.rgb = vec3(team == -1 && ranks.y == 7u, flags.y && turn[1][2] == 6.0, list[2]);
      }`
    const material = { isLit: false, shader: { fragment } }
    const all = { team: -1, ranks: [0, 7], flags: [0, 1], turn: [1, 2, 3, 4, 5, 6], list: [0, 0, 1], unused: 1 }
    return [all, { ...all, list: [0] }, { 'list[2]': 1 }, {}, { team: 0.5 }, { ranks: 1 }].map((uniforms) => {
      try {
        return paint(() => renderer.draw(chain, at([0, 0, -5]), { count: 1 }, { ...material, uniforms })).at(50, 50)
      } catch ({ message }) {
        return message
      }
    })
  })
  expect(result).toEqual([
    0xffffff,
    RED | GREEN,
    BLUE,
    0,
    'The uniform "team" takes 1 whole number, but was given [0.5].',
    'The uniform "ranks" takes 2 whole numbers, but was given [1].',
  ])
})

test("a chain's textures go with the last chain that has them", async (context) => {
  const result = await inPage(context, ({ renderer, gl, paint, square, at }) => {
    const made = []
    const create = gl.createTexture.bind(gl)
    gl.createTexture = () => made[made.push(create()) - 1]
    const textureOf = () => ({ image: { width: 1, height: 1, data: new Uint8Array(4) } })
    const shared = textureOf()
    const chains = [0, 1].map(() => {
      const parts = [shared, textureOf()].map((texture, i) => ({ first: i * 3, count: 3, material: { texture } }))
      return { levels: [{ ...square(1), parts }] }
    })
    paint(() => chains.map((chain) => renderer.draw(chain, at([0, 0, -5]), { count: 1 })))
    return [chains[0], ...chains].map((chain) => renderer.free(chain) ?? made.map((each) => gl.isTexture(each)))
  })
  expect(result).toEqual([
    [true, false, true],
    [true, false, true],
    [false, false, false],
  ])
})

test('flat values come from the first corner, where a browser offers that', async (context) => {
  const result = await inPage(context, ({ gl, paint }) => {
    const modes = []
    const extension = { FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d, provokingVertexWEBGL: (mode) => modes.push(mode) }
    const ask = gl.getExtension.bind(gl)
    gl.getExtension = (name) => (name === 'WEBGL_provoking_vertex' ? extension : ask(name))
    paint(() => {})
    return modes
  })
  expect(result).toEqual([0x8e4d])
})

describe('on a device with only the guaranteed limits', () => {
  test('static instances with eight columns fill a whole texture, and no more', async (context) => {
    const result = await inPage(context, ({ renderer, paint, square }) => {
      const count = 2048 * 409
      const zeros = new Float32Array(count + 1)
      const [x, z, h] = [zeros.slice(), zeros.slice().fill(-5), zeros.slice()]
      const columns = { ...Object.fromEntries([...'abcdefg'].map((name) => [name, zeros])), h }
      const instances = { position: { x, y: zeros, z }, columns }
      const fragment = 'void paint(inout Surface surface) { surface.color.rgb = vec3(h, 1.0 - h, 0.0); }'
      const material = { isLit: false, shader: { fragment, columns: Object.keys(columns) } }
      const chain = { levels: [square(1)], impostor: { pixels: 999 } }
      const ids = [1000, count - 1]
      x[count - 1] = 3
      const statics = renderer.createStatic(instances, count)
      const look = () => paint(() => renderer.draw(chain, statics, { count: 2, ids }, material))
      const before = look()
      h[count - 1] = 1
      statics.update(count - 1)
      const colors = [before.at(50, 50), before.at(80, 50), look().at(80, 50)]
      colors.push(paint(() => renderer.draw(chain, instances, { count: 1, levels: [1] }, material)).at(50, 50))
      try {
        renderer.createStatic(instances, count + 1)
      } catch ({ message }) {
        return [colors, message]
      }
    })
    expect(result).toEqual([[GREEN, GREEN, RED, GREEN], expect.stringMatching(/on this device.* 837632/)])
  })

  test('a wide texture is scaled down, from pixels or from a file', async (context) => {
    const result = await inPage(context, async ({ renderer, paint, square, at }) => {
      const pen = new OffscreenCanvas(4096, 2).getContext('2d')
      for (const [i, color] of ['red', 'blue'].entries())
        Object.assign(pen, { fillStyle: color }).fillRect(i * 2048, 0, 2048, 2)
      const bytes = new Uint8Array(await (await pen.canvas.convertToBlob()).arrayBuffer())
      // An opaque material shows the colour of a clear pixel too.
      const data = Uint8Array.from(pen.getImageData(0, 0, 4096, 2).data, (byte, i) => (i % 4 === 3 ? 0 : byte))
      const chain = { levels: [square(4)] }
      const colors = []
      for (const image of [
        { bytes, mimeType: 'image/png' },
        { width: 4096, height: 2, data },
      ]) {
        const material = { isLit: false, texture: { image } }
        await renderer.load(chain, material)
        const picture = paint(() => renderer.draw(chain, at([0, 0, -5]), { count: 1 }, material))
        colors.push(picture.at(30, 50), picture.at(70, 50))
      }
      return colors
    })
    expect(result).toEqual([RED, BLUE, RED, BLUE])
  })

  test('a large shadow map, canvas and picked view fit, and too many vertices are refused', async (context) => {
    const result = await inPage(context, ({ renderer, gl, canvas, limits, viewOf, square, at }) => {
      const [chain, view] = [{ levels: [square(1)] }, viewOf()]
      document.body.append(Object.assign(canvas, { style: 'width: 4096px; height: 20px' }))
      renderer.fit(view)
      canvas.remove()
      renderer.castShadows(view, {}, { size: 4096 }, () => {})
      renderer.end()
      const wide = viewOf({ width: 4000, height: 100 })
      const draw = () => renderer.draw(chain, at([0, 0, -5], [150, 0, -5]), { count: 2 })
      const rows = [2000, 3000, 3500].map((x) => renderer.pick(wide, x, 50, draw)?.row ?? null)
      limits.set(gl.MAX_ELEMENT_INDEX, 2)
      renderer.free(chain)
      try {
        renderer.pick(wide, 0, 0, draw)
      } catch ({ message }) {
        return [view.width, view.height, rows, message]
      }
    })
    expect(result).toEqual([
      2048,
      10,
      [0, null, 1],
      expect.stringContaining('has 4 vertices, but this device can index 3'),
    ])
  })
})
