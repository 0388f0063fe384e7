import * as three from 'three'
import type { Saucer } from '../sim/rules'
import { createSaucerModel } from './models'

const SKY = 0xbfdcf0
const SIGHT = 320
/** The ground's pattern repeats after so many metres. */
const PATTERN = 32

/** All but the sheep. `follow` keeps it around the saucer. */
export function createScenery() {
  const scene = new three.Scene()
  scene.background = new three.Color(SKY)
  scene.fog = new three.Fog(SKY, 90, SIGHT)
  const camera = new three.PerspectiveCamera(55, 1, 1, SIGHT)
  const [light, dark] = [
    [112, 164, 80, 255],
    [102, 154, 74, 255],
  ]
  const map = new three.DataTexture(Uint8Array.of(...light, ...dark, ...dark, ...light), 2, 2)
  map.colorSpace = three.SRGBColorSpace
  map.wrapS = map.wrapT = three.RepeatWrapping
  map.repeat.setScalar((4 * SIGHT) / PATTERN)
  map.needsUpdate = true
  const plane = new three.PlaneGeometry(4 * SIGHT, 4 * SIGHT, 8, 8).rotateX(-Math.PI / 2)
  const ground = new three.Mesh(plane, new three.MeshBasicMaterial({ map }))
  const sun = new three.DirectionalLight(0xfff2dc, 2)
  sun.position.set(1, 2, 1)
  const model = createSaucerModel()
  scene.add(ground, model, sun, new three.HemisphereLight(0xffffff, 0x708060, 1.5))

  function follow({ x, z, heading }: Saucer): void {
    model.position.set(x, 0, z)
    ground.position.set(x - (x % PATTERN), 0, z - (z % PATTERN))
    camera.position.set(x - 22 * heading.x, 15, z - 22 * heading.z)
    camera.lookAt(x + 14 * heading.x, 2, z + 14 * heading.z)
  }

  return { scene, camera, follow }
}
