// docs/formats.md describes the file.
import { checkInteger, checkNumber, FarfieldError, type Mesh, type ProxyTree } from '@farfield/base'
import { type Format, pack, type Span, type Store, unpack, type Viewer } from '@farfield/base/baked'
import { MeshoptSimplifier } from 'meshoptimizer/simplifier'
import { type MeshRecord, storeMesh, viewMesh } from '../baked/mesh-record'
import { checkMesh } from '../check-mesh'
import { bytesOf, type Proxies, ProxyCache } from './cache'
import { checkTree } from './check-tree'
import { type Fingerprint, fingerprintOf } from './fingerprint'
import { checkKind, Kind, type ProxyKind } from './kind'
import { PAINT } from './surface'

/** `FFPX`. */
const FORMAT: Format = {
  magic: 0x58504646,
  version: 1,
  misfit: "This isn't a baked proxy tree. Make one with saveProxies.",
}

interface KindRecord {
  readonly fingerprint: Fingerprint
  readonly stoutness: number
  readonly paints: Span
  readonly indices: Span
  readonly covers: Span
}

interface Contents {
  readonly kinds: readonly KindRecord[]
  readonly nodes: Record<keyof ProxyTree['nodes'], Span>
  readonly things: Record<keyof ProxyTree['things'], Span>
  readonly proxies: readonly (MeshRecord & { readonly node: number })[]
}

const storeColumns = (columns: object, store: Store) =>
  Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, store(column)]))

/** The proxies that take longest to make, as far as `budget` bytes go. */
function storeSlowest(proxies: ProxyCache, budget: number, store: Store): Contents['proxies'] {
  const { thingCount } = proxies.tree.nodes
  const records = []
  let left = budget
  for (const node of [...thingCount.keys()].sort((a, b) => thingCount[b] - thingCount[a])) {
    const mesh = proxies.meshOf(node)
    left -= bytesOf(mesh)
    if (left < 0) break
    records.push({ node, ...storeMesh(mesh, store) })
  }
  return records
}

/**
 * Gives the bytes of a `.ffp` file: the tree, the kinds' colours, and up to `bytes` of the proxies with the most
 * things, which is 16 MB by default.
 */
export function saveProxies(proxies: Proxies, { bytes = 16 << 20 }: { bytes?: number } = {}): Uint8Array<ArrayBuffer> {
  if (!(proxies instanceof ProxyCache))
    throw new FarfieldError('saveProxies takes what bakeProxies or loadProxies gave.')
  if (bytes !== Number.POSITIVE_INFINITY) checkNumber('The bytes of proxies to save', bytes, 0)
  return pack(FORMAT, (store) => ({
    kinds: proxies.kinds.map(
      ({ source, stoutness, painted: { surface, covers } }): KindRecord => ({
        fingerprint: fingerprintOf(source),
        stoutness,
        paints: store(surface.colors),
        indices: store(surface.indices),
        covers: store(covers),
      }),
    ),
    nodes: storeColumns(proxies.tree.nodes, store),
    things: storeColumns(proxies.tree.things, store),
    proxies: storeSlowest(proxies, bytes, store),
  }))
}

/** How the kinds differ from those that were baked, as the end of a sentence. */
function changeIn(kinds: readonly ProxyKind[], records: readonly KindRecord[]): string | undefined {
  if (kinds.length !== records.length) return `it has ${records.length} kinds, and ${kinds.length} were given`
  for (const [index, kind] of kinds.entries()) {
    for (const [name, hashes] of Object.entries(fingerprintOf(kind))) {
      const baked = records[index].fingerprint[name as keyof Fingerprint]
      if (hashes.join() !== baked.join()) return `the ${name} of kind ${index} has changed`
    }
  }
  return undefined
}

function viewKind(source: ProxyKind, index: number, record: KindRecord, view: Viewer): Kind {
  const { positions, normals } = source.chain.levels[0]
  const colors = view(Float32Array, record.paints)
  const indices = view(Uint32Array, record.indices)
  const covers = view(Float32Array, record.covers)
  const paints = (PAINT * positions.length) / 3
  checkMesh(`Kind ${index}`, { positions, normals, indices })
  checkInteger(`The length of the paints of kind ${index}`, colors.length, paints, paints)
  const kind = new Kind(source, index, { surface: { positions, normals, colors, indices }, covers })
  kind.stoutness = checkNumber(`The stoutness of kind ${index}`, record.stoutness, 0)
  return kind
}

function assemble({ nodes, things, ...contents }: Contents, view: Viewer, sources: readonly ProxyKind[]): Proxies {
  const tree: ProxyTree = {
    kindCounts: sources.map(({ count }) => count),
    things: {
      kind: view(Uint16Array, things.kind),
      row: view(Uint32Array, things.row),
      spheres: view(Float32Array, things.spheres),
    },
    nodes: {
      x: view(Float64Array, nodes.x),
      y: view(Float64Array, nodes.y),
      z: view(Float64Array, nodes.z),
      radius: view(Float64Array, nodes.radius),
      error: view(Float64Array, nodes.error),
      firstChild: view(Uint32Array, nodes.firstChild),
      childCount: view(Uint8Array, nodes.childCount),
      firstThing: view(Uint32Array, nodes.firstThing),
      thingCount: view(Uint32Array, nodes.thingCount),
    },
  }
  checkTree(tree)
  const stored = new Map<number, Mesh>()
  for (const { node, ...record } of contents.proxies) {
    const mesh = viewMesh(`proxy ${node}`, record, view)
    checkMesh(`Proxy ${node}`, mesh)
    stored.set(checkInteger("A proxy's node", node, 0, tree.nodes.error.length - 1), mesh)
  }
  const kinds = sources.map((source, index) => viewKind(source, index, contents.kinds[index], view))
  return new ProxyCache(tree, kinds, stored)
}

/**
 * Reads a `.ffp` file in place of a bake. `kinds` must be as they were then. The result has views on the file's bytes, so
 * leave those unchanged. Errors about the file start with `file`.
 */
export async function loadProxies(
  source: Uint8Array | ArrayBuffer,
  { kinds, file = 'proxy tree' }: { kinds: readonly ProxyKind[]; file?: string },
): Promise<Proxies> {
  kinds.forEach(checkKind)
  await MeshoptSimplifier.ready
  const result = unpack(
    FORMAT,
    source,
    file,
    (contents: Contents, view) => changeIn(kinds, contents.kinds) ?? assemble(contents, view, kinds),
  )
  if (typeof result !== 'string') return result
  throw new FarfieldError(`${file}: This was baked from other things: ${result}. Bake it again.`)
}
