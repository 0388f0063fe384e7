import { checkInteger, type Mesh, type MeshChain } from '@farfield/base'
import { MeshoptSimplifier } from 'meshoptimizer/simplifier'
import { checkMesh } from '../check-mesh'
import { findSmooth, levelOf } from './level'
import { createStepper, type Step } from './stepper'
import { weld } from './weld'

/** Where a chain ends. */
export interface ChainOptions {
  /** The most levels, up to 31, the mesh itself included. Default 16. */
  levels?: number
  /** A level with no more triangles than this is the last. Default 16. */
  triangles?: number
}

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
  const stepFrom = createStepper(welded)
  const steps: Step[] = []
  while (steps.length < levels - 1) {
    const finer = steps.at(-1)?.corners ?? welded.corners
    const step = finer.length > 3 * triangles && stepFrom(finer)
    if (!step) break
    // A level that is no truer than a coarser one would never be chosen.
    while ((steps.at(-1)?.error ?? -1) >= step.error) steps.pop()
    steps.push(step)
  }
  const isSmooth = findSmooth(welded)
  const coarser = steps.map(({ corners, error }) => ({ ...levelOf(welded, isSmooth, corners, mesh.parts), error }))
  return { levels: [finest, ...coarser] }
}
