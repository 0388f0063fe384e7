// Runs in the page. Both sides draw unlit on magenta, so that colours can be compared as well as outlines.
import { createView } from '@farfield/base'
import { createRenderer } from '@farfield/webgl2'
import {
  Box3,
  Color,
  LoadingManager,
  MeshBasicMaterial,
  PerspectiveCamera,
  Sphere,
  Vector3,
  WebGLRenderer,
} from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { readModel } from '../src/gltf'
import { loadChain, saveChain } from '../src/index'
import { buildChain } from '../src/simplify'

const SIZE = 192
const BACKDROP = 0xff00ff

const ours = createRenderer(new OffscreenCanvas(SIZE, SIZE), { antialias: false })
const theirs = new WebGLRenderer({ canvas: new OffscreenCanvas(SIZE, SIZE) })
theirs.setClearColor(new Color(BACKDROP))

function pixelsOf(gl) {
  const pixels = new Uint8Array(4 * SIZE * SIZE)
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
  return pixels
}

async function sceneOf(name, files) {
  const manager = new LoadingManager().setURLModifier((url) => {
    const bytes = files.get(decodeURIComponent(url).replace('./', ''))
    return bytes ? URL.createObjectURL(new Blob([bytes])) : url
  })
  const { scene } = await new GLTFLoader(manager).parseAsync(files.get(name).buffer, '')
  scene.traverse((object) => {
    if (object.isPoints || object.isLine) object.visible = false
    if (!object.isMesh) return
    const { color, map, vertexColors, side, alphaTest, transparent, opacity } = object.material
    object.material = new MeshBasicMaterial({ color, map, vertexColors, side, alphaTest, transparent, opacity })
  })
  return scene
}

/** Each side gives its pixels with the model, and without. */
function tally([a, emptyA], [b, emptyB]) {
  const isCovered = (pixels, empty, at) => [0, 1, 2].some((k) => pixels[at + k] !== empty[at + k])
  const counts = { covered: 0, outline: 0, color: 0 }
  for (let at = 0; at < a.length; at += 4) {
    if (isCovered(b, emptyB, at)) counts.covered++
    if (isCovered(a, emptyA, at) !== isCovered(b, emptyB, at)) counts.outline++
    else if (isCovered(b, emptyB, at) && [0, 1, 2].some((k) => Math.abs(a[at + k] - b[at + k]) > 24)) counts.color++
  }
  return counts
}

/** For each direction, counts the pixels that three.js covers, and those whose cover or colour differs in ours. */
export async function compare(name, encoded, directions, levels) {
  const files = new Map(
    encoded.map(([path, base64]) => [path, Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]),
  )
  const { mesh } = await readModel(files.get(name), { sideFiles: (path) => files.get(path) })
  const chain = loadChain(saveChain(await buildChain(mesh, { levels })))
  await ours.load(chain)
  const scene = await sceneOf(name, files)
  const { center, radius } = new Box3().setFromObject(scene).getBoundingSphere(new Sphere())
  const counts = directions.map((direction) => {
    const camera = new PerspectiveCamera(60, 1, radius / 2, 4 * radius)
    camera.position.copy(new Vector3(...direction).setLength(2 * radius).add(center))
    camera.lookAt(center)
    const expected = [true, false].map((isShown) => {
      scene.visible = isShown
      theirs.render(scene, camera)
      return pixelsOf(theirs.getContext())
    })
    const [qx, qy, qz, qw] = camera.quaternion
    const { position, near, far } = camera
    const view = createView({ ...position, qx, qy, qz, qw, near, far, width: SIZE, height: SIZE })
    const actual = [1, 0].map((count) => {
      ours.begin(view, { zenith: BACKDROP, horizon: BACKDROP })
      ours.draw(chain, { position: { x: [0], y: [0], z: [0] } }, { count }, { isLit: false })
      ours.end()
      return pixelsOf(ours.gl)
    })
    return tally(actual, expected)
  })
  ours.free(chain)
  return { counts, levels: chain.levels.length }
}
