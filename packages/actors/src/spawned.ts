import { defineComponent, field } from '@farfield/soa'

/** Which row an entity came from. It is all that a stage remembers, so saving it is enough. */
export const Spawned = defineComponent('Spawned', {
  /** A layout's file, or a template's name. */
  source: field.string(),
  isFromLayout: field.bool(),
  id: field.string(),
  /** The entity with `LoadedLayout`, or the template's root. A generated leaf has none, and owns itself. */
  owner: field.entity(),
  seed: field.u32(),
  /** How many updates the catalog had had when this last followed it. Only a folded actor falls behind. */
  edition: field.u32(),
})

/** On an entity of its own, for each load. */
export const LoadedLayout = defineComponent('LoadedLayout', {
  file: field.string(),
  origin: field.vec3(field.f64()),
  /** −1 if its name seeds it. */
  seed: field.f64(-1),
})
