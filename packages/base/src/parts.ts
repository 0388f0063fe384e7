/** Properties that tell each kind of part from the rest, so that a tool need not import what a game doesn't use. */
const MARKS = {
  scheduler: ['systems', 'phases', 'time'],
  population: ['census', 'references', 'explain'],
  levels: ['ladder', 'explain', 'onEnter'],
  stream: ['chunks', 'preload', 'present'],
  view: ['projection', 'fieldOfView', 'qw'],
  cells: ['layout', 'isOpen', 'locate'],
  cellLayout: ['cellCount', 'portals'],
  awakeCells: ['isAwake', 'onWake'],
  portalCuller: ['cull', 'passes', 'passCount'],
  proxyTree: ['kindCounts', 'nodes', 'things'],
  proxyWalk: ['proxies', 'considered', 'select'],
}

type PartKind = keyof typeof MARKS | 'world'

const isOfKind = (kind: PartKind, value: object): boolean =>
  // A table has the same mark as a world, and a capacity of its own.
  kind === 'world'
    ? Symbol.for('farfield.storage') in value && !('capacity' in value)
    : MARKS[kind].every((key) => key in value)

/** For tools. Returns a function that lists a game's parts of one kind, each under the name of its property. */
export function findParts(game: object): <Part>(kind: PartKind) => [name: string, part: Part][] {
  const names = new Map<object, string>()
  const collect = (owner: object, prefix: string): void => {
    for (const [key, value] of Object.entries(owner)) {
      if (typeof value === 'object' && value && !ArrayBuffer.isView(value) && !names.has(value))
        names.set(value, prefix + key)
    }
  }
  collect(game, '')
  // One step further finds a plugin's levels, or a list of populations.
  for (const [value, name] of [...names]) collect(value, `${name}.`)
  return <Part>(kind: PartKind) =>
    [...names].filter(([value]) => isOfKind(kind, value)).map(([value, name]): [string, Part] => [name, value as Part])
}
