import { expect, test } from 'vitest'
import { openStudio } from './studio.js'

const inPage = openStudio()

test('moving and static instances are posed as the CPU poses them, between frames and in cross-fades', async (context) => {
  const results = await inPage(context, ({ renderer, paint, arm, frozen, at }) => {
    const mesh = arm()
    const chain = { levels: [mesh] }
    const places = [-2.5, 0, 2.5].map((x, i) => [x, 0.3 - 2.4 * i, -5])
    const animation = rigs.createAnimation(3)
    rigs.play(mesh.skin.rig, animation, 0, 0, 0, { phase: 0.21, fade: 0 })
    rigs.play(mesh.skin.rig, animation, 1, 0, 0, { speed: 2, isOnce: true, fade: 0 })
    rigs.play(mesh.skin.rig, animation, 1, 1, 0.3, { fade: 0.5 })
    const instances = { ...at(...places), animation }
    const statics = renderer.createStatic(instances, 3)
    const look = (draw) => paint(draw, undefined, { sunColor: 0xffffff })
    const rest = look(() => renderer.draw(chain, at(...places), { count: 3 }))
    return [0.31, 0.55, 7.43].map((now) => {
      const expected = look(() =>
        places.map((place, row) =>
          renderer.draw({ levels: [frozen(mesh, animation, row, now)] }, at(place), { count: 1 }),
        ),
      )
      const drawn = [instances, statics].map((given) => look(() => renderer.draw(chain, given, { count: 3, now })))
      return [expected.differences(rest) > 200, ...drawn.map((picture) => picture.differences(expected, 2))]
    })
  })
  expect(results).toEqual(Array(3).fill([true, 0, 0]))
})

test('a pose reaches shadows, picking, both levels of a fade, blended draws and a shader of your own', async (context) => {
  const result = await inPage(context, ({ renderer, read, arm, square, frozen, at, viewOf, sky }) => {
    const mesh = arm()
    const animation = { clip: [0] }
    const instances = { ...at([1, -2, -4]), animation, columns: { lift: [0.5] } }
    const list = { count: 1, now: 0.95, fades: { fadeOf: () => 0.5, previousOf: () => 1 } }
    const shader = { columns: ['lift'], vertex: 'void deform(inout Vertex vertex) { vertex.position.y += lift; }' }
    const light = { ...sky, sun: { x: 1, y: 1, z: 2 }, sunColor: 0xffffff }
    const wall = { levels: [square(5, [0, 1, 0])] }
    const [posed, expected] = [mesh, frozen(mesh, animation, 0, 0.95)].map((level) => {
      const chain = { levels: [level, { ...level, colors: new Float32Array(30).fill(0.3) }] }
      const scene = () => renderer.draw(chain, instances, list, { shader })
      renderer.castShadows(viewOf(), light, { reach: 12, size: 256 }, scene)
      renderer.begin(viewOf(), light)
      scene()
      renderer.draw(chain, { ...instances, ...at([4, -5, -3]) }, list, { shader, opacity: 0.5 })
      renderer.draw(wall, at([0, 0, -7]), { count: 1 })
      renderer.end()
      return { picture: read(), rows: [renderer.pick(viewOf(), 45, 44, scene), renderer.pick(viewOf(), 60, 28, scene)] }
    })
    return [posed.picture.differences(expected.picture, 2), posed.rows.map((hit) => hit?.row ?? null)]
  })
  expect(result).toEqual([0, [0, null]])
})

test('a skeleton has the same pose, tells where a hand is, and can be bent', async (context) => {
  const result = await inPage(context, ({ renderer, paint, arm, at }) => {
    const mesh = arm()
    const chain = { levels: [mesh, mesh] }
    const instances = { ...at([-2, -2, -5], [3, -2, -5]), animation: { clip: [0, 0] } }
    const fades = { fadeOf: () => 0.5, previousOf: () => 1 }
    const look = (list, more) =>
      paint(() => renderer.draw(chain, instances, { count: 2, now: 0.5, ...list }, { isLit: false, ...more }))
    const hands = []
    const onSkeleton = ({ placed }, row) => hands.push([row, placed[27], placed[31]])
    const straighten = ({ local }) => local.set([0, 0, 0, 1], 13)
    const bent = look({ hasSkeleton: [0, 1] }, { onSkeleton: straighten, isBlended: true })
    const same = look({ hasSkeleton: [0, 1], fades }, { onSkeleton }).differences(look())
    instances.animation.clip[1] = -1
    return { same, hands, bent: bent.differences(look()) }
  })
  expect(result).toEqual({
    same: 0,
    hands: [[1, expect.closeTo(-Math.SQRT2, 4), expect.closeTo(2 + Math.SQRT2, 4)]],
    bent: 0,
  })
})

test('blended skeletons keep their poses while more are drawn than the texture had room for', async (context) => {
  const differences = await inPage(context, ({ renderer, paint, arm, at }) => {
    const chain = { levels: [arm()] }
    const places = Array.from({ length: 400 }, (_, i) => [(i % 20) / 2 - 4.7, Math.floor(i / 20) / 2 - 5, -5])
    const animation = { clip: places.map(() => 1), phase: places.map((_, i) => (i % 7) / 8) }
    const instances = { ...at(...places), scale: places.map(() => 0.11), animation }
    const [instanced, skeletons] = [undefined, places.map(() => 1)].map((hasSkeleton) =>
      paint(() => {
        for (const first of [0, 100, 200, 300]) {
          const ids = Array.from({ length: 100 }, (_, i) => first + i)
          renderer.draw(chain, instances, { ids, count: 100, now: 0, hasSkeleton }, { isBlended: first === 100 })
        }
      }),
    )
    return [skeletons.differences(instanced), skeletons.count(0) < 9000]
  })
  expect(differences).toEqual([0, true])
})

test('chains share one bone texture, which comes back after a lost context and goes with the last of them', async (context) => {
  const result = await inPage(context, async ({ renderer, gl, canvas, paint, arm, at }) => {
    const mesh = arm()
    const chains = [{ levels: [mesh, { ...mesh }] }, { levels: [mesh] }]
    const instances = { ...at([-2, -2, -5], [3, -2, -5]), animation: { clip: [0, 0] } }
    const list = { count: 2, now: 0.5, levels: [0, 1], hasSkeleton: [1, 0] }
    const look = () => paint(() => chains.map((chain) => renderer.draw(chain, instances, list)))
    const before = look()
    const control = gl.getExtension('WEBGL_lose_context')
    const next = (type) => new Promise((done) => canvas.addEventListener(type, () => setTimeout(done), { once: true }))
    await Promise.all([next('webglcontextlost'), control.loseContext()])
    await Promise.all([next('webglcontextrestored'), control.restoreContext()])
    const made = []
    const create = gl.createTexture.bind(gl)
    gl.createTexture = () => made[made.push(create()) - 1]
    const countAlive = () => made.filter((texture) => gl.isTexture(texture)).length
    return [look().differences(before), countAlive(), ...chains.map((chain) => renderer.free(chain) ?? countAlive())]
  })
  // The other texture holds the skeletons.
  expect(result).toEqual([0, 2, 2, 1])
})

test('a bad skin, animation or hook is named, and the next draw is right', async (context) => {
  const result = await inPage(context, ({ renderer, paint, arm, at }) => {
    const mesh = arm()
    const { skin } = mesh
    const instances = { ...at([0, 0, -5]), animation: { clip: [0] } }
    function attempt({ levels = [mesh], list, more, material }) {
      try {
        return paint(() =>
          renderer.draw({ levels }, { ...instances, ...more }, { count: 1, now: 0, ...list }, material),
        ).count(0)
      } catch ({ message }) {
        return message
      }
    }
    return [
      { levels: [{ ...mesh, skin: { ...skin, joints: skin.joints.map(() => 3) } }] },
      { levels: [{ ...mesh, skin: { ...skin, weights: skin.weights.slice(4) } }] },
      { levels: [{ ...mesh, skin: { ...skin, rig: { ...skin.rig, matrices: skin.rig.matrices.slice(12) } } }] },
      { levels: [mesh, arm()] },
      { list: { now: undefined } },
      { more: { animation: { clip: [0], lastPhase: [] } } },
      { list: { hasSkeleton: [1] }, material: { onSkeleton: () => renderer.drawLines([], 0) } },
      {},
    ].map(attempt)
  })
  expect(result).toEqual([
    expect.stringContaining('has the joint 3, but its rig has only 3 bones'),
    expect.stringContaining('has 40 joints and 36 weights'),
    expect.stringContaining('too few matrices for 34 frames of 3 bones'),
    expect.stringContaining('must share a rig, but have 2'),
    expect.stringContaining('needs the time, as now'),
    expect.stringContaining('a column has only 0 values'),
    expect.stringContaining("onSkeleton can't draw"),
    10000 - 8 * 40,
  ])
})

test("a billboard shows its instance's pose in each clip, and dissolves between two in a cross-fade", async (context) => {
  const result = await inPage(context, ({ renderer, paint, arm, at, unlit }) => {
    const chain = { levels: [arm()], impostor: { pixels: 48 } }
    const place = at([-1, -2, -5])
    const statics = renderer.createStatic({ ...place, animation: { clip: [1] } }, 1)
    const look = (instances, now, level, more) => ({
      ...paint(() => renderer.draw(chain, instances, { count: 1, now, levels: [level], ...more }, unlit)),
      ...renderer.stats,
    })
    const [bending, resting] = [0, -1].map((clip) => ({ ...place, animation: { clip: [clip] } }))
    const cases = [
      [bending, 0.13],
      [bending, 0.52],
      [bending, 2.98],
      [statics, 0.4],
      [resting, 0.5],
    ]
    const crossing = { ...place, animation: { clip: [1], phase: [0.9], speed: [0], lastClip: [-1], fade: [1] } }
    return {
      poses: cases.map(([instances, now]) => {
        // The first frame with a billboard also draws its pictures.
        const [mesh, , billboard] = [0, 1, 1].map((level) => look(instances, now, level))
        return [billboard.triangles, billboard.differences(mesh) / mesh.count(0xffffff)]
      }),
      // The strip leaves the left of the picture for the right.
      crossed: look(crossing, 0.25, 1).pixels.reduce(
        (sums, pixel, i) => sums.with(+(i % 100 > 48), sums[+(i % 100 > 48)] + (pixel & 1)),
        [0, 0],
      ),
      skeleton: look(bending, 0.5, 1, { hasSkeleton: [1] }).triangles,
    }
  })
  for (const [triangles, shareWrong] of result.poses)
    expect([triangles, shareWrong < 0.15], String(shareWrong)).toEqual([2, true])
  expect(result.crossed[0] / (result.crossed[0] + result.crossed[1])).toBeCloseTo(0.75, 1)
  expect(result.skeleton).toBe(8)
})

test('a frame pictures one clip, and the mesh stands in for the others', async (context) => {
  const result = await inPage(context, ({ renderer, gl, paint, arm, at }) => {
    const chain = { levels: [arm()], impostor: { pixels: 16 } }
    const instances = { ...at([-3, -2, -5], [2, -2, -5]), animation: { clip: [0, 1] } }
    const made = []
    const create = gl.createTexture.bind(gl)
    gl.createTexture = () => made[made.push(create()) - 1]
    const frames = [0, 1, 2].map(() => {
      let triangles
      paint(() => {
        // The first draw also draws pictures.
        for (let i = 0; i < 2; i++) {
          triangles = renderer.stats.triangles
          renderer.draw(chain, instances, { count: 2, now: 0.5, levels: [1, 1] })
        }
      })
      return [renderer.stats.triangles - triangles, made.filter((texture) => gl.isTexture(texture)).length]
    })
    renderer.free(chain)
    return [...frames, made.filter((texture) => gl.isTexture(texture)).length]
  })
  // Each clip has two pictures. The other textures hold the rig and the skeletons.
  expect(result).toEqual([[10, 4], [4, 6], [4, 6], 1])
})
