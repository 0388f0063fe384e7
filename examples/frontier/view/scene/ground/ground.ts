// The ground is a disc of rings about the focus, which widen with the distance, so it has as many triangles at any zoom.
import {
  DataTexture,
  DataUtils,
  FloatType,
  HalfFloatType,
  LinearFilter,
  MathUtils,
  Mesh,
  RGBAFormat,
  RGFormat,
  RingGeometry,
  ShaderMaterial,
  type Texture,
  Vector2,
  type Vector3,
} from 'three'
import { type Land, SPACING } from '../../../sim'
import type { Survey } from '../../atlas/survey'
import { HORIZON, type Rig } from '../../camera/rig'
import type { Cover } from '../cover'
import { shared } from '../light'
import type { Stage } from '../stage'
import type { Terrain } from '../terrain'
import { fragmentShader, vertexShader } from './shader'

const [SECTORS, RINGS] = [128, 64]
/** Nothing that a hill could hide is drawn farther than this from the eye. */
const HILL_REACH = 2500

function textureOf(texels: Uint8Array | Uint16Array | Float32Array, size: number): DataTexture {
  const format = texels.length === 2 * size * size ? RGFormat : RGBAFormat
  const type = texels instanceof Float32Array ? FloatType : texels instanceof Uint16Array ? HalfFloatType : undefined
  const texture = new DataTexture(texels, size, size, format, type)
  if (type !== FloatType) texture.magFilter = texture.minFilter = LinearFilter
  texture.needsUpdate = true
  return texture
}

export function createGround(
  stage: Stage,
  cover: Cover,
  land: Land,
  survey: Survey,
  terrain: Terrain,
  fortunes: Texture,
) {
  const halves = new Uint16Array(survey.relief.length).map((_, at) => DataUtils.toHalfFloat(survey.relief[at]))
  const uniforms = {
    ...shared,
    relief: { value: textureOf(halves, survey.texels) },
    firstMasks: { value: textureOf(survey.masks[0], survey.texels) },
    secondMasks: { value: textureOf(survey.masks[1], survey.texels) },
    cells: { value: textureOf(survey.cells, land.columns) },
    rivers: { value: textureOf(survey.rivers, land.columns + 1) },
    aloft: { value: 1 },
    fortunes: { value: fortunes },
    extent: { value: survey.extent },
    columns: { value: land.columns },
    originCell: { value: new Vector2() },
    inCell: { value: new Vector2() },
  }
  const disc = new RingGeometry(1, 2, SECTORS, RINGS)
  const { position } = disc.attributes
  // Each height has a shader without the part that it doesn't show, since a software renderer runs every branch.
  const [country, both, map] = [{ HAS_COUNTRY: 1 }, { HAS_COUNTRY: 1, HAS_MAP: 1 }, { HAS_MAP: 1 }].map(
    (defines) => new ShaderMaterial({ uniforms, defines, vertexShader, fragmentShader }),
  )
  const mesh = new Mesh(disc, map)
  // It is drawn after what stands on it, which then spares its pixels.
  stage.scene.add(Object.assign(mesh, { frustumCulled: false, renderOrder: 1 }))
  const mapFrom = Math.min(70_000, 1.3 * survey.extent)
  let laidFor = ''
  let isCovering = false

  /** The triangles of the disc that are raised and near, or nothing if there are none. */
  function hillsNear({ x, z }: Vector3) {
    const corners = disc.index?.array ?? []
    const isRaised = (at: number): boolean =>
      position.getY(at) > 0 && Math.hypot(position.getX(at) - x, position.getZ(at) - z) < HILL_REACH
    const indices: number[] = []
    for (let at = 0; at < corners.length; at += 3)
      if (isRaised(corners[at]) || isRaised(corners[at + 1]) || isRaised(corners[at + 2]))
        indices.push(corners[at], corners[at + 1], corners[at + 2])
    return indices.length > 0 ? { positions: position.array, indices } : undefined
  }

  return ({ focus, origin, distance, camera }: Rig): void => {
    const corner = (land.columns * SPACING) / 2
    const { x, y } = uniforms.originCell.value.set(origin.x, origin.z).addScalar(corner).divideScalar(SPACING).floor()
    uniforms.inCell.value.set(origin.x + corner - x * SPACING, origin.z + corner - y * SPACING)
    const aloft = MathUtils.smoothstep(Math.log(distance / mapFrom), -1.4, 0)
    uniforms.aloft.value = aloft
    mesh.material = aloft === 0 ? country : aloft < 1 ? both : map
    const pose = `${focus.x} ${focus.z} ${distance}`
    // The disc is laid afresh whenever the eye moves, and sorting its triangles each time would cost more than it saved.
    if (pose !== laidFor) cover.setHills()
    else if (!isCovering && distance < HILL_REACH) cover.setHills(hillsNear(camera.position))
    isCovering = pose === laidFor
    if (pose === laidFor) return
    laidFor = pose
    const [inner, outer] = [10 + distance * 0.04, Math.min(camera.far, 3 * distance + HORIZON)]
    // Mountains sink into the map as the eye rises, where their shading says more than their shape.
    const lift = Math.min(1, (0.15 * survey.extent) / distance)
    for (let ring = 0, at = 0; ring <= RINGS; ring++) {
      const radius = ring === 0 ? 0 : inner * (outer / inner) ** (ring / RINGS)
      for (let sector = 0; sector <= SECTORS; sector++, at++) {
        const angle = (2 * Math.PI * (sector % SECTORS)) / SECTORS
        const [x, z] = [focus.x + radius * Math.cos(angle), focus.z - radius * Math.sin(angle)]
        position.setXYZ(at, x - origin.x, lift * terrain.heightAt(x, z), z - origin.z)
      }
    }
    position.needsUpdate = true
  }
}
