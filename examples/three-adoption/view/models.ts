import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  Group,
  IcosahedronGeometry,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  OctahedronGeometry,
  SphereGeometry,
} from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { BEAM_RADIUS } from '../sim/rules'

const WOOL = 0xf6f1e4
const SKIN = 0x35302e
const HOVER = 5
const material = new MeshLambertMaterial({ vertexColors: true })

function painted(shape: BufferGeometry, hex: number): BufferGeometry {
  const geometry = shape.index ? shape.toNonIndexed() : shape
  const color = new Color(hex).toArray()
  const colors = Float32Array.from(geometry.attributes.position.array, (_, i) => color[i % 3])
  return geometry.setAttribute('color', new BufferAttribute(colors, 3))
}

const body = (shape: BufferGeometry) => painted(shape.scale(0.6, 0.55, 0.85).translate(0, 0.85, 0), WOOL)
const head = (shape: BufferGeometry) => painted(shape.scale(0.25, 0.27, 0.35).translate(0, 1.05, -0.9), SKIN)
const legs = [-0.28, 0.28].flatMap((x) =>
  [-0.42, 0.42].map((z) => painted(new BoxGeometry(0.14, 0.5, 0.14).translate(x, 0.25, z), SKIN)),
)

/** Finest first. */
export const SHEEP = [
  [body(new IcosahedronGeometry(1, 2)), head(new IcosahedronGeometry(1, 1)), ...legs],
  [body(new IcosahedronGeometry(1.1)), head(new OctahedronGeometry(1.2)), ...legs],
  [body(new OctahedronGeometry(1.25))],
].map((parts) => new Mesh(mergeGeometries(parts), material))

/** The pixels across at which each level gives way to the next. */
export const MESH_PIXELS = [36, 16]

export function createSaucerModel(): Group {
  const hull = painted(new SphereGeometry(2.2, 24, 8).scale(1, 0.22, 1), 0xc8503c)
  const dome = painted(new SphereGeometry(0.9, 16, 8).translate(0, 0.3, 0), 0x9fe8ff)
  const beam = new CylinderGeometry(0.8, BEAM_RADIUS, HOVER, 24, 1, true).translate(0, HOVER / 2, 0)
  return new Group().add(
    new Mesh(mergeGeometries([hull, dome]).translate(0, HOVER, 0), material),
    new Mesh(beam, new MeshBasicMaterial({ color: 0xfff6a0, transparent: true, opacity: 0.35, depthWrite: false })),
  )
}
