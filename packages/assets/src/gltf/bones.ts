import type { Accessor, GLTF } from '@gltf-transform/core'
import { follow, listAt } from './check'
import { refuse, type Warnings } from './refusal'
import type { Resting } from './rest-pose'
import { IDENTITY, type Matrix, multiply } from './transforms'
import { floatsOf } from './values'

export interface Bone {
  /** −1 for the bone of what never moves. */
  readonly node: number
  readonly inverseBind: Matrix
  /** Takes a bound vertex to the rest pose. */
  readonly matrix: Matrix
}

/** Gives bones their places in the rig as vertices come to need them, so that it has no others. */
export class Bones {
  readonly list: Bone[] = []
  /** The joints of the skins in use, weighted or not, since games attach things to them. */
  readonly joints = new Set<number>()
  private readonly places = new Map<Bone, number>()
  private readonly byValue = new Map<string, Bone>()
  private readonly skins = new Map<number, Bone[] | undefined>()

  constructor(
    private readonly json: GLTF.IGLTF,
    private readonly accessors: readonly Accessor[],
    private readonly pose: readonly Resting[],
    private readonly warnings: Warnings,
  ) {}

  placeOf(bone: Bone): number {
    const place = this.places.get(bone) ?? this.list.push(bone) - 1
    this.places.set(bone, place)
    return place
  }

  /** The bone that carries a node's meshes which have no skin. */
  carrierOf(node: number): Bone {
    return this.boneOf(this.pose[node].mover, IDENTITY)
  }

  /** A bone for each joint of a node's skin. */
  skinOf(node: number): readonly Bone[] | undefined {
    const skin = this.json.nodes?.[node].skin
    if (skin === undefined) return undefined
    if (!this.skins.has(skin)) {
      try {
        this.skins.set(skin, this.read(`skins[${skin}]`, follow(`nodes[${node}].skin`, skin, this.json.skins)))
      } catch (error) {
        this.skins.set(skin, this.warnings.excuse(error, "That skin isn't applied."))
      }
    }
    return this.skins.get(skin)
  }

  /** Exporters often repeat one skin for each mesh, and those share their bones. */
  private boneOf(node: number, inverseBind: Matrix): Bone {
    const key = `${node} ${inverseBind}`
    const bone = this.byValue.get(key) ?? {
      node,
      inverseBind,
      matrix: multiply(this.pose[node]?.matrix ?? IDENTITY, inverseBind),
    }
    this.byValue.set(key, bone)
    return bone
  }

  private read(path: string, { joints, inverseBindMatrices }: GLTF.ISkin): Bone[] {
    if (listAt(`${path}.joints`, joints).length === 0) refuse(`${path} has no joints.`)
    for (const joint of joints) follow(`A joint of ${path}`, joint, this.json.nodes)
    const place = `${path}.inverseBindMatrices`
    const accessor = inverseBindMatrices === undefined ? undefined : follow(place, inverseBindMatrices, this.accessors)
    const binds = accessor && floatsOf(accessor, [...joints.keys()])
    if (binds && (accessor.getType() !== 'MAT4' || !binds.every(Number.isFinite))) {
      refuse(`${place} must have a finite matrix for each of ${joints.length} joints.`)
    }
    for (const joint of joints) this.joints.add(joint)
    // Some exporters leave the last row unset.
    const bindOf = (i: number): Matrix => IDENTITY.map((unit, k) => (binds && k % 4 < 3 ? binds[16 * i + k] : unit))
    return joints.map((joint, i) => this.boneOf(joint, bindOf(i)))
  }
}
