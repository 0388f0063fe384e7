// A party is a dot on the map, then a piece as on a game board, which shrinks until it is a real wagon or banner.
import { seedOf } from '@farfield/memento'
import { BufferAttribute, BufferGeometry, MathUtils, Points, ShaderMaterial } from 'three'
import { CLOSE_RANGE, type Parties, type Party } from '../atlas/parties'
import type { Rig } from '../camera/rig'
import { BANNER, MAN, SOLDIER, WAGON, WOMAN } from '../models/people'
import type { Cast } from './cast'
import { shared } from './light'
import type { Stage } from './stage'

const { smoothstep } = MathUtils
const MOST_DOTS = 60_000

export function createTokens(stage: Stage, cast: Cast, parties: Parties) {
  const [wagons, banners] = [WAGON, BANNER].map((model) => stage.copiesOf(model, 600))
  const shown = new Map<number, Party>()
  let figureScale = 1
  /** One large figure stands for a party's people, until they can be made out themselves. */
  const figures = cast.createTroupe(null, {
    capacity: 2000,
    skeletons: 0,
    fade: 0,
    dress(figure) {
      const { kind, yaw, color, reference } = shown.get(figure.key) as Party
      const model = kind === 'band' ? SOLDIER : reference % 2 ? MAN : WOMAN
      Object.assign(figure, { model, yaw, color, scale: figureScale, clip: 'walk' })
    },
  })
  const size = { value: 1 }
  /** A dot's y holds its colour. */
  const dots = new BufferAttribute(new Float32Array(3 * MOST_DOTS), 3)
  const points = new Points(
    new BufferGeometry().setAttribute('position', dots),
    new ShaderMaterial({
      uniforms: { size },
      transparent: true,
      depthTest: false,
      vertexShader: /* glsl */ `
        uniform float size;
        varying vec3 vColor;
        void main() {
          vColor = vec3(ivec3(position.y) >> ivec3(16, 8, 0) & 255) / 255.;
          gl_PointSize = max(size, 2.);
          gl_Position = projectionMatrix * viewMatrix * vec4(position.x, 0., position.z, 1.);
        }`,
      fragmentShader: /* glsl */ `
        uniform float size;
        varying vec3 vColor;
        void main() {
          float off = length(gl_PointCoord - .5) * max(size, 2.);
          gl_FragColor = vec4(vColor, clamp(size / 2. - off + .4, 0., min(size / 2., 1.)));
        }`,
    }),
  )
  stage.scene.add(Object.assign(points, { frustumCulled: false }))

  function drawDots({ origin, distance, metresPerPixel }: Rig): void {
    const shown = smoothstep(distance, 0.3 * CLOSE_RANGE, 0.6 * CLOSE_RANGE)
    let count = 0
    for (const rows of shown > 0 ? parties.all : []) {
      for (const { x, z, living, color } of rows)
        if (living > 0 && count < MOST_DOTS) dots.setXYZ(count++, x - origin.x, color, z - origin.z)
    }
    size.value = shown * stage.pixelRatio() * Math.min(34 / metresPerPixel() ** 0.58, 5)
    points.visible = count > 0
    points.geometry.setDrawRange(0, count)
    dots.addUpdateRange(0, 3 * count)
    dots.needsUpdate = true
  }

  return (rig: Rig): void => {
    drawDots(rig)
    const pixel = rig.metresPerPixel() * (1 - smoothstep(rig.distance, 0.3 * CLOSE_RANGE, 0.6 * CLOSE_RANGE))
    const scale = Math.max(1, 4.6 * pixel ** 0.85)
    figureScale = 2.6 * scale * smoothstep(rig.distance, 500, 1000)
    const flutter = 0.3 + 0.05 * Math.sin(6 * shared.seconds.value)
    shown.clear()
    for (const party of pixel > 0 ? parties.near : []) {
      const { kind, x, z, yaw, color, reference } = party
      if (!stage.sees(x, 0, z, 8 * scale)) continue
      if (kind === 'caravan') wagons.put(x, 0, z, yaw, scale * 1.1, color)
      if (kind === 'band') banners.put(x, 0, z, flutter, 1.2 * scale, color)
      if (kind !== 'caravan' && figureScale > 0) shown.set(seedOf(reference) >>> 1, party)
    }
    for (const [key, { x, z }] of shown) figures.crowd.add(key, x, 0, z)
    figures.crowd.update(rig.view, shared.seconds.value)
    figures.draw()
  }
}
