// Runs in the browser: one scene, as plain meshes and through each kind of painter.

import { createView } from '@farfield/base'
import { createPainter, writeView } from '@farfield/three'
import * as three from 'three'

const SIZE = 200
const COUNT = 60
const TEXELS = Uint8Array.of(255, 40, 40, 255, 40, 255, 40, 255, 40, 40, 255, 255, 255, 255, 255, 0)

async function createChains() {
  const pen = new OffscreenCanvas(2, 2).getContext('2d')
  const opaque = TEXELS.with(15, 255)
  pen.putImageData(new ImageData(new Uint8ClampedArray(opaque), 2, 2), 0, 0)
  const bytes = new Uint8Array(await (await pen.canvas.convertToBlob()).arrayBuffer())
  const box = new three.BoxGeometry()
  const looks = [
    { color: 0xffa040, isLit: false },
    { texture: { image: { width: 2, height: 2, data: TEXELS } }, cutoff: 0.5, isDoubleSided: true },
    { texture: { image: { mimeType: 'image/png', bytes } } },
  ]
  const mapOf = (data) =>
    Object.assign(new three.DataTexture(data, 2, 2), {
      ...{ colorSpace: three.SRGBColorSpace, wrapS: three.RepeatWrapping, wrapT: three.RepeatWrapping },
      ...{ magFilter: three.LinearFilter, minFilter: three.LinearMipmapLinearFilter },
      ...{ generateMipmaps: true, needsUpdate: true },
    })
  const materials = [
    new three.MeshBasicMaterial({ color: 0xffa040 }),
    new three.MeshLambertMaterial({ map: mapOf(TEXELS), alphaTest: 0.5, side: three.DoubleSide }),
    new three.MeshLambertMaterial({ map: mapOf(opaque) }),
  ]
  const { position, normal, uv } = box.attributes
  const parts = box.groups.map(({ start, count }, i) => ({ first: start, count, material: looks[i % 3] }))
  const mesh = { positions: position.array, normals: normal.array, uvs: uv.array, indices: box.index.array, parts }
  const shiny = new three.MeshPhongMaterial()
  const own = [new three.ConeGeometry(0.6), new three.OctahedronGeometry(0.7)].map((g) => new three.Mesh(g, shiny))
  const plain = [[new three.Mesh(box, [...materials, ...materials])], own]
  return { chains: [{ levels: [mesh] }, { levels: own }], plain }
}

export async function paint(distance) {
  const renderer = new three.WebGLRenderer()
  renderer.setSize(SIZE, SIZE)
  const camera = new three.PerspectiveCamera(50, 1, 1, 100)
  camera.position.set(distance, 0, 16)
  const { chains, plain } = await createChains()
  const objects = Array.from({ length: COUNT }, (_, i) => {
    const levels = plain[i % 2]
    const object = levels[Math.min(i % 3, levels.length - 1)].clone()
    object.position.set(distance + (i % 8) * 1.7 - 6, (i >> 3) * 1.7 - 6, 0)
    object.rotation.set(i, 2 * i, 0)
    object.scale.set(i % 5 ? 1 : -1.2, i % 7 ? 0.8 : -1, 1)
    return object
  })
  const columns = (name, keys) => Object.fromEntries([...keys].map((key) => [key, objects.map((o) => o[name][key])]))
  const color = objects.map((_, i) => [0xffffff, 0x80c0ff, 0xffe060][(i >> 1) % 3])
  const instances = { position: columns('position', 'xyz'), orientation: columns('quaternion', 'xyzw'), color }
  instances.scale = columns('scale', 'xyz')
  const levels = objects.map((_, i) => i % 3)
  for (const [i, object] of objects.entries()) {
    const tint = (m) => Object.assign(m.clone(), { color: m.color.clone().multiply(new three.Color(color[i])) })
    object.material = Array.isArray(object.material) ? object.material.map(tint) : tint(object.material)
  }

  const results = {}
  for (const mode of ['plain', 'instanced', 'batched']) {
    const sun = new three.DirectionalLight(0xffffff, 2)
    sun.position.set(1, 2, 3)
    const scene = new three.Scene().add(sun, new three.AmbientLight(0xffffff, 0.5))
    const before = { ...renderer.info.memory }
    const painter = mode === 'plain' ? void scene.add(...objects) : createPainter(scene, { mode })
    // Buffers grow after their first upload, and then are only partly used.
    for (const count of painter ? [1, COUNT, COUNT / 2] : []) {
      painter.begin(writeView(camera, SIZE, createView()))
      for (const [i, chain] of chains.entries()) {
        const ids = Array.from({ length: count }, (_, n) => (2 * n + i) % COUNT)
        painter.draw(chain, instances, { count, ids, levels })
      }
      painter.end()
      await painter.ready()
      renderer.render(scene, camera)
    }
    renderer.render(scene, camera)
    const pixels = new Uint8Array(4 * SIZE * SIZE)
    const gl = renderer.getContext()
    gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
    painter?.dispose()
    const { geometries, textures } = renderer.info.memory
    results[mode] = { pixels, leaks: [geometries - before.geometries, textures - before.textures] }
  }
  const countPixels = (test) =>
    new Uint8Array(SIZE * SIZE).filter((_, i) => [0, 1, 2].some((c) => test(4 * i + c))).length
  const expected = results.plain.pixels
  const compare = ({ pixels, leaks }) => ({
    leaks,
    wrong: countPixels((at) => Math.abs(pixels[at] - expected[at]) > 4),
  })
  return {
    covered: countPixels((at) => expected[at] > 0),
    instanced: compare(results.instanced),
    batched: compare(results.batched),
  }
}
