/// <reference types="node" />
// Resolves a folder's files while Vite builds or serves, so that a game ships plain data and no parsers.
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path'
import { FarfieldError } from '@farfield/base'
import { isActorFile } from './files/extensions'
import type { ActorComponent, ActorGroup, Library } from './library'
import { readDocuments } from './node'
import { type FileSpan, Problems, showProblem } from './problems'
import { resolveDocuments } from './resolve/resolve'

/** The options of `actorFilesPlugin`. */
export interface ActorFilesOptions {
  /** Holds the templates, layouts and style guides, at any depth. It is relative to Vite's root. */
  folder: string
  /** What the game imports. Default `virtual:farfield/actors`. */
  id?: string
}

// The little of Vite that this uses, so that the package doesn't depend on it.
interface Config {
  readonly root: string
  readonly logger: { warn(message: string): void; error(message: string): void }
}

interface Server {
  readonly watcher: {
    add(path: string): unknown
    on(event: 'all', listener: (event: string, path: string) => void): unknown
  }
  readonly ws: {
    readonly clients: { readonly size: number }
    send(event: string, data: string): void
    send(
      payload: { type: 'full-reload' } | { type: 'error'; err: { message: string; stack: string; plugin: string } },
    ): void
    on(event: string, listener: () => void): void
  }
  readonly moduleGraph: { getModuleById(id: string): object | undefined; invalidateModule(module: object): void }
}

/** A Vite plugin. Only Vite calls its members. */
export interface ActorFilesPlugin {
  readonly name: string
  configResolved(config: Config): void
  configureServer(server: Server): void
  resolveId(id: string): string | undefined
  load(this: { addWatchFile(file: string): void }, id: string): Promise<string | undefined>
}

const NAME = 'farfield-actors'
/** Editors save in several steps. Vite's watcher is deaf to a file for 50 ms after a change, so the reading must outwait that. */
const SETTLING_MILLISECONDS = 70

/** Gives each item the next number, once. */
class Numbering<T> extends Map<T, number> {
  of(item: T): number {
    return this.get(item) ?? this.set(item, this.size).size - 1
  }
}

/** JSON in which actors share their components and places again, and paths are from the folder. */
function pack({ templates, layouts, guides }: Library, folder: string): string {
  const [components, places, files] = [
    new Numbering<ActorComponent>(),
    new Numbering<FileSpan>(),
    new Numbering<string>(),
  ]
  const shorten = (file: string) => relative(folder, file).replaceAll(sep, '/')
  // A map's tiles and properties go apart, since a property may be named `at` too.
  const packGroup = ({ map, ...group }: ActorGroup) => ({
    ...group,
    file: shorten(group.file),
    actors: group.actors.map((actor) => ({ ...actor, components: actor.components.map((one) => components.of(one)) })),
  })
  const library = { templates: templates.map(packGroup), layouts: layouts.map(packGroup) }
  const json = JSON.stringify([library, [...components.keys()]], (key, value) =>
    key === 'at' ? places.of(value) : value,
  )
  const rows = Array.from(places.keys(), ({ file, line, column, start, end }) => [
    files.of(file),
    line,
    column,
    start,
    end,
  ])
  return `[${json},${JSON.stringify([rows, Array.from(files.keys(), shorten), guides, layouts.map(({ map }) => map)])}]`
}

const moduleOf = (packed: string, event: string): string => `
function unpack(text) {
  const [[library, components], [rows, files, guides, maps]] = JSON.parse(text)
  const places = rows.map(([file, line, column, start, end]) => ({ file: files[file], line, column, start, end }))
  function locate(item) {
    item.at = places[item.at]
    item.attributes?.forEach(locate)
    if (item.inherited) locate(item.inherited)
  }
  components.forEach(locate)
  for (const { actors } of [...library.templates, ...library.layouts]) {
    actors.forEach(locate)
    for (const actor of actors) actor.components = actor.components.map((number) => components[number])
  }
  maps.forEach((map, i) => map && (library.layouts[i].map = map))
  return { ...library, guides }
}
let packed = ${JSON.stringify(packed)}
export let library = unpack(packed)
const listeners = new Set()
export function onUpdate(listener) {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}
if (import.meta.hot) {
  import.meta.hot.on(${JSON.stringify(event)}, (text) => {
    for (const overlay of globalThis.document?.querySelectorAll('vite-error-overlay') ?? []) {
      if (overlay.shadowRoot?.querySelector('.plugin')?.textContent.includes('${NAME}')) overlay.close()
    }
    if (text === packed) return
    packed = text
    library = unpack(text)
    for (const listener of [...listeners]) listener(library)
  })
  import.meta.hot.send(${JSON.stringify(`${event}:hello`)})
}
`

/**
 * Creates a Vite plugin that resolves the actor files below a folder, ships them as plain data, and reloads them as
 * they are edited.
 */
export function actorFilesPlugin({
  folder: given,
  id = 'virtual:farfield/actors',
}: ActorFilesOptions): ActorFilesPlugin {
  const moduleId = `\0${id}`
  let folder = resolve(given)
  let logger: Config['logger'] = console
  /** The last files that had no errors, and what is wrong with those on disk. */
  let packed: string | undefined
  let failure: string | undefined
  let reading: Promise<string[]> | undefined
  /** The templates and tilesets of Tiled's maps, which may lie outside the folder. */
  const links = new Set<string>()
  let watcher: Server['watcher'] | undefined

  function onLink(file: string): void {
    if (!links.has(file)) watcher?.add(file)
    links.add(file)
  }

  /** Returns the files that it read. */
  async function read(): Promise<string[]> {
    const problems = new Problems()
    const documents = await readDocuments([folder], problems, onLink)
    const library = resolveDocuments(documents, problems)
    const report = problems.list().map(showProblem).join('\n')
    failure = problems.hasErrors ? report : undefined
    if (!failure) packed = pack(library, folder)
    if (report && !failure) logger.warn(report)
    return [...documents.map(({ source }) => source.file), ...links]
  }

  function watch({ watcher, ws, moduleGraph }: Server): void {
    function showFailure(): void {
      // With no page open, Vite would keep the error for the next one, even if the file is mended by then.
      if (failure && ws.clients.size > 0) ws.send({ type: 'error', err: { message: failure, stack: '', plugin: NAME } })
    }
    async function refresh(): Promise<string[]> {
      const hadStarted = packed !== undefined
      const files = await read()
      const module = moduleGraph.getModuleById(moduleId)
      if (module) moduleGraph.invalidateModule(module)
      if (failure) {
        logger.error(failure)
        showFailure()
      } else if (hadStarted && packed) ws.send(id, packed)
      else ws.send({ type: 'full-reload' })
      return files
    }
    let timer: NodeJS.Timeout | undefined
    watcher.add(folder)
    watcher.on('all', (_, path) => {
      const below = relative(folder, dirname(path))
      const isOwn = below.split(sep)[0] !== '..' && !isAbsolute(below) && isActorFile(path)
      if (!isOwn && !links.has(resolve(path))) return
      clearTimeout(timer)
      timer = setTimeout(() => {
        // One at a time, so that an older reading never comes last.
        reading &&= reading.then(refresh)
      }, SETTLING_MILLISECONDS)
    })
    // A page that opens while a file is broken runs on the last good ones, and must hear why.
    ws.on(`${id}:hello`, showFailure)
  }

  return {
    name: NAME,
    configResolved(config) {
      folder = resolve(config.root, given)
      logger = config.logger
    },
    configureServer(server) {
      watcher = server.watcher
      watch(server)
    },
    resolveId: (source) => (source === id ? moduleId : undefined),
    async load(source) {
      if (source !== moduleId) return undefined
      const isServing = watcher !== undefined
      if (!isServing || !reading) reading = read()
      const files = await reading
      // While serving, this would make Vite reload the page at each save.
      if (!isServing) for (const file of [folder, ...files]) this.addWatchFile(file)
      if (packed === undefined || (failure && !isServing)) throw new FarfieldError(failure)
      return moduleOf(packed, id)
    },
  }
}
