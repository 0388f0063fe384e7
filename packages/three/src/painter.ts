import {
  checkPositive,
  checkView,
  type DrawList,
  FarfieldError,
  type Instances,
  type Material,
  type MeshChain,
  type View,
} from '@farfield/base'
import {
  type BatchedMesh,
  Group,
  type InstancedMesh,
  type Object3D,
  type SkinnedMesh,
  type Material as ThreeMaterial,
} from 'three'
import { Brush } from './brush'
import type { ThreeChain } from './chains/convert'
import { type MadeMaterial, Materials } from './chains/materials'
import { Shared } from './chains/shared'
import { checkList } from './check-list'
import { Renderers } from './impostors/renderers'
import { Model, type Stage } from './model'
import { grown } from './run'
import { Ledger } from './shading/ledger'
import { createBoneTexture } from './shading/skinning'
import { createBatches } from './sheets/batched'
import { InstancedTarget } from './sheets/instanced'
import type { Sheet, Sheets } from './sheets/target'
import type { Puppet } from './skeletons/puppet'

/** How a painter draws, and hooks into what it makes. */
export interface PainterOptions {
  /** An `InstancedMesh` for each level in use, or a `BatchedMesh` for each material. Default `instanced`. */
  mode?: 'instanced' | 'batched'
  /** Sees each mesh that the painter makes, to set its shadows, layers or render order. */
  onMesh?(mesh: InstancedMesh | BatchedMesh | SkinnedMesh): void
  /** Sees each material that the painter makes. Change it, or return one of your own to take its place. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a hook that only changes the material has no return statement.
  onMaterial?(made: MadeMaterial, source: Material): ThreeMaterial | void
  /** Sees each row that has a skeleton in each picture, once it is posed, to bend its joints or attach things to them. */
  onSkeleton?(puppet: Puppet, row: number): void
  /** The most memory that the pictures of one chain's impostor take, though one frame always fits. Default 64. */
  impostorMegabytes?: number
}

/** Draws lists of instances with three.js meshes that it makes and reuses. */
export interface Painter {
  /** Starts a picture, in place of the last. */
  begin(view: View): void
  /** Adds to the picture. A chain is converted when it is first drawn, and must not change. */
  draw(chain: MeshChain | ThreeChain, instances: Instances, list: DrawList): void
  /** Adds copies that cast shadows but aren't seen. It leaves out the rows in `drawn`, which cast their own. */
  cast(chain: MeshChain | ThreeChain, instances: Instances, list: DrawList, drawn?: DrawList): void
  /** Finishes the picture. Call it before three.js renders. */
  end(): void
  /** Waits for the image files of the chains drawn so far. It rejects if one could not be decoded. */
  ready(): Promise<void>
  /** Frees what was made for a chain. It may be drawn again. */
  release(chain: MeshChain | ThreeChain): void
  /** Frees all that the painter made. Your own geometries and materials stay yours. */
  dispose(): void
}

/** Returns `marks`, or a larger array if a row needs one. */
function mark(marks: Uint8Array, { count, ids }: DrawList, value: number): Uint8Array {
  let result = marks
  for (let i = 0; i < count; i++) {
    const row = ids ? ids[i] : i
    if (row >= result.length) result = grown(result, new Uint8Array(2 * row + 2))
    result[row] = value
  }
  return result
}

/** Makes a painter that keeps its meshes under `parent`, whose space should be the view's. */
export function createPainter(parent: Object3D, options: PainterOptions = {}): Painter {
  const { mode = 'instanced', onMesh, onMaterial, onSkeleton, impostorMegabytes = 64 } = options
  if (mode !== 'instanced' && mode !== 'batched') {
    throw new FarfieldError(`A painter's mode must be 'instanced' or 'batched', but is '${mode}'.`)
  }
  // This sits at the eye. three.js cancels it against the camera in f64, so the GPU sees only small numbers.
  const root = new Group()
  const byChain = new Map<MeshChain | ThreeChain, Model>()
  const models: Model[] = []
  const all: Sheet[] = []
  const sheets: Sheets = {
    add(sheet) {
      all.push(sheet)
      root.add(sheet.mesh)
      onMesh?.(sheet.mesh)
    },
    delete(sheet) {
      all.splice(all.indexOf(sheet), 1)
      root.remove(sheet.mesh)
    },
  }
  let renderers: Renderers | undefined
  const stage: Stage = {
    root,
    sheets,
    onMesh,
    ledger: new Ledger(),
    materials: new Materials((made, source) => onMaterial?.(made, source) ?? undefined),
    boneTextures: new Shared(createBoneTexture, (texture) => texture.dispose()),
    createTarget:
      mode === 'batched'
        ? createBatches(sheets)
        : (level, look, isMirrored) => new InstancedTarget(level, look, isMirrored, sheets),
    impostorBytes: checkPositive("A painter's impostorMegabytes", impostorMegabytes) * 2 ** 20,
    renderers: () => (renderers ??= new Renderers(root)),
  }
  const brush = new Brush(root.position, onSkeleton)
  let marks: Uint8Array = new Uint8Array(0)
  let state: 'idle' | 'drawing' | 'disposed' = 'idle'
  parent.add(root)

  function checkDrawing(call: string): void {
    if (state === 'disposed') throw new FarfieldError('This painter was disposed.')
    if (state === 'idle') throw new FarfieldError(`Call begin before ${call}.`)
  }

  function modelOf(chain: MeshChain | ThreeChain): Model {
    let model = byChain.get(chain)
    if (!model) {
      model = new Model(chain, stage)
      byChain.set(chain, model)
      models.push(model)
    }
    return model
  }

  function release(chain: MeshChain | ThreeChain): void {
    const model = byChain.get(chain)
    if (!model) return
    byChain.delete(chain)
    models.splice(models.indexOf(model), 1)
    model.dispose()
  }

  return {
    begin(view) {
      if (state === 'disposed') checkDrawing('begin')
      checkView(view)
      state = 'drawing'
      root.position.copy(view)
      for (let i = 0; i < all.length; i++) all[i].begin()
      for (let i = 0; i < models.length; i++) models[i].begin()
    },
    draw(chain, instances, list) {
      checkDrawing('draw')
      checkList(instances, list)
      const model = list.count > 0 ? modelOf(chain) : byChain.get(chain)
      if (!model) return
      model.draws++
      if (list.count > 0) brush.paint(model, instances, list)
    },
    cast(chain, instances, list, drawn) {
      checkDrawing('cast')
      checkList(instances, list)
      if (drawn) checkList(instances, drawn)
      if (list.count === 0) return
      const model = modelOf(chain)
      marks = mark(marks, list, 0)
      if (drawn) marks = mark(marks, drawn, 1)
      brush.paint(model, instances, list, marks)
    },
    end() {
      checkDrawing('end')
      state = 'idle'
      for (let i = 0; i < all.length; i++) all[i].end()
      for (let i = 0; i < models.length; i++) models[i].end()
      stage.ledger.upload()
    },
    ready: () => stage.materials.textures.ready(),
    release,
    dispose() {
      state = 'disposed'
      for (const chain of byChain.keys()) release(chain)
      renderers?.dispose()
      stage.ledger.dispose()
      root.removeFromParent()
    },
  }
}
