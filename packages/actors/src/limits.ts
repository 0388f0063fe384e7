export const LIMITS = {
  /** Bytes in a file, or characters in a text. */
  size: 16_000_000,
  /** Elements within elements, or brackets within brackets. */
  depth: 100,
  /** Elements in a file, or objects and lists. */
  elements: 500_000,
  /** Commas in a JSON file. */
  items: 3_000_000,
  /** Children within children. */
  nesting: 16,
  /** The templates that one is made of, by extending and mixing in. */
  ancestors: 256,
  /** Components and tags of an actor, attributes of a component, and options of an enum. */
  width: 256,
  /** Actors in all layouts and templates, with every child written out. */
  actors: 250_000,
  /** Attributes, components and tags that resolving copies or compares. */
  work: 20_000_000,
  /** Tiles in all the layers of a map, and in one field. */
  tiles: 50_000_000,
  nameLength: 200,
  /** Errors that one run lists, and likewise warnings. */
  problems: 200,
}
