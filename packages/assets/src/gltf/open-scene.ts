import { FarfieldError } from '@farfield/base'
import type { Accessor, GLTF } from '@gltf-transform/core'
import { readAccessors, warnOfStrays } from './accessors'
import { Bones } from './bones'
import { checkGltf } from './check'
import { openContainer } from './container'
import { Refusal, Warnings } from './refusal'
import { mendAttributes, settleCompression } from './repair'
import { type SideFiles, sidePathsOf } from './resources'
import { type Resting, restPoseOf } from './rest-pose'
import { type Placement, placementsOf } from './scene'
import { type Motion, motionsOf } from './tracks'
import { type Tree, treeOf } from './tree'
import { Views } from './views'

/** What a model is called, and where the rest of it is. */
export interface ReadModelOptions {
  /** The name that errors start with. */
  file?: string
  /**
   * Supplies a buffer or an image that is in another file, by its path from the model, or undefined if it is missing.
   */
  sideFiles?: SideFiles
  /** Hears the path of each other file that the model names, even one that isn't needed. */
  onSideFile?: (path: string) => void
}

/** A file's default scene, checked and decoded. No image has been read. */
export interface OpenScene {
  readonly json: GLTF.IGLTF
  readonly tree: Tree
  readonly views: Views
  readonly accessors: readonly Accessor[]
  readonly placements: readonly Placement[]
  readonly motions: readonly Motion[]
  readonly pose: readonly Resting[]
  readonly bones: Bones
  readonly warnings: Warnings
}

/** Sees the scene as the JSON states it, and may refuse it before any buffer is read. */
export type Preview = (stated: Pick<OpenScene, 'json' | 'tree' | 'placements' | 'warnings'>) => void

async function open(
  bytes: Uint8Array,
  { sideFiles, onSideFile }: ReadModelOptions,
  preview?: Preview,
): Promise<OpenScene> {
  const container = openContainer(bytes)
  const { json } = container
  const warnings = new Warnings()
  checkGltf(json)
  if (onSideFile) for (const path of sidePathsOf(json)) onSideFile(path)
  settleCompression(json, warnings)
  const tree = treeOf(json, warnings)
  const views = new Views(container, sideFiles)
  const stated = placementsOf(json, tree)
  preview?.({ json, tree, placements: stated, warnings })
  const accessors = await readAccessors(json, views, stated)
  mendAttributes(json, accessors, warnings)
  // The counts that were stated passed the limits before anything was read. Now the true ones must.
  const placements = placementsOf(json, tree)
  warnOfStrays(json, views, accessors, placements, warnings)
  const motions = motionsOf(json, accessors, warnings)
  const pose = restPoseOf(json, tree, motions)
  const bones = new Bones(json, accessors, pose, warnings)
  return { json, tree, views, accessors, placements, motions, pose, bones, warnings }
}

/** Hands a file's scene to `read`, and puts the file's name in front of whatever is refused. */
export async function readScene<T>(
  bytes: Uint8Array,
  options: ReadModelOptions,
  read: (scene: OpenScene) => T | Promise<T>,
  preview?: Preview,
): Promise<T> {
  const { file = 'model' } = options
  try {
    return await read(await open(bytes, options, preview))
  } catch (error) {
    if (error instanceof RangeError && /allocat/i.test(error.message))
      throw new FarfieldError(`${file}: This is too large for the memory that there is.`)
    throw error instanceof Refusal ? new FarfieldError(`${file}${error.place}: ${error.message}`) : error
  }
}
