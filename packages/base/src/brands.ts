/** `Symbol.for`, so that a package that can't import this one, or another copy of it, can brand its objects too. */
const BRAND = Symbol.for('farfield.brand')

type Branded =
  | 'scheduler'
  | 'population'
  | 'living'
  | 'levels'
  | 'stream'
  | 'cells'
  | 'awakeCells'
  | 'doorSight'
  | 'portalCuller'
  | 'proxyWalk'
  | 'occluder'

/** These are plain data, which a game may write by hand, so they are known by their fields. */
const FIELDS = {
  view: ['projection', 'fieldOfView', 'qw'],
  cellLayout: ['cellCount', 'portals'],
  proxyTree: ['kindCounts', 'nodes', 'things'],
}

type Kind = Branded | 'world' | keyof typeof FIELDS

/** Marks your stand-in for one of Farfield's objects, so that tools find it. A copy or an heir has the mark too. */
export const brand = <T extends object>(kind: Branded, value: T): T => Object.assign(value, { [BRAND]: kind })

const isOfKind = (kind: Kind, value: object): boolean =>
  // A world is the game's own object, so its mark is hidden. A table has that too, and a capacity of its own.
  kind === 'world'
    ? Symbol.for('farfield.storage') in value && !('capacity' in value)
    : kind in FIELDS
      ? FIELDS[kind as keyof typeof FIELDS].every((key) => key in value)
      : BRAND in value && value[BRAND] === kind

/**
 * Finds what a game is made of, for tools. It returns a function that lists the game's objects of one kind, such as its
 * populations, each under the name of its property or plugin. It has nothing to do with a leaf's `parts`.
 */
export function findParts(game: object): <T>(kind: Kind) => [name: string, found: T][] {
  const names = new Map<object, string>()
  function add(value: unknown, name: string): void {
    if (typeof value === 'object' && value && !ArrayBuffer.isView(value) && !names.has(value)) names.set(value, name)
  }
  function addProperties(owner: object, prefix: string): void {
    for (const [key, value] of Object.entries(owner)) add(value, prefix + key)
  }
  const find = <T>(kind: Kind) =>
    [...names].filter(([value]) => isOfKind(kind, value)).map(([value, name]): [string, T] => [name, value as T])

  addProperties(game, '')
  // One step further finds a plugin's levels, or a list of populations.
  for (const [value, name] of [...names]) addProperties(value, `${name}.`)
  // A game may hand out a wrapper of a plugin, which then stands for it.
  const shown = new Set([...names.keys()].map((value) => (value as { name?: unknown }).name))
  for (const [, { plugins }] of find<{ plugins: { name: string }[] }>('scheduler')) {
    for (const plugin of plugins.filter(({ name }) => !shown.has(name))) {
      add(plugin, plugin.name)
      addProperties(plugin, `${plugin.name}.`)
    }
  }
  return find
}
