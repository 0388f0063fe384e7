// three.js is the oracle: it reads the same files, and draws them with its own skinning and materials.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { saveChain } from '@farfield/assets'
import { readModel } from '@farfield/assets/gltf'
import { expect, test } from 'vitest'
import { openStudio } from './studio.js'

const inPage = openStudio({ oracle: 'packages/webgl2/test/oracle.js' })

async function filesOf(context, name) {
  const folder = process.env.FARFIELD_DATA
  context.skip(!folder, 'these tests need outside data. Set FARFIELD_DATA to its folder.')
  const bytes = readFileSync(join(folder, 'models', name))
  const baked = saveChain({ levels: [(await readModel(bytes)).mesh] })
  return { files: [[name, bytes.toString('base64')]], baked: Buffer.from(baked).toString('base64') }
}

test.for(['Fox.glb', 'KnightCharacter.glb'])("%s is posed as three.js's SkinnedMesh is", async (name, context) => {
  async function scene({ renderer, paint, read, at }, { files, baked }) {
    const chain = oracle.loadChain(oracle.bytesOf(baked))
    const { rig } = chain.levels[0].skin
    const [model] = await Promise.all([oracle.loadModel(files), renderer.load(chain)])
    const view = oracle.viewOf(chain.levels[0], 96)
    const [walk, run] = [/Walk(ing)?$/, /Run$/].map((end) => rig.clips.findIndex((clip) => end.test(clip.name)))
    function look(animation, now, hasSkeleton) {
      const draw = () => renderer.draw(chain, { ...at([0, 0, 0]), animation }, { count: 1, now, hasSkeleton })
      return paint(draw, view, { ...oracle.SKY, toneMapping: 'none' })
    }
    const cases = [
      { clip: walk, now: 0.123 },
      { clip: run, now: 0.31 },
      { clip: run, now: 5.77 },
      { clip: run, now: 0.2, lastClip: walk },
    ]
    return cases.map(({ clip, now, lastClip = clip }) => {
      const animation = { clip: [clip], lastClip: [lastClip], fade: [0.4] }
      const mixer = oracle.play(model, [rig.clips[clip].name, rig.clips[lastClip].name], now)
      const theirs = read(oracle.render(model.scene, view))
      mixer.stopAllAction()
      const ours = {
        instanced: look(animation, now),
        skeleton: look(animation, now, [1]),
        late: look(animation, now + 0.05),
      }
      return Object.fromEntries(Object.entries(ours).map(([way, picture]) => [way, oracle.compare(picture, theirs)]))
    })
  }
  const results = await inPage(context, scene, await filesOf(context, name))
  for (const [i, { instanced, skeleton, late }] of results.entries()) {
    // Halfway through a cross-fade, blended matrices shorten a limb that a skeleton would turn.
    expect(instanced.overlap).toBeGreaterThan(i < 3 ? 0.985 : 0.9)
    expect(skeleton.overlap).toBeGreaterThan(0.985)
    // The fox has no normals, so three.js takes them from its posed faces, and we pose those of its rest.
    expect(skeleton.gap).toBeLessThan(10)
    expect(late.overlap).toBeLessThan(0.96)
  }
})

test("each of a material's inputs, and each tone mapping, looks as it does in three.js", async (context) => {
  const results = await inPage(context, ({ renderer, paint, read, at }) => {
    const { THREE } = oracle
    const geometry = new THREE.SphereGeometry(1, 24, 16)
    const { position, normal, uv } = geometry.attributes
    // Twice round the equator makes the texels square, where the two agree on the lengths of tangents.
    const uvs = uv.array.map((value, i) => (i % 2 ? 1 - value : 2 * value))
    const uvs2 = uv.array.map((_, i) => uv.array[i ^ 1] * 3)
    geometry
      .setAttribute('uv', new THREE.BufferAttribute(uvs, 2))
      .setAttribute('uv1', new THREE.BufferAttribute(uvs2, 2))
    const chain = {
      levels: [{ positions: position.array, normals: normal.array, indices: geometry.index.array, uvs, uvs2 }],
    }
    const textureOf = (pixels, more) => ({
      image: { width: 2, height: 2, data: Uint8Array.from(pixels.flatMap((pixel) => [...pixel, 255])) },
      mipFilter: 'none',
      ...more,
    })
    function twinOf(
      { image, uvSet = 0, magFilter, transform: [a, b, c, d, e, f] = [1, 0, 0, 1, 0, 0] },
      colorSpace = '',
    ) {
      const twin = Object.assign(new THREE.DataTexture(image.data, 2, 2), {
        colorSpace,
        channel: uvSet,
        matrixAutoUpdate: false,
        needsUpdate: true,
      })
      twin.wrapS = twin.wrapT = THREE.RepeatWrapping
      twin.minFilter = THREE.LinearFilter
      twin.magFilter = magFilter ? THREE.NearestFilter : THREE.LinearFilter
      twin.matrix.set(a, c, e, b, d, f, 0, 0, 1)
      return twin
    }
    const full = {
      color: 0xffd0a0,
      texture: textureOf(
        [
          [255, 255, 255],
          [120, 200, 255],
          [255, 160, 120],
          [200, 255, 160],
        ],
        { transform: [2, 1, -1, 2, 0.2, 0.1], magFilter: 'nearest' },
      ),
      metallic: 0.9,
      roughness: 0.8,
      metallicRoughnessTexture: textureOf(
        [
          [0, 70, 255],
          [0, 255, 255],
          [0, 255, 0],
          [0, 90, 0],
        ],
        { magFilter: 'nearest' },
      ),
      normalTexture: textureOf(
        [
          [200, 128, 230],
          [128, 50, 230],
          [128, 200, 230],
          [60, 128, 230],
        ],
        { transform: [2, 0, 0, 2, 0, 0] },
      ),
      normalScale: 0.8,
      occlusionTexture: textureOf(
        [
          [0, 0, 0],
          [0, 0, 0],
          [255, 0, 0],
          [60, 0, 0],
        ],
        { uvSet: 1 },
      ),
      occlusionStrength: 0.9,
      emissive: 0x4080ff,
      emissiveStrength: 1.5,
      emissiveTexture: textureOf(
        [
          [0, 0, 0],
          [190, 190, 190],
          [0, 0, 0],
          [0, 0, 0],
        ],
        { uvSet: 1 },
      ),
    }
    const twin = new THREE.MeshStandardMaterial({
      color: full.color,
      map: twinOf(full.texture, 'srgb'),
      metalness: 0.9,
      roughness: 0.8,
      metalnessMap: twinOf(full.metallicRoughnessTexture),
      roughnessMap: twinOf(full.metallicRoughnessTexture),
      normalMap: twinOf(full.normalTexture),
      // As GLTFLoader has it, since glTF's v runs down the image.
      normalScale: new THREE.Vector2(0.8, -0.8),
      aoMap: twinOf(full.occlusionTexture),
      aoMapIntensity: 0.9,
      emissive: full.emissive,
      emissiveIntensity: 1.5,
      emissiveMap: twinOf(full.emissiveTexture, 'srgb'),
    })
    const view = oracle.viewOf(chain.levels[0], 96)
    const look = (material, tone = { toneMapping: 'none' }) =>
      paint(() => renderer.draw(chain, at([0, 0, 0]), { count: 1 }, material), view, { ...oracle.SKY, ...tone })
    const theirs = read(oracle.render(new THREE.Mesh(geometry, twin), view))
    const gapWith = (change) => oracle.compare(look({ ...full, ...change }), theirs).gap
    const changes = [
      { metallic: 0 },
      { roughness: 0.2 },
      { normalScale: -0.8 },
      { occlusionStrength: 0 },
      { emissiveStrength: 0.1 },
    ]
    const glaring = new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ color: full.color, map: twin.map }))
    const tones = [
      { toneMapping: 'neutral', exposure: 2 },
      { toneMapping: 'aces', exposure: 0.7 },
    ].map(
      (tone) =>
        oracle.compare(
          look({ color: full.color, texture: full.texture, isLit: false }, tone),
          read(oracle.render(glaring, view, tone)),
        ).gap,
    )
    return { gap: gapWith({}), wrong: changes.map(gapWith), tones }
  })
  expect(results.gap).toBeLessThan(4)
  expect(Math.min(...results.wrong)).toBeGreaterThan(12)
  expect(Math.max(...results.tones)).toBeLessThan(1)
})
