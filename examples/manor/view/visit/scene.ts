import type { LevelModel } from '@farfield/assets/gltf'
import type { Hider, Mesh, View } from '@farfield/base'
import { createCrowd } from '@farfield/crowd'
import type { Renderer } from '@farfield/webgl2'
import { createPerson, GAITS } from '../../../shared/humanoid'
import { MOST_GUESTS, WAIST } from '../../sim/visit/guests'
import type { Visit } from '../../sim/visit/visit'

const SKY = { sunColor: 0xa8a090, skyLight: 0xc0c4d0, groundLight: 0x98908c, horizon: 0x8494b0, visibility: 120 }
const PERSON = createPerson({}, (body, sides) =>
  body.head.column(0x40281c, [0, 1.68, 0], sides, [0, 0.19], [0.02, 0.145], [0.12, 0.12]),
)
const COATS = [0xd8483c, 0xe8a030, 0x48a868, 0x4888e0, 0xa868d0, 0xe878a8]
/** Guests don't make way, so one who is this near the camera is left out. */
const ELBOW_ROOM = 1.3

/** For a level that is all one colour: floors, walls and ceilings get their own, and a grid of metres shows their shape. */
const PLAIN = {
  fragment: `
    uniform vec3 uEye;
    void paint(inout Surface surface) {
      vec3 cubes = floor(surface.offset + uEye + 0.013 - 0.002 * surface.normal);
      float up = surface.normal.y;
      vec3 color = up > 0.6 ? vec3(0.3, 0.36, 0.3) : up < -0.6 ? vec3(0.4, 0.4, 0.48) : vec3(0.7, 0.58, 0.44);
      surface.color.rgb *= color * (0.88 + 0.12 * mod(cubes.x + cubes.y + cubes.z, 2.0)) * (1.0 + 0.2 * surface.normal.x);
    }`,
}

const isPlain = ({ colors, parts = [] }: Mesh): boolean => !colors && parts.length < 2 && !parts[0]?.material.texture

export function createVisitScene(renderer: Renderer, { mesh, doors }: LevelModel, visit: Visit) {
  const [fixed, ...leaves] = [mesh, ...doors.map((door) => door.mesh)].map((each) => ({ levels: [each] }))
  const place = { position: { x: [0], y: [0], z: [0] }, orientation: { x: [0], y: [0], z: [0], w: [1] } }
  const one = { count: 1 }
  const uEye = [0, 0, 0]
  const material = isPlain(mesh) ? { shader: PLAIN, uniforms: { uEye } } : undefined
  const crowd = createCrowd(visit.population, {
    chain: PERSON,
    gaits: GAITS,
    capacity: MOST_GUESTS,
    // Skeletons go to the largest figures in the list, so they would change with what is culled.
    skeletons: 0,
    dress(figure) {
      const isInFace = Math.hypot(figure.x - uEye[0], figure.y + WAIST - uEye[1], figure.z - uEye[2]) < ELBOW_ROOM
      figure.y -= WAIST
      figure.scale = isInFace ? 0 : 0.82 + 0.14 * ((figure.phase * 37) % 1)
      figure.color = COATS[Math.floor(figure.phase * COATS.length)]
    },
  })

  /** Turns `place` about an upright line. */
  function swing({ x, z }: { x: number; z: number }, angle: number): void {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)]
    place.position.x[0] = x - cos * x - sin * z
    place.position.z[0] = z + sin * x - cos * z
    place.orientation.y[0] = Math.sin(angle / 2)
    place.orientation.w[0] = Math.cos(angle / 2)
  }

  return {
    crowd,
    draw(view: View, hider: Hider): void {
      uEye.splice(0, 3, view.x, view.y, view.z)
      crowd.update(view, visit.scheduler.time.displayed, undefined, hider)
      renderer.begin(view, SKY)
      swing(view, 0)
      renderer.draw(fixed, place, one, material)
      for (const [door, { from, to, bottom, top }] of visit.doorways.entries()) {
        const reach = Math.hypot(to.x - from.x, top - bottom, to.z - from.z)
        if (hider.hidesSphere(from.x, (bottom + top) / 2, from.z, reach)) continue
        swing(from, (visit.doors.shares[door] * Math.PI) / 2)
        renderer.draw(leaves[door], place, one)
      }
      crowd.draw(renderer)
      renderer.end()
    },
    dispose(): void {
      for (const chain of [fixed, ...leaves]) renderer.free(chain)
      crowd.dispose()
    },
  }
}
