// Bodies and clothes are shapes around the joints at rest. Each vertex finds its weights from its piece and its height.
import type { Mesh, MeshChain } from '@farfield/base'
import { type Corner, Shape } from '../shape'
import { HUMANOID } from './clips'
import { HEEL, type Joint, nodeOf, placeOf, SIDES, type Side, TOE } from './joints'

type Weights = (readonly [Joint, number])[]
type Weigher = (x: number, y: number) => Weights

const ramp = (value: number, from: number, to: number): number => Math.min(Math.max((value - from) / (to - from), 0), 1)

/** Joints from the top down. Within 7 cm of where two bones meet, a vertex follows both. */
function along(...joints: Joint[]): Weigher {
  return (_, y) => {
    let left = 1
    return joints.map((joint, i) => {
      const next = joints[i + 1]
      const meeting = next && placeOf(nodeOf(next) > nodeOf(joint) ? next : joint)[1]
      const weight = left * (next ? ramp(y, meeting - 0.07, meeting + 0.07) : 1)
      left -= weight
      return [joint, weight]
    })
  }
}

/** Cloth below the hips follows the nearer leg, and more so toward the hem. */
function trunk(x: number, y: number): Weights {
  const [legs, right] = [0.9 * ramp(y, 0.92, 0.66), ramp(x, -0.14, 0.14)]
  if (legs === 0) return along('chest', 'spine', 'hips')(x, y)
  const shin = 0.6 * ramp(y, 0.48, 0.15)
  return [
    ['hips', 1 - legs],
    ['leftThigh', legs * (1 - right) * (1 - shin)],
    ['rightThigh', legs * right * (1 - shin)],
    [x < 0 ? 'leftShin' : 'rightShin', legs * shin],
  ]
}

const WEIGHERS = {
  trunk,
  head: along('head'),
  leftArm: along('leftArm', 'leftForearm'),
  rightArm: along('rightArm', 'rightForearm'),
  leftHand: along('leftHand'),
  rightHand: along('rightHand'),
  leftLeg: along('leftThigh', 'leftShin'),
  rightLeg: along('rightThigh', 'rightShin'),
  leftFoot: along('leftFoot'),
  rightFoot: along('rightFoot'),
}

/** A shape for each piece of a person. A hat goes on `head`, a robe on `trunk`, and a sword on `rightHand`. */
export type Body = Record<keyof typeof WEIGHERS, Shape>

const emptyBody = (): Body => Object.fromEntries(Object.keys(WEIGHERS).map((key) => [key, new Shape()])) as Body

export interface Looks {
  readonly shirt?: number
  readonly legs?: number
  readonly skin?: number
  /** The height at which the shirt ends: 0.66 for a tunic, or 0.16 for a robe. */
  readonly hem?: number
  /** Gives about a quarter of the triangles, for a coarser level. */
  readonly isCoarse?: boolean
}

/** A dressed person with a bare head, to add things to. */
export function createBody({ shirt = 0xffffff, legs = 0x5c4230, skin = 0xf0c098, hem = 0.66, isCoarse }: Looks = {}) {
  const body = emptyBody()
  /** Rings of height, half width and half depth. A coarse body leaves out those that are marked as fine. */
  function limb(shape: Shape, color: number, x: number, sides: number, ...rings: number[][]): void {
    const count = isCoarse ? Math.max(3, sides / 2) : sides
    const ringOf = ([y, width, depth]: number[]): Corner[] =>
      Array.from({ length: count }, (_, i) => {
        const angle = (2 * Math.PI * (i + 0.5)) / count
        const grown = isCoarse ? 1.2 : 1
        return [x + grown * width * Math.sin(angle), y, grown * depth * Math.cos(angle)]
      })
    shape.loft(color, ...rings.filter((ring) => !(isCoarse && ring[3])).map(ringOf))
  }
  const FINE = 1
  const flare = 0.25 + 0.12 * (0.66 - hem)
  const skirt = hem < 0.5 ? [[0.55, 0.26, 0.22, FINE]] : []
  const torso = [
    [0.88, 0.21, 0.155, FINE],
    [1.04, 0.175, 0.125],
    [1.22, 0.205, 0.145, FINE],
    [1.39, 0.225, 0.125],
    [1.46, 0.07, 0.06, FINE],
  ]
  limb(body.trunk, shirt, 0, 8, [hem, flare, flare - 0.05], ...skirt, ...torso)
  limb(
    body.head,
    skin,
    0,
    8,
    [isCoarse ? 1.38 : 1.44, 0.075, 0.08],
    [1.52, 0.125, 0.135, FINE],
    [1.68, 0.13, 0.135],
    [1.75, 0.07, 0.08, FINE],
  )
  for (const [side, sign] of Object.entries(SIDES) as [Side, number][]) {
    const [arm, leg] = [placeOf(`${side}Arm`)[0], placeOf(`${side}Thigh`)[0]]
    const sleeve = [
      [0.86, 0.05, 0.05],
      [1.09, 0.062, 0.062],
      [1.33, 0.075, 0.08, FINE],
      [1.41, 0.045, 0.055],
    ]
    const trousers = [
      [isCoarse ? 0 : 0.06, 0.055, 0.06],
      [0.4, 0.075, 0.08, FINE],
      [0.5, 0.08, 0.085],
      [0.85, 0.09, 0.1],
    ]
    limb(body[`${side}Arm`], shirt, arm, 5, ...sleeve)
    limb(body[`${side}Leg`], legs, leg, 5, ...trousers.filter(([y]) => y < hem + 0.3))
    if (isCoarse) continue
    limb(body[`${side}Arm`], skin, arm, 4, [0.75, 0.05, 0.06], [0.87, 0.05, 0.055])
    const soleAt = (z: number, top: number): Corner[] => [
      [leg - 0.055, 0, z],
      [leg + 0.055, 0, z],
      [leg + 0.045, top, z],
      [leg - 0.045, top, z],
    ]
    body[`${side}Foot`].loft(0x3c2c22, soleAt(HEEL, 0.12), soleAt(TOE, 0.045))
    const [inner, outer] = [0.018 * sign, 0.046 * sign]
    body.head.sheet(
      0x302420,
      [inner, 1.58, -0.127],
      [inner, 1.625, -0.127],
      [outer, 1.625, -0.127],
      [outer, 1.58, -0.127],
    )
  }
  return body
}

const [DYED, PLAIN] = [{}, { isTinted: false }]

/** Binds a body to the rig. What is white or grey takes an instance's colour, and the rest keeps its own. */
export function skinned(body: Body): Mesh {
  const [positions, normals, colors, joints, weights, dyed, plain] = Array.from({ length: 7 }, (): number[] => [])
  for (const [piece, shape] of Object.entries(body) as [keyof Body, Shape][]) {
    const { positions: places, normals: facings, colors: paints = places } = shape.mesh()
    const vertices: number[] = []
    for (let at = 0; at < places.length; at += 3) {
      // The triangles of a face come one after another, and share their vertices, so that each is skinned once.
      const isAlike = (other: number): boolean =>
        [0, 1, 2].every(
          (i) =>
            places[at + i] === places[other + i] &&
            paints[at + i] === paints[other + i] &&
            Math.abs(facings[at + i] - facings[other + i]) < 0.1,
        )
      const twin = [at - 9, at - 6].find((other) => other >= 0 && isAlike(other))
      const vertex = twin === undefined ? positions.length / 3 : vertices[twin / 3]
      vertices.push(vertex)
      ;(paints[at] === paints[at + 1] && paints[at] === paints[at + 2] ? dyed : plain).push(vertex)
      if (twin !== undefined) continue
      const bones = WEIGHERS[piece](places[at], places[at + 1])
      for (let i = 0; i < 4; i++) {
        joints.push(bones[i] ? nodeOf(bones[i][0]) : 0)
        weights.push(bones[i]?.[1] ?? 0)
      }
      positions.push(places[at], places[at + 1], places[at + 2])
      normals.push(facings[at], facings[at + 1], facings[at + 2])
      colors.push(paints[at], paints[at + 1], paints[at + 2])
    }
  }
  return {
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals),
    colors: Float32Array.from(colors),
    indices: Uint16Array.from([...dyed, ...plain]),
    parts: [
      { first: 0, count: dyed.length, material: DYED },
      { first: dyed.length, count: plain.length, material: PLAIN },
    ].filter(({ count }) => count > 0),
    skin: { rig: HUMANOID, joints: Uint16Array.from(joints), weights: Float32Array.from(weights) },
  }
}

/** The metres by which a coarse body is off. It is drawn once that is about a pixel. */
const COARSE_ERROR = 0.05

/** A fine level and a coarse one. `addTo` gives each its hat and tools, with round things of so many sides. */
export function createPerson(looks: Looks, addTo: (body: Body, sides: number) => unknown): MeshChain {
  const levels = [false, true].map((isCoarse) => {
    const body = createBody({ ...looks, isCoarse })
    addTo(body, isCoarse ? 4 : 7)
    return { ...skinned(body), error: isCoarse ? COARSE_ERROR : 0 }
  })
  return { levels }
}
