// One renderer for all the pictures of a page, and ways to compare them.
import { createView } from '@farfield/base'
import { createPainter, writeView } from '@farfield/three'
import * as three from 'three'

export const SIZE = 160
export const renderer = new three.WebGLRenderer()
renderer.setSize(SIZE, SIZE)
renderer.shadowMap.enabled = true

export function cameraAt(position, target = [0, 0, 0], fov = 40) {
  const reach = new three.Vector3(...position).distanceTo(new three.Vector3(...target))
  const camera = new three.PerspectiveCamera(fov, 1, reach / 10, reach * 10)
  camera.position.set(...position)
  camera.lookAt(...target)
  return camera
}

export function litScene(light = new three.DirectionalLight(0xffffff, 2)) {
  light.position.set(3, 8, 6)
  return new three.Scene().add(light, new three.AmbientLight(0xffffff, 0.6))
}

export function shoot(scene, camera) {
  renderer.render(scene, camera)
  const pixels = new Uint8ClampedArray(4 * SIZE * SIZE)
  const gl = renderer.getContext()
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels)
  return pixels
}

/** A painter whose `picture(draw)` fills it and renders. */
export function easel(scene, camera, options) {
  const painter = createPainter(scene, options)
  async function picture(draw) {
    painter.begin(writeView(camera, SIZE, createView()))
    draw(painter)
    painter.end()
    await painter.ready()
    return shoot(scene, camera)
  }
  return { picture, dispose: painter.dispose }
}

export async function painted(scene, camera, options, draw) {
  const { picture, dispose } = easel(scene, camera, options)
  const pixels = await picture(draw)
  dispose()
  return pixels
}

export function countPixels(test) {
  let count = 0
  for (let at = 0; at < 4 * SIZE * SIZE; at += 4) if (test(at) || test(at + 1) || test(at + 2)) count++
  return count
}

/** How many pixels either picture covers, and the share of those that differ. Both go on the page, to be looked at. */
export function compare(expected, got, tolerance = 6) {
  const pair = Object.assign(document.createElement('canvas'), { width: 2 * SIZE, height: SIZE })
  for (const [i, pixels] of [expected, got].entries()) {
    pair.getContext('2d').putImageData(new ImageData(pixels, SIZE), i * SIZE, 0)
  }
  pair.style = 'scale: 1 -1; margin: 2px'
  document.body.append(pair)
  const covered = countPixels((at) => expected[at] > 0 || got[at] > 0)
  return { covered, wrong: countPixels((at) => Math.abs(expected[at] - got[at]) > tolerance) / covered }
}

export function pointsOf(rows) {
  return Object.fromEntries([...'xyzw'.slice(0, rows[0].length)].map((key, i) => [key, rows.map((row) => row[i])]))
}
