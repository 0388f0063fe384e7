import { BoxGeometry, CylinderGeometry, IcosahedronGeometry, TorusKnotGeometry } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'

const boxes = (count, make) => mergeGeometries(Array.from({ length: count }, (_, i) => make(i)))
const staircase = () => boxes(20, (i) => new BoxGeometry(2, 0.25, 0.25).translate(0, i / 4, i / 4))
const tower = (i) =>
  new BoxGeometry(2, 1 + (i % 7), 2).translate((i % 10) * 3, (1 + (i % 7)) / 2, Math.floor(i / 10) * 3)

/** Each is centred on the origin. */
export const MESHES = Object.entries({
  Cube: new BoxGeometry(),
  'Staircase of 20 steps': staircase(),
  'The staircase, turned 0.5 rad': staircase().rotateY(0.5),
  'Town of 100 boxes': boxes(100, tower),
  'Cylinder of 32 sides': new CylinderGeometry(),
  Icosphere: new IcosahedronGeometry(1, 3),
  'Torus knot': new TorusKnotGeometry(),
}).map(([name, geometry]) => {
  geometry.center().computeBoundingSphere()
  const mesh = { positions: geometry.attributes.position.array, indices: geometry.index?.array }
  return { name, mesh, radius: geometry.boundingSphere.radius }
})
