import { expect, test } from 'vitest'
import { openStudio } from './studio.js'

const inPage = openStudio()
const [RED, GREEN, BLUE, WHITE] = [0xff0000, 0x00ff00, 0x0000ff, 0xffffff]

test('each part has its own material and draw, and a draw overrides it', async (context) => {
  const result = await inPage(context, ({ renderer, paint, square, at }) => {
    const parts = [0xff0000, 0x0000ff].map((color, i) => ({
      first: i * 3,
      count: 3,
      material: { color, isLit: false },
    }))
    const chain = { levels: [{ ...square(2), parts }] }
    const own = paint(() => renderer.draw(chain, at([0, 0, -5]), { count: 1 }))
    const { draws } = renderer.stats
    const given = paint(() => renderer.draw(chain, at([0, 0, -5]), { count: 1 }, { color: 0x00ff00 }))
    return [own.at(65, 65), own.at(35, 35), draws, given.count(0x00ff00)]
  })
  expect(result).toEqual([RED, BLUE, 2, 1600])
})

test('a texture is the right way up, cuts out, has mipmaps, and may come as a file', async (context) => {
  const result = await inPage(context, async ({ renderer, paint, square, at }) => {
    const data = Uint8ClampedArray.of(255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 0)
    const chain = { levels: [square(4)] }
    const wrap = ['clamp', 'clamp']
    const corners = (texture) => {
      const picture = paint(() =>
        renderer.draw(chain, at([0, 0, -5]), { count: 1 }, { texture, cutoff: 0.5, isLit: false }),
      )
      return [picture.at(12, 12), picture.at(88, 12), picture.at(12, 88), picture.at(88, 88)]
    }
    const scratch = new OffscreenCanvas(2, 2)
    scratch.getContext('2d').putImageData(new ImageData(data, 2), 0, 0)
    const file = {
      wrap,
      image: { mimeType: 'image/png', bytes: new Uint8Array(await (await scratch.convertToBlob()).arrayBuffer()) },
    }
    await renderer.load(chain, { texture: file })

    const checks = Uint8Array.from({ length: 64 * 64 * 4 }, (_, i) =>
      i % 4 === 3 || ((i >> 2) + (i >> 8)) % 2 ? 255 : 0,
    )
    const texture = { image: { width: 64, height: 64, data: checks } }
    const far = paint(() =>
      renderer.draw(chain, { ...at([0, 0, -5]), scale: [0.07] }, { count: 1 }, { texture, isLit: false }),
    )
    const broken = { image: { mimeType: 'image/png', bytes: Uint8Array.of(1, 2, 3) } }
    const refusal = await renderer.load(chain, { texture: broken }).catch(({ message }) => message)
    return [corners({ wrap, image: { width: 2, height: 2, data } }), corners(file), far.at(50, 50) & 255, refusal]
  })
  const corners = [RED, GREEN, BLUE, 0]
  // Half of the light is 188 in sRGB.
  expect(result).toEqual([
    corners,
    corners,
    expect.closeTo(188, -0.7),
    "A texture of 3 bytes can't be decoded as image/png.",
  ])
})

test('blended things are drawn far to near, across draws and behind later opaque ones', async (context) => {
  const result = await inPage(context, ({ renderer, paint, square, at }) => {
    const chain = { levels: [square(2)] }
    const glass = { opacity: 0.5, isLit: false }
    const middle = renderer.createStatic({ ...at([0, 0, -5]), color: [0x00ff00] }, 1)
    const picture = paint(() => {
      renderer.draw(chain, { ...at([0, 0, -3], [0, 0, -7]), color: [0xff0000, 0x0000ff] }, { count: 2 }, glass)
      renderer.draw(chain, middle, { count: 1 }, glass)
      renderer.draw(chain, at([3, 0, -1]), { count: 1 }, { isLit: false })
    })
    return [...[16, 8, 0].map((shift) => (picture.at(40, 50) >> shift) & 255), picture.at(65, 50)]
  })
  expect(result).toEqual([...[128, 64, 32].map((value) => expect.closeTo(value, -0.5)), WHITE])
})

test('a mirrored instance shows its outside, lit as the plain one is', async (context) => {
  const result = await inPage(context, ({ renderer, paint, cube, at, viewOf }) => {
    const chain = { levels: [cube()] }
    const view = viewOf({ projection: 'perspective', x: 3, y: 2 })
    const light = { sunColor: 0xffffff, sun: { x: 1, y: 2, z: 3 } }
    const pictureOf = (instances) => paint(() => renderer.draw(chain, instances, { count: 1 }), view, light)
    const place = at([0, 0, -9])
    const plain = pictureOf(place)
    const scales = [[-1], { x: [-1], y: [1], z: [1] }, { x: [-1], y: [-1], z: [1] }]
    const mirrored = scales.flatMap((scale) => [{ ...place, scale }, renderer.createStatic({ ...place, scale }, 1)])
    return [
      plain.differences(paint(() => {}, view, light)) > 300,
      ...mirrored.map((each) => pictureOf(each).differences(plain)),
    ]
  })
  expect(result).toEqual([true, 0, 0, 0, 0, 0, 0])
})

test('the two levels of a fade cover each pixel once, in the right shares', async (context) => {
  const result = await inPage(context, ({ renderer, paint, square, at, unlit }) => {
    const chain = { levels: [square(2, [1, 0, 0]), square(2, [0, 1, 0])] }
    const fades = { fadeOf: (_, now) => now, previousOf: () => 1 }
    return [0.25, 0.75, 1].map((now) => {
      const picture = paint(() => renderer.draw(chain, at([0, 0, -5]), { count: 1, levels: [0], fades, now }, unlit))
      return [picture.count(0xff0000), picture.count(0x00ff00)]
    })
  })
  expect(result).toEqual([
    [400, 1200],
    [1200, 400],
    [1600, 0],
  ])
})

test('a thing that fades to nothing leaves just the pixels that one from nothing takes', async (context) => {
  const result = await inPage(context, ({ renderer, paint, square, at, unlit }) => {
    const chain = { levels: [square(2)] }
    const instances = { ...at([0, 0, -4], [0, 0, -5]), color: [0xff0000, 0x00ff00] }
    const fades = { fadeOf: (_, now) => now, previousOf: (row) => [base.TO_NOTHING, base.FROM_NOTHING][row] }
    return [
      [0.25, 2],
      [1, 2],
      [1, 1],
    ].map(([now, count]) =>
      [0xff0000, 0x00ff00].map(paint(() => renderer.draw(chain, instances, { count, fades, now }, unlit)).count),
    )
  })
  expect(result).toEqual([
    [1200, 400],
    [0, 1600],
    [0, 0],
  ])
})

test('an impostor has two triangles, and the outline and light of its mesh from any side', async (context) => {
  const results = await inPage(context, ({ renderer, paint, cube, at, viewOf }) => {
    const mesh = cube()
    mesh.positions = mesh.positions.map((value, i) => value * [2, 1, 0.6][i % 3] + [0.5, 1, 0][i % 3])
    const chain = { levels: [mesh], impostor: { pixels: 64 } }
    const light = { sunColor: 0xffffff, sun: { x: 1, y: 3, z: -2 }, skyLight: 0x606060, groundLight: 0x606060 }
    const turned = {
      ...at([0, 0, 0]),
      orientation: { x: [0], y: [Math.SQRT1_2], z: [0], w: [Math.SQRT1_2] },
      color: [0xff8040],
    }
    return [
      [0, 0],
      [0.785, -0.524],
      [-2.356, -1.047],
    ].map(([yaw, pitch]) => {
      const view = viewOf({ near: -9 })
      base.setRotation(view, yaw, pitch)
      const [real, fake] = [0, 1].map((level) =>
        paint(() => renderer.draw(chain, turned, { count: 1, levels: [level] }), view, light),
      )
      paint(() => renderer.draw(chain, turned, { count: 1, levels: [1] }), view, light)
      const { triangles } = renderer.stats
      const wrong = real.pixels.filter((pixel, i) => Math.abs((pixel >> 16) - (fake.pixels[i] >> 16)) > 24).length
      return [triangles, wrong / real.differences(paint(() => {}, view, light))]
    })
  })
  for (const [triangles, shareWrong] of results)
    expect([triangles, shareWrong < 0.15], String(shareWrong)).toEqual([2, true])
})

test('thin impostors cover as much as their meshes, however small they are', async (context) => {
  const [meshes, billboards] = await inPage(context, ({ renderer, paint, cube, viewOf }) => {
    const mesh = cube()
    mesh.positions = mesh.positions.map((value, i) => Math.sign(value) * [0.02, 0.3, 0.02][i % 3])
    const chain = { levels: [mesh], impostor: { pixels: 64 } }
    const spread = (step) => Float64Array.from({ length: 200 }, (_, i) => 8 * ((i * step) % 1) - 4)
    const position = { x: spread(0.7549), y: spread(0.5698), z: new Float64Array(200) }
    const view = viewOf({ near: -9, extent: 10 })
    const empty = paint(() => {}, view)
    const coverAt = (level) =>
      paint(
        () => renderer.draw(chain, { position }, { count: 200, levels: new Uint8Array(200).fill(level) }),
        view,
      ).differences(empty)
    return [0, 1].map(coverAt)
  })
  expect(meshes).toBeGreaterThan(100)
  expect(Math.abs(billboards / meshes - 1)).toBeLessThan(0.25)
})

test("a shadow falls where the sun's rays say, from the coarser level, and far from the origin too", async (context) => {
  const results = await inPage(context, ({ renderer, read, square, at, viewOf, sky }) =>
    [0, 1e7].map((x) => {
      const light = { ...sky, sun: { x: 1, y: 0, z: 1 }, sunColor: 0xffffff, skyLight: 0, groundLight: 0 }
      const view = viewOf({ x })
      const wall = [{ levels: [square(5)] }, at([x, 0, -8]), { count: 1 }]
      const card = [{ levels: [square(1), square(0.5)] }, at([x + 2, 0, -4]), { count: 1 }]
      renderer.castShadows(view, light, { reach: 12, size: 1024 }, () =>
        [wall, card].map((draw) => renderer.draw(...draw)),
      )
      renderer.begin(view, light)
      for (const draw of [wall, card]) renderer.draw(...draw)
      renderer.end()
      const dark = read().pixels.flatMap((pixel, i) => (pixel >> 16 < 150 ? [i] : []))
      return [dark.length, dark.reduce((sum, i) => sum + (i % 100) + 0.5, 0) / dark.length]
    }),
  )
  expect(results).toEqual(Array(2).fill([expect.closeTo(100, -1.4), expect.closeTo(30, -0.3)]))
})

test("a user's shader reads its own columns and uniforms, static or not, and its errors show numbered source", async (context) => {
  const [moving, still, missing, broken] = await inPage(context, ({ renderer, paint, square, at }) => {
    const chain = { levels: [square(1)] }
    const shader = {
      columns: ['lift', 'heat'],
      vertex: 'void deform(inout Vertex vertex) { vertex.position.y += lift; }',
      fragment:
        'uniform vec3 hot; void paint(inout Surface surface) { surface.color.rgb = mix(vec3(0, 0, 1), hot, heat); }',
    }
    const columns = { a: [0, 0], heat: [0, 1], b: [0, 0], c: [0, 0], lift: [3, -3] }
    const instances = { ...at([-2, 0, -5], [2, 0, -5]), columns }
    function tryOut(given, own = shader) {
      try {
        const picture = paint(() =>
          renderer.draw(chain, given, { count: 2 }, { shader: own, uniforms: { hot: [1, 0, 0] }, isLit: false }),
        )
        return [picture.at(30, 20), picture.at(70, 80)]
      } catch (error) {
        return error.message
      }
    }
    const bad = { fragment: 'void paint(inout Surface surface) { nonsense; }' }
    return [
      tryOut(instances),
      tryOut(renderer.createStatic(instances, 2)),
      tryOut({ ...instances, columns: {} }),
      tryOut(instances, bad),
    ]
  })
  expect([moving, still, missing]).toEqual([
    [BLUE, RED],
    [BLUE, RED],
    expect.stringContaining('reads the column "lift"'),
  ])
  const [, line] = broken.match(/ERROR: 0:(\d+)/)
  expect(broken).toContain(`${line} void paint(inout Surface surface) { nonsense; }`)
})

test('a mirror shows the sky and the ground, and only a physical highlight pales instead of clipping', async (context) => {
  const result = await inPage(context, ({ renderer, paint, square, at, viewOf }) => {
    const chain = { levels: [square(2)] }
    function look(material, light, tilt = 0) {
      const orientation = { x: [Math.sin(tilt / 2)], y: [0], z: [0], w: [Math.cos(tilt / 2)] }
      const draw = () => renderer.draw(chain, { ...at([0, 0, -5]), orientation }, { count: 1 }, material)
      return paint(draw, viewOf(), light).at(50, 50)
    }
    const outdoors = { zenith: 0x0000ff, horizon: 0x0000ff, groundLight: 0x00ff00 }
    const lamp = (emissiveStrength, more) => ({ color: 0, emissive: 0xff2000, emissiveStrength, ...more })
    const dark = { skyLight: 0, groundLight: 0 }
    return {
      mirrored: [-0.7, 0.7].map((tilt) => look({ metallic: 1, roughness: 0 }, outdoors, tilt) & 0xe0e0e0),
      dim: [{}, { roughness: 1 }].map((more) => look(lamp(1, more), dark)),
      bright: [
        look(lamp(4), dark),
        look(lamp(4, { roughness: 1 }), dark),
        look(lamp(4, { roughness: 1 }), { ...dark, toneMapping: 'none' }),
      ].map((pixel) => pixel & 0xff00ff),
    }
  })
  // Four times too bright is half white, which is 188 in sRGB.
  expect(result).toEqual({
    mirrored: [0x0000e0, 0x00e000],
    dim: [0xff2000, 0xff2000],
    bright: [RED, expect.closeTo(RED + 188, -0.5), RED],
  })
  await expect(inPage(context, ({ paint }) => paint(() => {}, undefined, { toneMapping: 'agx' }))).rejects.toThrow(
    'one of none, gentle, neutral, aces, but is agx',
  )
})

test("a billboard keeps each part's tint, metal and glow, and a draw's glow does not stay on it", async (context) => {
  const result = await inPage(context, ({ renderer, paint, square, at }) => {
    const materials = [
      { isTinted: false, metallic: 1, roughness: 0.5, color: 0xffc040 },
      { roughness: 0.9, emissive: 0x000080, emissiveStrength: 2 },
    ]
    const parts = materials.map((material, i) => ({ first: 3 * i, count: 3, material }))
    const chain = { levels: [{ ...square(2), parts }], impostor: { pixels: 32 } }
    const instances = { ...at([0, 0, -5]), color: [0x40ff40] }
    return [{ emissive: 0x800000 }, {}, { isTinted: true }].map((material) =>
      [0, 1].map((level) => {
        const picture = paint(
          () => renderer.draw(chain, instances, { count: 1, levels: [level] }, material),
          undefined,
          { sunColor: 0xffffff },
        )
        return [picture.at(62, 62), picture.at(38, 38)].flatMap((pixel) => [
          pixel >> 16,
          (pixel >> 8) & 255,
          pixel & 255,
        ])
      }),
    )
  })
  for (const [mesh, billboard] of result) expect(billboard).toEqual(mesh.map((value) => expect.closeTo(value, -0.9)))
  const [, [untinted], [tinted]] = result
  expect([untinted[0] > 2 * tinted[0], untinted.slice(3)]).toEqual([true, tinted.slice(3)])
})

test('a normal map leans the same way on a mirrored instance, and a back face is lit as its front would be', async (context) => {
  const result = await inPage(context, ({ renderer, paint, square, at }) => {
    const chain = { levels: [square(2)] }
    // It leans toward the top of the image.
    const normalTexture = { image: { width: 1, height: 1, data: Uint8Array.of(128, 255, 128, 255) } }
    const isLitFrom = (y, [scaleX, scaleY, scaleZ]) => {
      const instances = { ...at([0, 0, -5]), scale: { x: [scaleX], y: [scaleY], z: [scaleZ] } }
      const light = { sun: { x: 0, y, z: 0 }, sunColor: 0xffffff, skyLight: 0, groundLight: 0 }
      return (
        paint(
          () => renderer.draw(chain, instances, { count: 1 }, { normalTexture, isDoubleSided: true }),
          undefined,
          light,
        ).at(50, 50) > 0xf00000
      )
    }
    return [
      [1, 1, 1],
      [-1, 1, 1],
      [1, -1, 1],
      [-1, 1, -1],
    ].map((scale) => [1, -1].find((y) => isLitFrom(y, scale)))
  })
  expect(result).toEqual([1, 1, -1, -1])
})

test('load waits for every map, and freeing the chain frees them all', async (context) => {
  const result = await inPage(context, async ({ renderer, gl, paint, square, at }) => {
    const pen = new OffscreenCanvas(2, 2).getContext('2d')
    Object.assign(pen, { fillStyle: '#8080ff' }).fillRect(0, 0, 2, 2)
    const bytes = new Uint8Array(await (await pen.canvas.convertToBlob()).arrayBuffer())
    const slots = ['texture', 'metallicRoughnessTexture', 'normalTexture', 'occlusionTexture', 'emissiveTexture']
    const maps = slots.map((slot) => [slot, { image: { bytes, mimeType: 'image/png' } }])
    const material = { ...Object.fromEntries(maps), emissive: 0xffffff }
    // One texture is read both as colours and as numbers.
    material.occlusionTexture = material.texture
    const chain = { levels: [{ ...square(2), parts: [{ first: 0, count: 6, material }] }] }
    const made = []
    const create = gl.createTexture.bind(gl)
    gl.createTexture = () => made[made.push(create()) - 1]
    const look = () =>
      paint(() => renderer.draw(chain, at([0, 0, -5]), { count: 1 }), undefined, { skyLight: 0, groundLight: 0 }).at(
        50,
        50,
      )
    const early = look()
    await renderer.load(chain)
    const loaded = [look(), made.length]
    renderer.free(chain)
    return [early, ...loaded, made.some((texture) => gl.isTexture(texture))]
  })
  expect(result).toEqual([0, 0x8080ff, 5, false])
})
