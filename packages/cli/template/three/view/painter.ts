import type { View } from '@farfield/base'
import { type Crowd, createCrowd } from '@farfield/crowd'
import { createPainter as createThreePainter, writeView } from '@farfield/three'
import { Color, DirectionalLight, Fog, HemisphereLight, PerspectiveCamera, Scene, Vector2, WebGLRenderer } from 'three'
import type { Game } from '../sim/game'
import { dress, FLOCKS } from './flocks'
import { follow } from './follow'
import { GRASS, SHEPHERD } from './scenery'

const SKY = 0xb9d3ea
const ONE = { count: 1 }

/** Returns a function that draws the game, and leaves in `view` what the camera saw. */
export function createPainter(canvas: HTMLCanvasElement, game: Game, view: View): () => void {
  const { qx, qy, qz, qw, near, far } = game.view
  const renderer = new WebGLRenderer({ canvas, antialias: true })
  const camera = new PerspectiveCamera(60, 1, near, far)
  camera.quaternion.set(qx, qy, qz, qw)

  const scene = new Scene()
  const sun = new DirectionalLight(0xffffff, 2)
  sun.position.set(1, 3, 2)
  scene.add(sun, new HemisphereLight(0xffffff, 0x607050, 1.5))
  scene.background = new Color(SKY)
  scene.fog = new Fog(SKY, 40, 200)

  const painter = createThreePainter(scene)
  const flocks: Crowd = createCrowd(game.sheep, { ...FLOCKS, dress: (figure) => dress(figure, flocks) })
  const player = { x: 0, y: 0, z: 0 }
  const size = new Vector2()

  function fit(width: number, height: number): void {
    if (renderer.getSize(size).x === width && size.y === height) return
    renderer.setDrawingBufferSize(width, height, devicePixelRatio)
    camera.aspect = width / height
    camera.updateProjectionMatrix()
  }

  return () => {
    fit(canvas.clientWidth || 1, canvas.clientHeight || 1)
    follow(game, player, camera.position)
    writeView(camera, canvas.height, view)
    flocks.update(view, game.scheduler.time.displayed)

    const here = { position: { x: [player.x], y: [player.y], z: [player.z] } }
    painter.begin(view)
    painter.draw(GRASS, here, ONE)
    painter.draw(SHEPHERD, here, ONE)
    flocks.draw(painter)
    painter.end()
    renderer.render(scene, camera)
  }
}
