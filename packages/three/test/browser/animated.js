// Rigged copies, against plain meshes that are posed on the CPU.
import { FROM_NOTHING, TO_NOTHING } from '@farfield/base'
import { applySkin, boundVerticesOf, createAnimation, createPose, matricesAt, play, readPose } from '@farfield/base/rig'
import * as three from 'three'
import { createArm, rig } from '../arm.js'
import { cameraAt, compare, countPixels, litScene, painted, pointsOf, renderer, shoot } from './stage.js'

const COUNT = 6
const NOW = 10.13
const rows = [...Array(COUNT).keys()]
const animation = createAnimation(COUNT)
for (const row of rows.slice(1))
  play(rig, animation, row, row === 3 ? 1 : 0, 0, { phase: row / 6, speed: 1 + (row % 2) / 3, fade: 0 })
play(rig, animation, 4, 1, 10, { fade: 0.3, speed: 0.5 })

const instancesAt = (x) => ({
  position: pointsOf(rows.map((row) => [x + 2.2 * (row % 3) - 2.2, 0, row < 3 ? -1.5 : 1.5])),
  orientation: pointsOf(rows.map((row) => [0, Math.sin(row / 3), 0, Math.cos(row / 3)])),
  scale: pointsOf(rows.map((row) => [row === 2 ? -1 : 1, 1 - row / 20, 1])),
  color: rows.map((row) => [0xffffff, 0x80a0ff][row % 2]),
  animation,
})

/** The knob has holes, which its shadow must have too. */
const HOLES = Uint8Array.from({ length: 16 }, (_, i) => (i === 3 || i === 15 ? 0 : 255))
const arm = createArm(8, [
  { color: 0xffc080 },
  {
    ...{ color: 0x80ff80, isTinted: false, cutoff: 0.5 },
    texture: {
      image: { width: 2, height: 2, data: HOLES },
      magFilter: 'nearest',
      minFilter: 'nearest',
      mipFilter: 'none',
    },
  },
])
const chain = { levels: [arm] }

function plainMeshes({ position, orientation, scale, color }, now = NOW) {
  const map = Object.assign(new three.DataTexture(HOLES, 2, 2), { needsUpdate: true })
  return rows.map((row) => {
    const matrices = matricesAt(rig, readPose(rig, animation, row, now, createPose()))
    const { positions, normals } = applySkin(boundVerticesOf(arm, arm.skin), arm.skin, matrices)
    const geometry = new three.BufferGeometry()
      .setAttribute('position', new three.BufferAttribute(positions, 3))
      .setAttribute('normal', new three.BufferAttribute(normals, 3))
      .setAttribute('uv', new three.BufferAttribute(arm.uvs, 2))
    for (const [i, { first, count }] of arm.parts.entries()) geometry.addGroup(first, count, i)
    const mesh = new three.Mesh(geometry, [
      new three.MeshLambertMaterial({ color: new three.Color(0xffc080).multiply(new three.Color(color[row])) }),
      new three.MeshLambertMaterial({ color: 0x80ff80, map, alphaTest: 0.5 }),
    ])
    mesh.position.set(position.x[row], position.y[row], position.z[row])
    mesh.quaternion.set(orientation.x[row], orientation.y[row], orientation.z[row], orientation.w[row])
    mesh.scale.set(scale.x[row], scale.y[row], scale.z[row])
    return Object.assign(mesh, { castShadow: true })
  })
}

const onMesh = (mesh) => Object.assign(mesh, { castShadow: true })
const camera = cameraAt([0, 7, 9], [0, 0.5, 0])
const instances = instancesAt(0)
const list = { count: COUNT, now: NOW }
const skeletons = { ...list, hasSkeleton: rows.map(() => 1) }

function yard(light = new three.DirectionalLight(0xffffff, 2)) {
  const ground = new three.Mesh(new three.PlaneGeometry(12, 12).rotateX(-Math.PI / 2), new three.MeshLambertMaterial())
  ground.material.color.set(0x606060)
  light.shadow.mapSize.setScalar(256)
  return litScene(Object.assign(light, { castShadow: true })).add(Object.assign(ground, { receiveShadow: true }))
}

/** The share of the pixels that the arms and their shadows change which is wrong. */
function compareIn(scene, meshes, got) {
  const empty = shoot(scene, camera)
  const expected = shoot(scene.add(...meshes), camera)
  scene.remove(...meshes)
  const covered = countPixels((at) => expected[at] !== empty[at])
  const whole = compare(expected, got)
  return { covered, wrong: (whole.wrong * whole.covered) / covered }
}

export async function poses() {
  const [sunny, lamplit] = [yard(), yard(new three.PointLight(0xffffff, 200))]
  const check = async (scene, options, list) =>
    compareIn(
      scene,
      plainMeshes(instances, list.now),
      await painted(scene, camera, { onMesh, ...options }, (p) => p.draw(chain, instances, list)),
    )
  const results = {
    instanced: await check(sunny, {}, list),
    batched: await check(sunny, { mode: 'batched' }, list),
    // A skeleton turns its joints where instances blend matrices, so these are posed on frames and after the cross-fade.
    skeletons: await check(sunny, {}, { ...skeletons, now: 10.5 }),
    pointLight: await check(lamplit, {}, list),
  }
  const overridden = Object.assign(new three.Scene(), { overrideMaterial: new three.MeshNormalMaterial() })
  return { ...results, overridden: await check(overridden, {}, list) }
}

export async function farSkeletons() {
  const [near, far] = [0, 1e9].map((x) => [
    cameraAt([x, 7, 9], [x, 0.5, 0]),
    (p) => p.draw(chain, instancesAt(x), skeletons),
  ])
  return compare(await painted(litScene(), near[0], {}, near[1]), await painted(litScene(), far[0], {}, far[1]))
}

export async function unseenCasters() {
  const scene = yard()
  const meshes = plainMeshes(instances)
  for (const { material } of meshes.slice(2)) for (const each of material) each.colorWrite = each.depthWrite = false
  const drawn = { ...list, count: 2 }
  const got = await painted(scene, camera, { onMesh }, (painter) => {
    painter.draw(chain, instances, drawn)
    painter.cast(chain, instances, list, drawn)
  })
  return compareIn(scene, meshes, got)
}

/** A game's shader that knows nothing of bones, and one of three.js's with a line added, both reading a column. */
export async function ownShaders() {
  const heat = rows.map((row) => row / 6 + 0.1)
  const meshes = plainMeshes(instances)
  for (const [row, mesh] of meshes.entries()) {
    mesh.material = new three.MeshBasicMaterial({ color: new three.Color(heat[row], 0.5, 0) })
  }
  const expected = shoot(new three.Scene().add(...meshes), camera)
  const own = new three.ShaderMaterial({
    uniforms: { green: { value: 0.5 } },
    vertexShader: `attribute float unused, heat; varying float red;
      void main() { red = heat; gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.); }`,
    fragmentShader: `uniform float green; varying float red;
      void main() { gl_FragColor = linearToOutputTexel(vec4(red, green, 0, 1)); }`,
  })
  const changed = new three.MeshBasicMaterial()
  changed.onBeforeCompile = (shader) => {
    const vertex = shader.vertexShader.replace('#include <color_vertex>', 'vColor = vec4(heat, .5, 0, 1);')
    shader.vertexShader = `attribute float heat;\n${vertex}`
  }
  const hot = { ...instances, columns: { a: rows, b: rows, c: rows, d: rows, heat } }
  const mixed = { ...list, hasSkeleton: rows.map((row) => row === 1) }
  const check = async (mode, material) => {
    const options = { mode, onMaterial: () => material }
    return compare(expected, await painted(new three.Scene(), camera, options, (p) => p.draw(chain, hot, mixed)))
  }
  return { own: await check('instanced', own), changed: await check('batched', changed) }
}

/** The share of a square's pixels that are red, and green, as it fades from one level to the other. */
export async function fades() {
  const geometry = new three.PlaneGeometry(100, 100)
  const levels = [0xff0000, 0x00ff00].map((color) => new three.Mesh(geometry, new three.MeshBasicMaterial({ color })))
  const front = cameraAt([0, 0, 5])
  const shares = (pixels) =>
    [0, 1].map((c) => countPixels((at) => at % 4 === c && pixels[at] > 0) / (pixels.length / 4))
  const check = async (mode, fade, ...changes) => {
    const draw = (painter) => {
      for (const [previous, level] of changes) {
        const list = { count: 1, now: 0, levels: [level], fades: { fadeOf: () => fade, previousOf: () => previous } }
        painter.draw({ levels }, { position: pointsOf([[0, 0, 0]]) }, list)
      }
    }
    return shares(await painted(new three.Scene(), front, { mode }, draw))
  }
  return {
    instanced: await check('instanced', 0.25, [0, 1]),
    batched: await check('batched', 0.75, [0, 1]),
    over: await check('instanced', 1, [0, 1]),
    swapped: await check('instanced', 0.25, [TO_NOTHING, 0], [FROM_NOTHING, 1]),
    gone: await check('instanced', 1, [TO_NOTHING, 0]),
    usedElsewhere: shares(shoot(new three.Scene().add(levels[0]), front)),
  }
}

export async function leaks() {
  const scene = litScene()
  const before = { ...renderer.info.memory }
  const fades = { fadeOf: () => 0.5, previousOf: () => FROM_NOTHING }
  const mixed = { ...list, fades, hasSkeleton: rows.map((row) => row % 2) }
  await painted(scene, camera, {}, (painter) => painter.draw(chain, instances, mixed))
  return Object.keys(before).map((name) => renderer.info.memory[name] - before[name])
}
