import { expect, test } from 'vitest'
import { openStudio } from './studio.js'

const inPage = openStudio()
const [RED, GREEN, BLUE] = [0xff0000, 0x00ff00, 0x0000ff]

test('static instances draw as moving ones do, upload once, and then only ids and changes', async (context) => {
  const result = await inPage(context, ({ renderer, paint, square, at, unlit }) => {
    const chain = { levels: [square(0.1)] }
    const instances = at(...Array.from({ length: 1600 }, (_, i) => [(i % 40) / 5 - 4, Math.floor(i / 40) / 5 - 4, -5]))
    instances.color = instances.position.x.map((_, i) => i * 9973)
    const statics = renderer.createStatic(instances, 1600)
    const frame = (given, count = 1600) => ({
      picture: paint(() => renderer.draw(chain, given, { count }, unlit)),
      ...renderer.stats,
    })
    const [, moving, first, second, none] = [
      frame(instances),
      frame(instances),
      frame(statics),
      frame(statics),
      frame(statics, 0),
    ]
    for (const row of [511, 512, 1599]) instances.position.x[row] = 4.6
    statics.update(511, 2)
    statics.update(1599)
    const changed = frame(statics)
    return {
      bytes: [moving, first, second, changed].map(({ uploadedBytes }) => uploadedBytes - none.uploadedBytes),
      differences: [first.picture.differences(moving.picture), changed.picture.differences(frame(instances).picture)],
      moved: changed.picture.differences(first.picture),
    }
  })
  expect(result).toEqual({ bytes: [1600 * 48, 1600 * 48 + 6400, 6400, 6400 + 3 * 48], differences: [0, 0], moved: 20 })
})

test('what moves 1,000 units with the camera is still drawn, and 10,000 km out is drawn 0.1 away with no jitter', async (context) => {
  const result = await inPage(context, ({ renderer, paint, square, at, viewOf, unlit }) => {
    const chain = { levels: [square(0.01)] }
    const instances = at([0.1, 0, -5])
    const statics = renderer.createStatic(instances, 1)
    // A pixel is 4 mm.
    const leftEdge = (given, x) =>
      paint(() => renderer.draw(chain, given, { count: 1 }, unlit), viewOf({ x, extent: 0.4 })).pixels.indexOf(
        0xffffff,
      ) % 100
    return [0, 1000, 1e7].map((x) => {
      instances.position.x[0] = x + 0.1
      statics.update(0)
      return [instances, statics].flatMap((given) => [0.001, 0.005, 0.009].map((shift) => leftEdge(given, x + shift)))
    })
  })
  expect(result).toEqual(Array(3).fill([72, 71, 70, 72, 71, 70]))
})

test('things are drawn between their ticks', async (context) => {
  const result = await inPage(context, ({ renderer, paint, square, at, unlit }) => {
    const chain = { levels: [square(0.5)] }
    const leftEdge = (more, list) =>
      paint(() => renderer.draw(chain, { ...at([2, 0, -5]), ...more }, { count: 1, ...list }, unlit)).pixels.indexOf(
        0xffffff,
      ) % 100
    const previous = at([-2, 0, -5]).position
    return [
      leftEdge({ previous }, { blend: 0.25 }),
      leftEdge({ previous }, { blend: [0.75] }),
      leftEdge({ previous: at([NaN, NaN, NaN]).position }, { blend: 0.25 }),
      leftEdge({ velocity: at([-4, 0, 0]).position, clock: [7] }, { now: 7.5 }),
    ]
  })
  expect(result).toEqual([35, 55, 65, 45])
})

test('two views share a frame, with a scissor and lines', async (context) => {
  const result = await inPage(context, ({ renderer, read, square, at, viewOf, sky, unlit }) => {
    const chain = { levels: [square(9)] }
    renderer.begin(viewOf(), sky)
    renderer.draw(chain, at([0, 0, -1]), { count: 1 }, { ...unlit, color: 0xff0000 })
    renderer.drawLines([-5, -2.05, -0.5, 5, -2.05, -0.5], 0x0000ff)
    renderer.begin(viewOf({ width: 40, height: 40 }), sky, {
      at: { x: 50, y: 10 },
      scissor: { x: 0, y: 0, width: 80, height: 30 },
    })
    renderer.draw(chain, at([0, 0, -9]), { count: 1 }, { ...unlit, color: 0x00ff00 })
    renderer.end()
    const picture = read()
    return [picture.count(0x00ff00), picture.at(50, 10), picture.at(49, 10), picture.at(20, 70), renderer.stats.draws]
  })
  expect(result).toEqual([600, GREEN, RED, BLUE, 3])
})

test('an overlay is in front of all before it, and leaves the rest of the picture', async (context) => {
  const result = await inPage(context, ({ renderer, read, square, at, viewOf, sky }) => {
    renderer.begin(viewOf(), sky)
    renderer.draw({ levels: [square(9)] }, at([0, 0, -1]), { count: 1 }, { isLit: false, color: 0xff0000 })
    renderer.begin(viewOf(), sky, { isOverlay: true })
    renderer.draw({ levels: [square(1)] }, at([0, 0, -9]), { count: 1 }, { isLit: false, color: 0x00ff00 })
    renderer.end()
    return [0xff0000, 0x00ff00].map(read().count)
  })
  expect(result).toEqual([9600, 400])
})

test('a portal shows another view only where its polygon does, nested, and clipped to its far side', async (context) => {
  const result = await inPage(context, ({ renderer, read, square, at, viewOf, sky }) => {
    const fill = (half, x, z, color) =>
      renderer.draw({ levels: [square(half)] }, at([x, 0, z]), { count: 1 }, { isLit: false, color })
    const opening = (half, x) =>
      [
        [-1, -1],
        [1, -1],
        [1, 1],
        [-1, 1],
      ].map(([u, v]) => ({ x: x + u * half, y: v * half, z: -5 }))
    renderer.begin(viewOf(), sky)
    fill(9, 0, -6, 0xff0000)
    fill(0.5, -1, -2, 0xffffff)
    renderer.mask(opening(2, 0), 1)
    renderer.begin(viewOf(), sky, { stencil: 1, clip: { point: { x: 0, y: 0, z: -5 }, normal: { x: 0, y: 0, z: -1 } } })
    fill(9, 0, -3, 0xffff00)
    fill(9, 0, -20, 0x00ff00)
    renderer.mask(opening(1, 2), 2)
    renderer.begin(viewOf(), sky, { stencil: 2 })
    fill(9, 0, -50, 0x0000ff)
    renderer.end()
    return [0xff0000, 0xffffff, 0x00ff00, 0x0000ff].map(read().count)
  })
  expect(result).toEqual([8400, 100, 1300, 200])
})

test('picking finds what is drawn at each pixel, and leaves the picture alone', async (context) => {
  const result = await inPage(context, ({ renderer, paint, read, cube, at, viewOf, unlit }) => {
    const chain = { levels: [cube()] }
    const view = viewOf({ projection: 'perspective', width: 120, height: 80 })
    const moving = { ...at([0, 0, -6], [2, 1, -9]), color: [0x100000, 0x200000] }
    const still = renderer.createStatic({ ...at([-9, 9, 9], [-1.5, -1, -5]), color: [0x300000, 0x400000] }, 2)
    const scene = () => [moving, still].map((instances) => renderer.draw(chain, instances, { count: 2 }, unlit))
    const picture = paint(scene, view)
    const pairs = Array.from({ length: 60 }, (_, i) => {
      const [x, y] = [(i * 37) % 120, 15 + ((i * 11) % 55)]
      const hit = renderer.pick(view, x, y, scene)
      return [picture.at(x, y) >> 20, hit ? 1 + hit.row + (hit.instances === still ? 2 : 0) : 0]
    })
    return { pairs, distance: renderer.pick(view, 62, 38, scene).distance, changed: read().differences(picture) }
  })
  expect(result.pairs.map(([, picked]) => picked)).toEqual(result.pairs.map(([drawn]) => drawn))
  expect([new Set(result.pairs.flat()), result.distance, result.changed]).toEqual([
    new Set([0, 1, 2, 4]),
    expect.closeTo(5, 1),
    0,
  ])
})

test('losing and restoring the context twice while paused gives identical pixels, and dispose frees all', async (context) => {
  const result = await inPage(context, async ({ renderer, gl, canvas, read, square, cube, at, viewOf, sky }) => {
    const alive = new Set()
    for (const kind of ['Buffer', 'Texture', 'Program', 'Shader', 'VertexArray', 'Framebuffer', 'Query']) {
      const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)]
      gl[`create${kind}`] = (...args) => [...alive.add(create(...args))].at(-1)
      gl[`delete${kind}`] = (object) => remove(alive.delete(object) ? object : null)
    }
    const texture = { image: { width: 2, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 128) } }
    const [box, wall] = [{ levels: [cube()], impostor: { pixels: 32 } }, { levels: [square(4)] }]
    const boxes = renderer.createStatic(at([-2, 0, -5], [2, 1, -5]), 2)
    const light = { ...sky, sunColor: 0xffffff }
    function scene() {
      renderer.draw(box, boxes, { count: 2, levels: [0, 1] })
      renderer.draw(wall, at([0, 0, -8]), { count: 1 }, { texture, isBlended: true })
    }
    function frame() {
      renderer.castShadows(viewOf(), light, { reach: 15, size: 256 }, scene)
      renderer.begin(viewOf(), light)
      scene()
      renderer.end()
    }
    renderer.isTimed = true
    frame()
    const before = read()
    const differences = []
    renderer.onRestore(() => {
      frame()
      differences.push(read().differences(before))
    })
    const control = gl.getExtension('WEBGL_lose_context')
    const next = (type) => new Promise((done) => canvas.addEventListener(type, () => setTimeout(done), { once: true }))
    for (let loss = 0; loss < 2; loss++) {
      await Promise.all([next('webglcontextlost'), control.loseContext()])
      frame()
      alive.clear()
      await Promise.all([next('webglcontextrestored'), control.restoreContext()])
    }
    for (let i = 0; i < 200 && renderer.stats.gpuMilliseconds === null; i++)
      await new Promise((done) => setTimeout(() => done(frame()), 10))
    renderer.pick(viewOf(), 1, 1, scene)
    const most = alive.size
    for (const resource of [wall, texture]) renderer.free(resource)
    const freed = most - alive.size
    renderer.dispose()
    return {
      differences,
      colours: new Set(before.pixels).size > 10,
      isTimed: renderer.stats.gpuMilliseconds !== null,
      freed,
      left: alive.size,
    }
  })
  expect(result).toEqual({ differences: [0, 0], colours: true, isTimed: true, freed: 7, left: 0 })
})

test('at 400 CSS pixels, a pixel ratio that goes from 2 to 1 halves the buffer and not the size on screen', async (context) => {
  const result = await inPage(context, ({ renderer, canvas, paint, viewOf }) => {
    const view = viewOf()
    document.body.append(Object.assign(canvas, { width: 400, height: 200 }))
    return [2, 2, 1].map((ratio) => {
      window.devicePixelRatio = ratio
      renderer.fit(view)
      paint(() => {}, view)
      return [view.width, canvas.width, canvas.height, canvas.clientWidth, canvas.clientHeight]
    })
  })
  expect(result).toEqual([
    [800, 800, 400, 400, 200],
    [800, 800, 400, 400, 200],
    [400, 400, 200, 400, 200],
  ])
})

test('a canvas with no WebGL2 gets a message that a player can act on', async (context) => {
  const attempt = inPage(context, () => webgl2.createRenderer({ getContext: () => null }))
  await expect(attempt).rejects.toThrow('This browser gave no WebGL2 context. Update it')
})
