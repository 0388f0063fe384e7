// The quay runs along Z, with the sea on its +X side. Its sections are leaves too, so it needs no collider 130 km long.
import { ColliderDesc, RigidBodyDesc } from '@dimforge/rapier3d-deterministic-compat'
import { type Collective, defineLeaf, lattice } from '@farfield/collective'
import { defineBody } from '@farfield/rapier'

/** The side of a yard, which has one pile of crates and one gang. A section is three yards wide and two long. */
export const YARD = 16
export const [COLUMNS, ROWS] = [3, 2]
export const SECTION = ROWS * YARD
/** From the middle of the quay to the water, and to the warehouses. */
export const HALF_WIDTH = 26
/** The harbour is so shallow that what falls in seems to float. */
export const [WATER, SEA_BED] = [-1.5, -2.1]

export const Section = defineLeaf({ name: 'section', radius: 64 })

export const sectionBody = defineBody(Section, {
  body: RigidBodyDesc.fixed(),
  colliders: [
    ColliderDesc.cuboid(HALF_WIDTH, 2, SECTION / 2).setTranslation(0, -2, 0),
    ColliderDesc.cuboid(8, 8, SECTION / 2).setTranslation(-HALF_WIDTH - 8, 4, 0),
  ],
})

export const quayOf = (sections: number) =>
  lattice(Section, { name: 'quay', count: sections, spacing: SECTION, columns: 1 })

export const yardsOf = (name: string, member: Collective, sections: number) =>
  lattice(member, { name, count: COLUMNS * ROWS * sections, spacing: YARD, columns: COLUMNS, reach: 11 })
