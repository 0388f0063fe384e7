import { type BatchedMesh, type Color, type InstancedMesh, type Matrix4, Sphere } from 'three'
import type { ThreeLevel } from './chains'

/** Takes the copies of one level that have one handedness. */
export interface Target {
  add(matrix: Matrix4, color: Color): void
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

export type CreateTarget = (level: ThreeLevel, isMirrored: boolean) => Target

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
