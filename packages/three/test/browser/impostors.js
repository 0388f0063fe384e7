// Billboards, against the meshes that they stand for.
import * as three from 'three'
import { createArm } from '../arm.js'
import { cameraAt, compare, countPixels, easel, litScene, pointsOf, renderer, shoot } from './stage.js'

const rows = [...Array(9).keys()]
/** They are seen from afar, 30° up, and are turned by eighths. Those are angles that are pictured. */
const camera = cameraAt([0, 101, 173], [0, 1, 0], 3.2)
const instances = {
  position: pointsOf(rows.map((row) => [3.4 * (row % 3) - 3.4, 0, 6.4 * Math.floor(row / 3) - 6.4])),
  orientation: pointsOf(rows.map((row) => [0, Math.sin((row * Math.PI) / 8), 0, Math.cos((row * Math.PI) / 8)])),
  scale: pointsOf(rows.map((row) => [row === 5 ? -1.2 : 1.2, 1.2, 1.2])),
  color: rows.map((row) => [0xffffff, 0x80a0ff][row % 2]),
}
const animation = { clip: rows.map(() => 0), phase: rows.map((row) => (row % 3) / 3) }

const middle = new three.Raycaster()
camera.updateMatrixWorld()
// This passes through the top of the middle copy, which is above the billboard's own square.
middle.set(camera.position, new three.Vector3(0, 2, 0).sub(camera.position).normalize())

async function check(mesh, instances, options, scene = litScene()) {
  const chain = { levels: [mesh], impostor: { pixels: 48 } }
  const before = { ...renderer.info.memory }
  const { picture, dispose } = easel(scene, camera, options)
  const at = (level, now) => picture((p) => p.draw(chain, instances, { count: 9, levels: rows.map(() => level), now }))
  const results = []
  for (const now of instances.animation ? [0.2, 0.4] : [0]) {
    const expected = await at(0, now)
    await at(1, now)
    await at(1, now)
    const got = await at(1, now)
    results.push({
      ...compare(expected, got, 40),
      triangles: renderer.info.render.triangles,
      isHit: middle.intersectObject(scene).length > 0,
    })
  }
  dispose()
  return { results, leaks: Object.keys(before).map((name) => renderer.info.memory[name] - before[name]) }
}

export async function impostors() {
  const { skin, ...still } = createArm(12, [
    { color: 0xffc080, metallic: 0.5, roughness: 0.5 },
    { color: 0x202020, roughness: 1, emissive: 0x40a0ff, emissiveStrength: 2 },
  ])
  // three.js keeps a texture for all standard materials from the first time that it draws one.
  shoot(new three.Scene().add(new three.Mesh(new three.BoxGeometry(), new three.MeshStandardMaterial())), camera)
  const arm = createArm(12)
  return {
    still: await check(still, instances),
    animated: await check(arm, { ...instances, animation }),
    // One frame takes 0.75 MB.
    cramped: await check(arm, { ...instances, animation }, { impostorMegabytes: 1.6 }),
    triangles: arm.positions.length / 9,
  }
}

/** The pixels that meshes and then impostors cover when each is about 10 across, and so comes from a mipmap. */
export async function tinyImpostors() {
  const chain = { levels: [createArm(12)], impostor: { pixels: 48 } }
  const { picture, dispose } = easel(litScene(), cameraAt([0, 101, 173], [0, 1, 0], 16))
  const covered = []
  for (const level of [0, 1]) {
    const pixels = await picture((p) => p.draw(chain, instances, { count: 9, levels: rows.map(() => level) }))
    covered.push(countPixels((at) => pixels[at] > 0))
  }
  dispose()
  return { covered, triangles: renderer.info.render.triangles }
}

/** The same for a pole that is a sixteenth as wide as its picture, and under a pixel wide on the screen. */
export async function thinImpostors() {
  const { attributes } = new three.CylinderGeometry(0.07, 0.07, 2).toNonIndexed()
  const chain = {
    levels: [{ positions: attributes.position.array, normals: attributes.normal.array }],
    impostor: { pixels: 64 },
  }
  const spread = (step) => Float64Array.from({ length: 400 }, (_, i) => 40 * ((i * step) % 1) - 20)
  const position = { x: spread(0.7549), y: spread(0.5698), z: new Float64Array(400) }
  const { picture, dispose } = easel(litScene(), cameraAt([0, 0, 200], [0, 0, 0], 16))
  const covered = []
  for (const level of [0, 1]) {
    const pixels = await picture((p) =>
      p.draw(chain, { position }, { count: 400, levels: new Uint8Array(400).fill(level) }),
    )
    covered.push(countPixels((at) => pixels[at] > 0))
  }
  dispose()
  return covered
}

export async function impostorShadows() {
  const sun = Object.assign(new three.DirectionalLight(0xffffff, 2), { castShadow: true })
  Object.assign(sun.shadow.camera, { left: -12, right: 12, top: 12, bottom: -12, near: -20 })
  sun.shadow.normalBias = 0.1
  const ground = new three.Mesh(new three.PlaneGeometry(30, 30).rotateX(-Math.PI / 2), new three.MeshLambertMaterial())
  const scene = litScene(sun).add(Object.assign(ground, { receiveShadow: true }))
  const arm = createArm(
    12,
    [0xffc080, 0x80ff80].map((color) => ({ color, isDoubleSided: true })),
  )
  const onMesh = (mesh) => Object.assign(mesh, { castShadow: true, receiveShadow: true })
  return (await check(arm, instances, { onMesh }, scene)).results[0]
}
