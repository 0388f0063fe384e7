// Runs in the page. three.js draws a glTF file with its own loader, skinning and materials, in the light of our sky.
import * as THREE from 'three'
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js'
import { cameraOf } from '../../../test/support/three.js'

export { loadChain } from '@farfield/assets'
export { THREE }

/** The sun is behind the eye, so the backdrop is plain. */
export const SKY = {
  sun: { x: 0.2, y: 0.7, z: 0.7 },
  sunColor: 0xf0e6d2,
  skyLight: 0xa0b0d0,
  zenith: 0xa0b0d0,
  horizon: 0xa0b0d0,
  groundLight: 0x706050,
}
const TONES = { none: THREE.NoToneMapping, neutral: THREE.NeutralToneMapping, aces: THREE.ACESFilmicToneMapping }

const renderer = new THREE.WebGLRenderer({ antialias: false })
const scene = new THREE.Scene()
const sun = new THREE.DirectionalLight(SKY.sunColor, Math.PI)
sun.position.copy(SKY.sun)
scene.background = new THREE.Color(SKY.horizon)
const [above, below] = [SKY.skyLight, SKY.groundLight].map((color) => [...new THREE.Color(color), 1])
const halves = Array.from({ length: 64 * 32 }, (_, i) => (i < 64 * 16 ? below : above)).flat()
scene.environment = Object.assign(new THREE.DataTexture(Float32Array.from(halves), 64, 32), {
  type: THREE.FloatType,
  mapping: THREE.EquirectangularReflectionMapping,
  needsUpdate: true,
})

export const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))

/** The first of the files is the model. What glTF's extensions add to a material is taken off, as our materials lack it. */
export async function loadModel(files, keepsExtensions = false) {
  const urls = new Map(files.map(([name, base64]) => [name, URL.createObjectURL(new Blob([bytesOf(base64)]))]))
  const manager = new THREE.LoadingManager().setURLModifier((url) => urls.get(url.split('/').at(-1)) ?? url)
  const model = await new GLTFLoader(manager).loadAsync(files[0][0])
  model.scene.traverse((node) => {
    node.frustumCulled = false
    if (node.material?.isMeshPhysicalMaterial && !keepsExtensions) {
      Object.assign(node.material, { sheen: 0, clearcoat: 0 })
    }
  })
  return model
}

/** Two clips have half the weight each. */
export function play({ scene, animations }, names, seconds) {
  const mixer = new THREE.AnimationMixer(scene)
  const clips = animations.filter(({ name }) => names.includes(name))
  for (const clip of clips)
    mixer
      .clipAction(clip)
      .setEffectiveWeight(1 / clips.length)
      .play()
  mixer.update(seconds)
  return mixer
}

/** Returns the context that has the picture. */
export function render(object, view, { toneMapping = 'none', exposure = 1 } = {}) {
  Object.assign(renderer, { toneMapping: TONES[toneMapping], toneMappingExposure: exposure })
  renderer.setSize(view.width, view.height)
  renderer.render(scene.clear().add(sun, object), cameraOf(view))
  return renderer.getContext()
}

/** A view that a mesh fills. */
export function viewOf({ positions }, side, yaw = 0.7, pitch = -0.3) {
  const { center, radius } = new THREE.Box3().setFromArray(positions).getBoundingSphere(new THREE.Sphere())
  const turn = new THREE.Quaternion().setFromEuler(new THREE.Euler(pitch, yaw, 0, 'YXZ'))
  const { x, y, z } = new THREE.Vector3(0, 0, 3.2 * radius).applyQuaternion(turn).add(center)
  const lens = { projection: 'perspective', fieldOfView: 0.55, extent: 1, near: radius, far: 6 * radius }
  return { x, y, z, qx: turn.x, qy: turn.y, qz: turn.z, qw: turn.w, ...lens, width: side, height: side }
}

/** Over the pixels that either picture covers: the share that both do, the share within 8 of 255, and the mean gap. */
export function compare(ours, theirs) {
  const gapOf = (a, b) => Math.max(...[0, 8, 16].map((shift) => Math.abs(((a >> shift) & 255) - ((b >> shift) & 255))))
  const sums = { covered: 0, both: 0, alike: 0, gap: 0 }
  for (const [i, pixel] of ours.pixels.entries()) {
    const covers = [ours, theirs].map(({ pixels }) => gapOf(pixels[i], SKY.horizon) > 1)
    if (!covers.includes(true)) continue
    const gap = gapOf(pixel, theirs.pixels[i])
    sums.covered++
    sums.both += covers.includes(false) ? 0 : 1
    sums.alike += gap <= 8 ? 1 : 0
    sums.gap += gap
  }
  const { covered, both, alike, gap } = sums
  return { covered, overlap: both / covered, alike: alike / covered, gap: gap / covered }
}
