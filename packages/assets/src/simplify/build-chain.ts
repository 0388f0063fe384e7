import { checkInteger, type Mesh, type MeshChain } from '@farfield/base'
import { MeshoptSimplifier } from 'meshoptimizer/simplifier'
import { checkMesh } from '../check-mesh'
import { gaugeOf } from './distance'
import { findSmooth, levelOf } from './level'
import { Simplifier } from './simplifier'
import { Surface } from './surface'
import { weld } from './weld'

export interface ChainOptions {
  /** The most levels, the mesh itself included. Default 16. */
  levels?: number
  /** A level with no more triangles than this is the last. Default 16. */
  triangles?: number
}

interface Step {
  readonly corners: Uint32Array
  readonly error: number
}

/** As shares of the mesh's extent. Below the first is rounding, and above the second no likeness is left. */
const LEAST_ERROR = 1e-6
const MOST_ERROR = 0.25

/**
 * Makes ever coarser levels, each with about half the triangles of the last. meshoptimizer's own figure is an average
 * over planes, so each level's error is measured against the mesh instead.
 */
export async function buildChain(mesh: Mesh, options: ChainOptions = {}): Promise<MeshChain> {
  const { levels = 16, triangles = 16 } = options
  checkInteger("A chain's levels", levels, 1, 31)
  checkInteger("A chain's triangles", triangles, 1, 0xffffffff)
  checkMesh('The mesh', mesh)
  const finest = { ...mesh, error: 0 }
  const welded = levels > 1 ? weld(mesh) : undefined
  if (!welded || welded.corners.length <= 3 * triangles) return { levels: [finest] }

  await MeshoptSimplifier.ready
  const { positions } = welded.vertices
  const extent = MeshoptSimplifier.getScale(positions, 3)
  const simplifier = new Simplifier(welded)
  const distanceTo = gaugeOf(new Surface(positions, welded.corners))
  const stepFrom = (finer: Uint32Array): Step | undefined => {
    if (finer.length <= 3 * triangles) return undefined
    for (const corners of simplifier.halvings(finer)) {
      const error = distanceTo(new Surface(positions, corners), LEAST_ERROR * extent)
      if (error <= MOST_ERROR * extent) return { corners, error }
    }
    return undefined
  }
  const steps: Step[] = []
  while (steps.length < levels - 1) {
    const step = stepFrom(steps.at(-1)?.corners ?? welded.corners)
    if (!step) break
    // A level that is no truer than a coarser one would never be chosen.
    while ((steps.at(-1)?.error ?? -1) >= step.error) steps.pop()
    steps.push(step)
  }
  const isSmooth = findSmooth(welded)
  const coarser = steps.map(({ corners, error }) => ({ ...levelOf(welded, isSmooth, corners, mesh.parts), error }))
  return { levels: [finest, ...coarser] }
}
