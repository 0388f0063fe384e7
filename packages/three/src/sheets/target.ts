import { type BatchedMesh, type InstancedMesh, Sphere } from 'three'
import type { Level } from '../chains/convert'
import type { Run } from '../run'
import type { Look } from '../shading/outfit'
import type { Source } from '../source'

/** Takes the copies of one level that have one look and one handedness. */
export interface Target {
  add(run: Run, source: Source): void
  dispose(): void
}

/** Holds a three.js object that is refilled for each picture. */
export interface Sheet {
  readonly mesh: InstancedMesh | BatchedMesh
  begin(): void
  end(): void
}

export interface Sheets {
  add(sheet: Sheet): void
  delete(sheet: Sheet): void
}

export type CreateTarget = (level: Level, look: Look, isMirrored: boolean) => Target

export function prepare(mesh: InstancedMesh | BatchedMesh, isMirrored: boolean): void {
  // The lists are already culled, and bounds that three.js worked out once would go stale.
  mesh.frustumCulled = false
  mesh.boundingSphere = new Sphere(undefined, Number.POSITIVE_INFINITY)
  // three.js picks the winding for a whole object, so mirrored copies go, mirrored back, in a mirrored object.
  if (isMirrored) mesh.scale.x = -1
  mesh.updateMatrix()
  mesh.matrixAutoUpdate = false
  mesh.visible = false
}
