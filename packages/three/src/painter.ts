import {
  checkInteger,
  checkView,
  type DrawList,
  FarfieldError,
  type Instances,
  type MeshChain,
  type View,
} from '@farfield/base'
import { type BatchedMesh, Color, Group, type InstancedMesh, Matrix4, type Object3D, Quaternion, Vector3 } from 'three'
import { createBatches } from './batched'
import { type Converted, convertChain, type ThreeChain } from './chains'
import { InstancedTarget } from './instanced'
import { Materials } from './materials'
import { readPosition, readShape, rowsOf } from './placement'
import type { CreateTarget, Sheet, Sheets, Target } from './target'

export interface PainterOptions {
  /** An `InstancedMesh` for each level in use, or a `BatchedMesh` for each material. Default `instanced`. */
  mode?: 'instanced' | 'batched'
  /** Sees each mesh that the painter makes, to set its shadows, layers or render order. */
  onMesh?(mesh: InstancedMesh | BatchedMesh): void
}

export interface Painter {
  /** Starts a picture, in place of the last. */
  begin(view: View): void
  /** Adds to the picture. A chain is converted when it is first drawn, and must not change. */
  draw(chain: MeshChain | ThreeChain, instances: Instances, list: DrawList): void
  /** Finishes the picture. Call it before three.js renders. */
  end(): void
  /** Waits for the image files of the chains drawn so far. It rejects if one could not be decoded. */
  ready(): Promise<void>
  /** Frees what was made for a chain. It may be drawn again. */
  release(chain: MeshChain | ThreeChain): void
  dispose(): void
}

interface Loaded {
  readonly levels: Converted[]
  /** Two for each level, made on first need. The second takes mirrored copies. */
  readonly targets: (Target | undefined)[]
}

function checkList(instances: Instances, list: DrawList): void {
  const { count, ids, levels } = list
  const rows = rowsOf(instances, list)
  if (ids && count > ids.length) {
    throw new FarfieldError(`A draw list's count is ${count}, but it has only ${ids.length} ids.`)
  }
  for (let i = 0; i < count; i++) {
    const row = ids ? ids[i] : i
    if (row >>> 0 !== row || row >= rows) {
      throw new FarfieldError(`Entry ${i} of a draw list is row ${row}, but a column has only ${rows} values.`)
    }
    if (levels && levels[row] >>> 0 !== levels[row]) {
      throw new FarfieldError(`A level must be a whole number from 0, but that of row ${row} is ${levels[row]}.`)
    }
  }
}

/** Draws lists of instances into meshes that it keeps under `parent`, which is usually the scene. */
export function createPainter(parent: Object3D, { mode = 'instanced', onMesh }: PainterOptions = {}): Painter {
  if (mode !== 'instanced' && mode !== 'batched') {
    throw new FarfieldError(`A painter's mode must be 'instanced' or 'batched', but is '${mode}'.`)
  }
  // This sits at the eye. three.js cancels it against the camera in f64, so the GPU sees only small numbers.
  const root = new Group()
  const chains = new Map<MeshChain | ThreeChain, Loaded>()
  const materials = new Materials()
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
  const createTarget: CreateTarget =
    mode === 'batched' ? createBatches(sheets) : (level, isMirrored) => new InstancedTarget(level, isMirrored, sheets)
  const position = new Vector3()
  const rotation = new Quaternion()
  const scale = new Vector3()
  const matrix = new Matrix4()
  const tint = new Color()
  const linear = Float64Array.from({ length: 256 }, (_, byte) => tint.setHex(byte * 0x010101).b)
  let state: 'idle' | 'drawing' | 'disposed' = 'idle'
  parent.add(root)

  function checkDrawing(call: string): void {
    if (state === 'disposed') throw new FarfieldError('This painter was disposed.')
    if (state === 'idle') throw new FarfieldError(`Call begin before ${call}.`)
  }

  function release(chain: MeshChain | ThreeChain): void {
    const loaded = chains.get(chain)
    if (!loaded) return
    chains.delete(chain)
    for (const target of loaded.targets) target?.dispose()
    for (const level of loaded.levels) level.dispose()
  }

  return {
    begin(view) {
      if (state === 'disposed') checkDrawing('begin')
      checkView(view)
      state = 'drawing'
      root.position.copy(view)
      for (let i = 0; i < all.length; i++) all[i].begin()
    },
    draw(chain, instances, list) {
      checkDrawing('draw')
      const { count, ids, levels } = list
      if (checkInteger("A draw list's count", count, 0, 0x1000000) === 0) return
      checkList(instances, list)
      let loaded = chains.get(chain)
      if (!loaded) {
        loaded = { levels: convertChain(chain, materials), targets: new Array(2 * chain.levels.length).fill(undefined) }
        chains.set(chain, loaded)
      }
      const { targets } = loaded
      const { color } = instances
      const last = loaded.levels.length - 1
      const { elements } = matrix
      rotation.identity()
      scale.setScalar(1)
      tint.setScalar(1)
      for (let i = 0; i < count; i++) {
        const row = ids ? ids[i] : i
        readPosition(instances, list, row, position)
        readShape(instances, row, rotation, scale)
        matrix.compose(position.sub(root.position), rotation, scale)
        const isMirrored = scale.x * scale.y * scale.z < 0
        if (isMirrored) for (let at = 0; at < 16; at += 4) elements[at] = -elements[at]
        if (color) {
          tint.r = linear[(color[row] >> 16) & 255]
          tint.g = linear[(color[row] >> 8) & 255]
          tint.b = linear[color[row] & 255]
        }
        const level = levels ? Math.min(levels[row], last) : 0
        const which = 2 * level + (isMirrored ? 1 : 0)
        targets[which] ??= createTarget(loaded.levels[level], isMirrored)
        targets[which].add(matrix, tint)
      }
    },
    end() {
      checkDrawing('end')
      state = 'idle'
      for (let i = 0; i < all.length; i++) all[i].end()
    },
    ready: () => materials.ready(),
    release,
    dispose() {
      state = 'disposed'
      for (const chain of chains.keys()) release(chain)
      root.removeFromParent()
    },
  }
}
