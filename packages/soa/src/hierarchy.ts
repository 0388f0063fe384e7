import { FarfieldError, writeBasis } from '@farfield/base'
import { defineComponent } from './component'
import { attach, detach, entityOf, handleOf, has } from './entity'
import { field } from './field'
import { queryOf } from './query'
import { Orientation, Position, Scale } from './standard'
import { columnsOf, stateOf } from './storage'
import type { World } from './world'

/** The entity that a child follows. Set it with `setParent`. */
export const Parent = defineComponent('Parent', { entity: field.entity() })

/** Where a child is in its parent's frame. */
export const LocalTransform = defineComponent('LocalTransform', {
  position: field.vec3(field.f64()),
  orientation: field.vec4(field.f32(), [0, 0, 0, 1]),
  scale: field.f32(1),
})

const parentOf = (world: World, entity: number): number =>
  has(world, entity, Parent) ? entityOf(world, columnsOf(world, Parent).entity[entity]) : 0

const cycleError = (entity: number): FarfieldError => new FarfieldError(`Entity ${entity} would be its own ancestor.`)

/**
 * Has a child follow a parent by its `LocalTransform`, from the next `updateTransforms`. With a parent of 0, the child
 * stays where it is. A cycle is refused.
 */
export function setParent(world: World, child: number, parent: number): void {
  if (parent === 0) {
    detach(world, child, Parent)
    return
  }
  let depth = stateOf(world).usedRows
  for (let ancestor = parent; ancestor !== 0; ancestor = parentOf(world, ancestor)) {
    if (ancestor === child || depth-- === 0) throw cycleError(ancestor)
  }
  attach(world, child, Parent.with({ entity: handleOf(world, parent) }), LocalTransform, Position, Orientation, Scale)
}

function createComposer(world: World): (child: number, parent: number) => void {
  const local = columnsOf(world, LocalTransform)
  const { x, y, z } = columnsOf(world, Position)
  const orientation = columnsOf(world, Orientation)
  const scale = columnsOf(world, Scale).value
  const [placed, turned, scaled] = [Position, Orientation, Scale].map((component) => queryOf(world, [component]))
  const q = { qx: 0, qy: 0, qz: 0, qw: 1 }
  const basis = new Float64Array(9)

  return (child, parent) => {
    const isTurned = turned.has(parent)
    q.qx = isTurned ? orientation.x[parent] : 0
    q.qy = isTurned ? orientation.y[parent] : 0
    q.qz = isTurned ? orientation.z[parent] : 0
    q.qw = isTurned ? orientation.w[parent] : 1
    writeBasis(q, basis)
    const size = scaled.has(parent) ? scale[parent] : 1
    const right = local.position.x[child] * size
    const up = local.position.y[child] * size
    const back = local.position.z[child] * size
    const isPlaced = placed.has(parent)
    if (placed.has(child)) {
      x[child] = (isPlaced ? x[parent] : 0) + basis[0] * right + basis[3] * up + basis[6] * back
      y[child] = (isPlaced ? y[parent] : 0) + basis[1] * right + basis[4] * up + basis[7] * back
      z[child] = (isPlaced ? z[parent] : 0) + basis[2] * right + basis[5] * up + basis[8] * back
    }
    if (scaled.has(child)) scale[child] = size * local.scale[child]
    if (!turned.has(child)) return
    const lx = local.orientation.x[child]
    const ly = local.orientation.y[child]
    const lz = local.orientation.z[child]
    const lw = local.orientation.w[child]
    orientation.x[child] = q.qw * lx + q.qx * lw + q.qy * lz - q.qz * ly
    orientation.y[child] = q.qw * ly - q.qx * lz + q.qy * lw + q.qz * lx
    orientation.z[child] = q.qw * lz + q.qx * ly - q.qy * lx + q.qz * lw
    orientation.w[child] = q.qw * lw - q.qx * lx - q.qy * ly - q.qz * lz
  }
}

function createUpdater(world: World): () => void {
  const { lease, rows } = stateOf(world)
  const children = queryOf(world, [Parent, LocalTransform])
  const parents = children.columns[0].entity
  const compose = createComposer(world)
  const doneInPass = lease.allocate(Float64Array, rows)
  const chain = lease.allocate(Uint32Array, rows)
  let pass = 0

  return () => {
    const ids = children.ids()
    pass++
    for (let i = 0; i < ids.length; i++) {
      // Climb to an ancestor that is up to date, then come back down. No recursion, so any depth works.
      let depth = 0
      for (
        let entity = ids[i];
        children.has(entity) && doneInPass[entity] !== pass;
        entity = entityOf(world, parents[entity])
      ) {
        if (depth === rows) throw cycleError(entity)
        chain[depth++] = entity
      }
      while (depth > 0) {
        const child = chain[--depth]
        const parent = entityOf(world, parents[child])
        if (parent === 0) detach(world, child, Parent)
        else compose(child, parent)
        doneInPass[child] = pass
      }
    }
  }
}

/** Writes each child's position, orientation and scale. A child whose parent is gone loses `Parent` and stays put. */
export function updateTransforms(world: World): void {
  stateOf(world).once(createUpdater, world)()
}
