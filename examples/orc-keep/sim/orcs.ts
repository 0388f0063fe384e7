// Orcs are leaves. A camp's are generated from its template, and those that a layout places are adopted.
import type { Catalog, Library } from '@farfield/actors'
import { atan2, cos, setRotation, sin } from '@farfield/base'
import { defineCollective, defineLeaf, type Population } from '@farfield/collective'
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
  path: ({ offset }, _, pose) => setRotation(pose, atan2(offset.x, offset.z), 0),
})

function campsOf(catalog: Catalog, layout: string) {
  return catalog.layout(layout).flatMap((row) => {
    const said = row.parts().find(({ component }) => component === Camp)?.values
    if (!said) return []
    const [{ x, y, z }, name] = [row.pose, `${said.get('template')}`]
    // The game goes on while a designer is still typing the template's name.
    if (!catalog.library.templates.some((template) => template.name === name)) {
      console.warn(`The camp ${row.actor.id} is empty, since there is no template ${JSON.stringify(name)}.`)
      return []
    }
    const key = [row.actor.id, name, x, y, z].join()
    return { key, at: row.pose, count: row.kept(Camp).count ?? 0, template: catalog.template(name) }
  })
}

/** The orcs of a layout's camps, who sit in a spiral around each fire. `size` replaces the counts in the files. */
export function defineWarbands(catalog: Catalog, layout: string, size?: number) {
  /** Every camp that the files have had. One that moves, or names another template, counts as a new one. */
  const known: ReturnType<typeof campsOf> = []
  let bands = new Map<string, { at: number[]; count: number }>()
  let mustered: Library | undefined

  const Warband = defineCollective({
    name: 'warband',
    member: Orc,
    count: MOST_ORCS,
    traits: (_, { at: [camp, first] }) => ({ ...known[camp], first }),
    position: ({ at }) => at,
    generate(draw, slot, { template, first }) {
      const [angle, radius] = [(first + slot) * GOLDEN_ANGLE, 1.2 * Math.sqrt(first + slot + 3)]
      return { offset: { x: radius * sin(angle), y: 0, z: radius * cos(angle) }, with: template.generate(draw) }
    },
  })

  /** A root can't change its size, so each orc that a file counts is a root, which comes and goes with its records. */
  function bandsOf(camps: typeof known) {
    return camps.flatMap((camp, i) => {
      if (!known.some(({ key }) => key === camp.key)) known.push(camp)
      const number = known.findIndex(({ key }) => key === camp.key)
      if (size === undefined)
        return Array.from({ length: camp.count }, (_, first) => ({ at: [number, first], count: 1 }))
      const count = Math.floor((size + i) / camps.length)
      return count > 0 ? { at: [number, 0], count } : []
    })
  }

  /** Brings the roots up to date, if the files have changed. */
  function muster(population: Population): void {
    if (mustered === catalog.library) return
    mustered = catalog.library
    // What was made from a file that is gone stays as it is.
    if (!mustered.layouts.some(({ name, file }) => [name, file].includes(layout))) return
    const old = bands
    bands = new Map(bandsOf(campsOf(catalog, layout)).map((band) => [band.at.join(), band]))
    for (const [key, { at }] of old) if (!bands.has(key)) population.removeRoot(Warband, at)
    for (const [key, { at, count }] of bands) if (!old.has(key)) population.addRoot(Warband, at, count)
  }

  return { Warband, muster }
}
