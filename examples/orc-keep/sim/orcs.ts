// Orcs are leaves. A camp's are generated from its template, and those that a layout places are adopted.
import type { Catalog } from '@farfield/actors'
import { cos, setRotation, sin } from '@farfield/base'
import { defineCollective, defineLeaf } from '@farfield/collective'
import { Camp, Health } from './components'

const GOLDEN_ANGLE = 2.399963229728653
export const MOST_ORCS = 10_000

export const Orc = defineLeaf({
  name: 'orc',
  radius: 2,
  optional: [Health],
  // One that folds in the middle of a chase gives up, and doesn't run on through walls.
  coast: 0,
  // Until it first walks, it stands and faces its fire.
  topSpeed: 0,
  path: ({ slot }, _, pose) => setRotation(pose, slot * GOLDEN_ANGLE, 0),
})

/** A root for each of a layout's camps. Its orcs sit in a spiral around the fire. */
export function defineWarbands(catalog: Catalog, layout: string) {
  const camps = catalog.layout(layout).flatMap((row) => {
    const said = row.parts().find(({ component }) => component === Camp)?.values
    if (!said) return []
    return { at: row.pose, count: row.kept(Camp).count ?? 0, template: catalog.template(`${said.get('template')}`) }
  })
  const Warband = defineCollective({
    name: 'warband',
    member: Orc,
    count: MOST_ORCS,
    traits: (_, { at }) => camps[at[0]],
    position: ({ at }) => at,
    generate(draw, slot, { template }) {
      const [angle, radius] = [slot * GOLDEN_ANGLE, 1.2 * Math.sqrt(slot + 3)]
      return { offset: { x: radius * sin(angle), y: 0, z: radius * cos(angle) }, with: template.generate(draw) }
    },
  })
  return { Warband, camps }
}
