import { FarfieldError, type MeshChain } from '@farfield/base'
import { createSkeleton, MATRIX_SIZE, NODE_SIZE, type Pose, type Rig } from '@farfield/base/rig'
import * as three from 'three'
import type { Level } from '../chains/convert'
import type { Run } from '../run'
import { type Look, Outfit } from '../shading/outfit'
import type { Source } from '../source'

/** A row that is posed by a skeleton of its own. */
export interface Puppet {
  /** The chain that the row is drawn with. */
  readonly chain: MeshChain
  /** True in the first picture in which its row has it. Nothing is attached to it then. */
  readonly isNew: boolean
  /** Stands where the row does, and holds the bones and the `SkinnedMesh`. */
  readonly object: three.Object3D
  /** The bone for the rig's node of that name. */
  boneOf(name: string): three.Bone
}

const fromWorld = /* @__PURE__ */ new three.Matrix4()
const bone = /* @__PURE__ */ new three.Matrix4()

/** three.js keeps bone matrices in the world's space as f32, which jitters far out. These are in the model's. */
class ModelSkeleton extends three.Skeleton {
  constructor(
    bones: three.Bone[],
    inverses: three.Matrix4[],
    private readonly model: three.Object3D,
  ) {
    super(bones, inverses)
  }

  override update(): void {
    const { bones, boneInverses, boneMatrices, boneTexture } = this
    fromWorld.copy(this.model.matrixWorld).invert()
    for (let i = 0; i < bones.length; i++) {
      bone.multiplyMatrices(fromWorld, bones[i].matrixWorld).multiply(boneInverses[i])
      bone.toArray(boneMatrices as Float32Array, 16 * i)
    }
    if (boneTexture) boneTexture.needsUpdate = true
  }
}

/** What the puppets of one chain share. */
export interface Workshop {
  readonly chain: MeshChain
  readonly rig: Rig
  /** The level's vertices as they were bound, which is how three.js expects to find them. */
  boundGeometryOf(level: Level): three.BufferGeometry
  onMesh?(mesh: three.SkinnedMesh): void
}

interface Costume {
  readonly level: Level
  readonly look: Look
  readonly mesh: three.SkinnedMesh
  readonly outfit: Outfit
}

export class PooledPuppet implements Puppet {
  readonly chain: MeshChain
  row = 0
  isNew = true
  readonly object = new three.Group()
  /** Its place among its chain's puppets, and whether this picture has it. */
  key = 0
  isShown = false
  private readonly nodes: three.Bone[]
  private readonly posing: ReturnType<typeof createSkeleton>
  private readonly skeleton: three.Skeleton
  private readonly costumes: Costume[] = []

  constructor(private readonly workshop: Workshop) {
    const { chain, rig } = workshop
    this.chain = chain
    this.posing = createSkeleton(rig)
    this.nodes = rig.nodes.map(({ name }) => Object.assign(new three.Bone(), { name }))
    for (const [i, { parent }] of rig.nodes.entries()) (this.nodes[parent] ?? this.object).add(this.nodes[i])
    const inverses = Array.from(rig.bones, (_, i) => {
      const rows = rig.inverseBinds.subarray(i * MATRIX_SIZE, (i + 1) * MATRIX_SIZE)
      return new three.Matrix4().fromArray([...rows, 0, 0, 0, 1]).transpose()
    })
    this.skeleton = new ModelSkeleton(
      Array.from(rig.bones, (node) => this.nodes[node]),
      inverses,
      this.object,
    )
  }

  boneOf(name: string): three.Bone {
    const { nodes } = this
    for (let i = 0; i < nodes.length; i++) if (nodes[i].name === name) return nodes[i]
    throw new FarfieldError(
      `This rig has no node named "${name}". It has: ${nodes.map((node) => node.name).join(', ')}.`,
    )
  }

  /** Poses its bones, and hides its meshes until they are shown. */
  pose(pose: Pose): void {
    const { nodes, posing, costumes } = this
    posing.pose(pose)
    for (let i = 0; i < nodes.length; i++) {
      nodes[i].position.fromArray(posing.local, i * NODE_SIZE)
      nodes[i].quaternion.fromArray(posing.local, i * NODE_SIZE + 3)
      nodes[i].scale.fromArray(posing.local, i * NODE_SIZE + 7)
    }
    for (let i = 0; i < costumes.length; i++) costumes[i].mesh.visible = false
  }

  show(level: Level, look: Look, run: Run, source: Source): void {
    const { costumes } = this
    let at = 0
    while (at < costumes.length && !(costumes[at].level === level && costumes[at].look === look)) at++
    const { mesh, outfit } = costumes[at] ?? this.addCostume(level, look)
    mesh.visible = true
    outfit.writeTinted(run, source)
  }

  upload(): void {
    const { costumes } = this
    for (let i = 0; i < costumes.length; i++) if (costumes[i].mesh.visible) costumes[i].outfit.upload(1)
  }

  /** Takes off whatever the game attached. */
  strip(): void {
    const own = new Set<three.Object3D>([...this.nodes, ...this.costumes.map(({ mesh }) => mesh)])
    for (const holder of [this.object, ...this.nodes])
      holder.remove(...holder.children.filter((each) => !own.has(each)))
    this.object.removeFromParent()
  }

  dispose(): void {
    this.strip()
    this.skeleton.dispose()
    for (const { outfit } of this.costumes) outfit.dispose()
  }

  private addCostume(level: Level, look: Look): Costume {
    const mesh = new three.SkinnedMesh(this.workshop.boundGeometryOf(level), level.material)
    mesh.bind(this.skeleton, new three.Matrix4())
    mesh.frustumCulled = false
    // three.js sorts by the middle of the bounds, and would otherwise pose every vertex to find it.
    mesh.boundingSphere = new three.Sphere(undefined, Number.POSITIVE_INFINITY)
    // three.js tests rays against hidden meshes too.
    mesh.raycast = (ray, hits) => mesh.visible && three.SkinnedMesh.prototype.raycast.call(mesh, ray, hits)
    const costume = { level, look, mesh, outfit: new Outfit(mesh, look, level.untinted) }
    this.costumes.push(costume)
    this.object.add(mesh)
    this.workshop.onMesh?.(mesh)
    return costume
  }
}
