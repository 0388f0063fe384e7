import { type Column, FarfieldError, openSaved, type Saveable, type SavedData, SavedValue } from '@farfield/base'
import { DEEPEST, typeOf } from '../stored/container'

type Fields = Record<string, unknown>

/** The keys that an object started with, each with its kind. It tells a changed game from keys that changed in play. */
type Shape = { readonly [key: string]: Shape | string }

const PASSED = 'passed over'
const STORAGE = /* @__PURE__ */ Symbol.for('farfield.storage')

const own = <T>(object: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.hasOwn(object, key) ? object[key] : undefined

/** Functions hold no data, and tables and worlds save their own columns, which are views of part of an arena. */
function isPassedOver(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return typeof value === 'function'
  if (Array.isArray(value)) return value.length > 0 && value.every((item) => !Array.isArray(item) && isPassedOver(item))
  return ArrayBuffer.isView(value) ? value.byteLength < value.buffer.byteLength : STORAGE in value
}

function kindOf(value: unknown): string {
  if (value === null) return 'null'
  if (isPassedOver(value)) return PASSED
  if (typeof value !== 'object') return typeof value
  if (Array.isArray(value)) return 'list'
  if (typeOf(value)) return 'typed array'
  return [Object.prototype, null].includes(Object.getPrototypeOf(value)) ? 'object' : 'instance'
}

const isObject = (value: unknown): value is Fields => kindOf(value) === 'object'
const kindIn = (shape: Shape | string | undefined): string | undefined => (typeof shape === 'object' ? 'object' : shape)

/** Leaves out what only has a getter, which follows from the rest. */
const keysOf = (object: object): string[] =>
  Object.keys(object).filter((key) => {
    const { get, set } = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor
    return !get || set
  })

/** Also adds every object and list inside it to `found`. */
function shapeOf(object: Fields, keys: readonly string[], found: WeakSet<object>, depth = 0): Shape {
  const entries = keys.map((key) => {
    const [value, kind] = [object[key] as Fields, kindOf(object[key])]
    if (kind === 'typed array') found.add(value)
    if ((kind !== 'object' && kind !== 'list') || found.has(value) || depth > DEEPEST) return [key, kind]
    found.add(value)
    const inner = shapeOf(value, keysOf(value), found, depth + 1)
    return [key, kind === 'object' ? inner : kind]
  })
  return Object.fromEntries(entries)
}

/** Marks the keys that are passed over by now, so that a load doesn't take them for deleted. */
function markPassed(shape: Shape, object: Fields): Shape {
  const entries = Object.entries(shape).map(([key, inner]) => {
    const value = object[key]
    if (typeof inner === 'object' && isObject(value)) return [key, markPassed(inner, value)]
    return [key, isPassedOver(value) ? PASSED : inner]
  })
  return Object.fromEntries(entries)
}

function copyFields(object: Fields, keys: readonly string[], prefix: string, outer: readonly unknown[]): Fields {
  const saved = keys.filter((key) => object[key] !== undefined && !isPassedOver(object[key]))
  return Object.fromEntries(saved.map((key) => [key, copy(object[key], prefix + key, outer)]))
}

function copy(value: unknown, path: string, outer: readonly unknown[]): unknown {
  const kind = kindOf(value)
  if (kind === 'number' || kind === 'boolean' || kind === 'string' || kind === 'null') return value
  if (kind === 'typed array') return structuredClone(value)
  if (outer.includes(value) || outer.length > DEEPEST)
    throw new FarfieldError(`savedFields can't save "${path}", which holds itself or is over ${DEEPEST} deep.`)
  const inner = [...outer, value]
  if (kind === 'list') return Array.from(value as unknown[], (item, i) => copy(item, `${path}[${i}]`, inner))
  if (isObject(value)) return copyFields(value, keysOf(value), `${path}.`, inner)
  throw new FarfieldError(
    `savedFields can't save "${path}", which is not plain data. ` +
      'Give it a section of its own, and pass savedFields the keys to save.',
  )
}

function readShape(saved: SavedValue): Shape {
  const inner = (part: SavedValue) => (typeof part.value === 'string' ? part.value : readShape(part))
  return Object.fromEntries(saved.keys().map((key) => [key, inner(saved.get(key))]))
}

/** Version 1 held only these, so other keys are missing from it without being new. */
const wasInVersion1 = (value: unknown): boolean =>
  Array.isArray(value)
    ? value.every((item) => typeof item === 'number')
    : ['number', 'boolean', 'string'].includes(typeof value)

/** One load. It checks everything before it writes anything. */
class Loading {
  readonly losses: [gone: string[], appeared: string[]][] = []
  /** By saved object, so that they follow it through a migration. */
  private readonly shapes = new Map<Fields, { shape: Shape; deleted: string[] }>()
  /** By saved object, the keys that it lacks and that keep their present values. */
  private readonly spared = new Map<Fields, Set<string>>()
  private readonly filled = new Set<object>()

  constructor(private readonly originals: WeakSet<object>) {}

  noteShapes(saved: Fields, shape: Shape): void {
    const deleted = Object.keys(shape).filter((key) => shape[key] !== PASSED && !Object.hasOwn(saved, key))
    const added = Object.keys(saved).filter((key) => !Object.hasOwn(shape, key))
    this.shapes.set(saved, { shape: { ...shape, ...Object.fromEntries(added.map((key) => [key, 'added'])) }, deleted })
    for (const [key, inner] of Object.entries(shape)) {
      const value = own(saved, key)
      if (typeof inner === 'object' && isObject(value)) this.noteShapes(value, inner)
    }
  }

  /** Takes out of `saved` what the game no longer has. With `isClosed`, that is every key outside `shape`. */
  compare(reader: SavedValue, shape: Shape, present: Fields, name: string, isClosed = false): void {
    const saved = reader.value as Fields
    const old = this.shapes.get(saved)
    // An object that starts empty is a dictionary, whose keys are data.
    const isOpen = (key: string): boolean =>
      !isClosed && (!old || own(old.shape, key) === 'added' || Object.keys(shape).length === 0)
    const gone = Object.keys(saved).filter((key) =>
      Object.hasOwn(shape, key) ? shape[key] === PASSED && isPassedOver(present[key]) : !isOpen(key),
    )
    for (const key of gone) delete saved[key]
    const spared = Object.keys(shape).filter((key) => !Object.hasOwn(saved, key) && !old?.deleted.includes(key))
    const appeared = spared.filter((key) => shape[key] !== PASSED && !(old && Object.hasOwn(old.shape, key)))
    this.spared.set(saved, new Set(spared))
    if (gone.length > 0)
      this.losses.push([gone.map((key) => `${name}.${key}`), appeared.map((key) => `${name}.${key}`)])

    for (const [key, inner] of Object.entries(shape)) {
      const value = own(saved, key)
      if (value === undefined) continue
      const [kind, before] = [kindIn(inner), kindIn(old && own(old.shape, key))]
      // Play may put any kind of value in a key, so only a change to the kind that it starts with is refused.
      const isLoose = [kind, before, kindOf(value)].some((each) => each === 'null' || each === 'undefined')
      if (!isLoose && kind !== before && before !== 'added' && ![kind, kindOf(present[key])].includes(kindOf(value)))
        reader.get(key).refuse(`like ${JSON.stringify(present[key])}`)
      const now = present[key]
      if (typeof inner === 'object' && isObject(value))
        this.compare(reader.get(key), inner, isObject(now) ? now : {}, `${name}.${key}`)
    }
  }

  /** Those of `keys` that the save lacks were deleted in play, or have been added since. */
  write(object: Fields, saved: Fields, keys: readonly string[]): void {
    this.filled.add(object)
    for (const key of keys) {
      if (Object.hasOwn(saved, key) || this.spared.get(saved)?.has(key) || isPassedOver(object[key])) continue
      if (object[key] !== undefined && !(Object.hasOwn(object, key) && Reflect.deleteProperty(object, key)))
        object[key] = undefined
    }
    const listed = new Set(keys)
    for (const [key, value] of Object.entries(saved)) {
      const isThere = Object.hasOwn(object, key) || listed.has(key)
      const next = this.merge(isThere ? object[key] : undefined, value)
      // Defined, since assigning to a new key named __proto__ would change the prototype.
      if (!isThere)
        Object.defineProperty(object, key, { value: next, writable: true, enumerable: true, configurable: true })
      else if (!Object.is(object[key], next)) object[key] = next
    }
  }

  /**
   * Others may hold what was there from the start, so that is filled in place. What came later may be a constant that
   * the game shares, so it is replaced.
   */
  private merge(present: unknown, saved: unknown): unknown {
    if (typeof saved !== 'object' || saved === null) return saved
    const isAlike = kindOf(present) === kindOf(saved)
    const isOwn = isAlike && this.originals.has(present as object) && !this.filled.has(present as object)
    if (isOwn) this.filled.add(present as object)
    if (ArrayBuffer.isView(saved)) {
      const column = present as Float64Array
      if (!isOwn || typeOf(column) !== typeOf(saved) || column.length !== (saved as Column).length) return saved
      column.set(saved as Float64Array)
      return column
    }
    const isInPlace = isOwn && !Object.isFrozen(present)
    if (Array.isArray(saved)) {
      const list = isAlike ? (present as unknown[]) : []
      const items = saved.map((item, i) => this.merge(list[i], item))
      if (isInPlace) return Object.assign(list, items, { length: items.length })
      return isOwn && isSame(list, items) ? list : items
    }
    const object = (isInPlace ? present : isAlike ? { ...(present as Fields) } : {}) as Fields
    this.write(object, saved as Fields, keysOf(object))
    putInOrder(object, Object.keys(saved))
    return isOwn && !isInPlace && isSame(present as Fields, object) ? present : object
  }
}

function isSame(first: object, second: object): boolean {
  const [a, b] = [first, second].map((each) => Object.entries(each).flat())
  return a.length === b.length && a.every((item, i) => Object.is(item, b[i]))
}

/** Logic may loop over the keys, so their order is state too. */
function putInOrder(object: Fields, keys: readonly string[]): void {
  const wanted = new Set(keys)
  const present = Object.keys(object).filter((key) => wanted.has(key))
  if (!Object.isExtensible(object) || present.every((key, i) => key === keys[i])) return
  for (const key of keys) {
    const property = Object.getOwnPropertyDescriptor(object, key)
    if (property && Reflect.deleteProperty(object, key)) Object.defineProperty(object, key, property)
  }
}

/**
 * A section for an object's plain data, however it is nested, or only for some of its `keys`. It passes over functions,
 * tables and their columns. Call it while the object is as the game starts it.
 */
export function savedFields<T extends object>(object: T, ...keys: (keyof T & string)[]): Saveable<SavedData> {
  const owner = object as Fields
  const isClosed = keys.length > 0
  const listKeys = (): readonly string[] => (isClosed ? keys : keysOf(owner))
  const originals = new WeakSet<object>([owner])
  const shape = shapeOf(owner, listKeys(), originals)
  const newer = Object.keys(shape).filter((key) => !wasInVersion1(owner[key]))

  return {
    save() {
      const passed = keys.find((key) => isPassedOver(owner[key]))
      if (passed !== undefined)
        throw new FarfieldError(`savedFields can't save "${passed}", which is a function, a table or a column.`)
      const fields = copyFields(owner, listKeys(), '', [owner]) as SavedData
      return { format: 'fields', version: 2, fields, shape: markPassed(shape, owner) }
    },
    load(saved, upgrade, name = 'fields') {
      const data = openSaved(saved, 'fields', 2)
      const isOld = data.get('version').value === 1
      const fields = copyFields(data.get('fields').value as Fields, data.get('fields').keys(), '', [])
      const oldShape = isOld
        ? {
            ...Object.fromEntries(newer.map((key) => [key, PASSED])),
            ...shapeOf(fields, Object.keys(fields), new WeakSet()),
          }
        : readShape(data.get('shape'))
      const loading = new Loading(originals)
      loading.noteShapes(fields, oldShape)
      if (upgrade?.affects(name)) upgrade.apply(name, fields)
      loading.compare(new SavedValue(fields, 'fields', 'fields'), shape, owner, name, isClosed)
      for (const [gone, appeared] of loading.losses) upgrade?.drop(gone, appeared)
      // A list of numbers is filled in place even if the game has replaced it, since others may hold that too.
      for (const key of listKeys()) {
        const value = owner[key]
        if (Array.isArray(value) && wasInVersion1(value)) originals.add(value)
      }
      loading.write(
        owner,
        fields,
        listKeys().filter((key) => !isOld || Object.hasOwn(fields, key)),
      )
      if (!isClosed && !isOld) putInOrder(owner, Object.keys(fields))
    },
  }
}
