// Puts a region together. Each part takes only those before it, and the few that must call a later one are given a function.
import { FarfieldError, hashBytes, type Point, type SavedValue } from '@farfield/base'
import type { Reference } from '@farfield/collective'
import type { Arguments } from '../definitions/arguments'
import type { Actions } from '../definitions/protocol'
import type { OnlineGame } from '../definitions/socket'
import { randomKey, seedsFrom } from '../host/secret-key'
import { checkOptions, hostMetrics, Server } from '../host/server'
import { Mirror } from '../mirror/mirror'
import { createBasis } from '../wire/basis'
import { jsonBytes } from '../wire/codes'
import { audit } from './audit'
import { Bookkeeper } from './bookkeeper'
import { Chart, ONE_REGION, readDeed } from './chart'
import { Committer } from './committer'
import { Crossings } from './crossings'
import { Endings } from './endings'
import { HandOver } from './hand-over'
import { type Letter, Mail } from './mail'
import { Neighbours } from './neighbours'
import { Pages } from './pages'
import { Parcels } from './parcels'
import type { Parts } from './parts'
import { createRealm } from './realm'
import type { Region, RegionOptions } from './region'
import { Router } from './routing'
import { Shelf } from './shelf'
import { type Identity, load, readStore, writeHead } from './stored'
import { Tiles } from './tiles'
import { Wants } from './wants'

const SECONDS_BETWEEN_WANTS = 0.25

function identify({ secretKey, map = ONE_REGION, protocol, post }: RegionOptions, head: SavedValue | null): Identity {
  const isAlone = map.regions.length === 1
  if (!isAlone && !post) throw new FarfieldError('A region that has neighbours needs post, to reach them.')
  const stored = head?.get('ownKey').value === null ? undefined : head?.get('ownKey').text()
  if (!isAlone && (secretKey ?? stored) === undefined && protocol.secrets.length > 0)
    throw new FarfieldError('Regions must all generate the same secrets, so give them all one secretKey.')
  return {
    process: (head?.get('process').integer(1, 0xfffff) ?? 0) + 1,
    secretKey: secretKey ?? stored ?? (isAlone ? randomKey() : 'there are no secrets to keep'),
    keepsKey: secretKey === undefined && (isAlone || stored !== undefined),
  }
}

function createParts(game: OnlineGame, options: RegionOptions, shelf: Shelf, { secretKey }: Identity): Parts {
  const { map = ONE_REGION, name = map.regions[0], migrations = [] } = options
  const chart = new Chart(map, name, shelf)
  const basis = createBasis(game, options.protocol, { territory: chart, secretSeedOf: seedsFrom(secretKey) })
  const server = new Server(basis, name, options, {
    ...hostMetrics(),
    ...{ handedOver: 0, takenOver: 0, returned: 0, forwarded: 0, outbox: 0, ghosts: 0, unsaved: 0 },
    ...{ commits: 0, chunksWritten: 0, bytesPosted: 0 },
  })
  const { items } = server
  const mirror = new Mirror(
    basis,
    { dying: (leaf) => items.noteDeath(leaf, basis.population.inspect(leaf)), written: items.note },
    false,
  )
  const parcels = new Parcels(basis, server.accounts, migrations)
  chart.textOf = game.population.textOf
  items.hearsayOf = (thing) => mirror.hearsayOf(thing)
  const [mail, pages] = [new Mail(shelf, game.scheduler.time), new Pages(basis, chart, parcels, shelf)]
  return { basis, server, shelf, chart, mail, mirror, parcels, pages }
}

/**
 * Makes a game, which must be as new, the host of one region, as its store last held that.
 * If it is refused, the store is as it was, and the game is of no more use.
 */
export async function openRegion<Input extends Arguments, Acts extends Actions>(
  game: OnlineGame,
  given: RegionOptions<Input, Acts>,
): Promise<Region<Input>> {
  const options = given as unknown as RegionOptions
  checkOptions(options)
  const shelf = new Shelf(options.store)
  const { head, contents } = await readStore(shelf)
  const identity = identify(options, head)
  const parts = createParts(game, options, shelf, identity)
  const { basis, server, chart, mail, mirror, pages } = parts
  const { sharing } = basis
  const { metrics, items } = server

  function changed(thing: Reference): void {
    bookkeeper.note(thing)
    items.note(thing)
  }
  function borderMoved(): void {
    wants.borderMoved()
    for (const [unit, { isBorn }] of pages.filings) if (!isBorn) crossings.watch(unit)
  }
  const router = new Router(parts)
  const tiles = new Tiles(chart, options.range)
  const wants = new Wants(parts, tiles)
  const handOver = new HandOver(parts, options.accepts ?? (() => true), changed, borderMoved)
  const crossings = new Crossings(parts, handOver, (thing) => router.nextHop(thing))
  const endings = new Endings(parts, router, changed)
  const bookkeeper = new Bookkeeper(parts, crossings, endings)
  const agreed = [basis.fingerprint, tiles.size, chart.most, chart.map.chunkSize, chart.down, identity.secretKey]
  const neighbours = new Neighbours(
    parts,
    tiles,
    wants,
    options.post ?? (() => {}),
    hashBytes(jsonBytes(agreed)),
    identity.process,
  )
  sharing.onDiverted((letter) => router.sendEffect(letter))

  for (const thing of head ? load(parts, handOver, options, identity, { head, contents }) : []) {
    if (pages.filings.get(thing)?.isBorn === false) crossings.watch(thing)
    if (sharing.unitOf(thing) !== sharing.cradleOf(thing)) bookkeeper.fileCradleOf(thing)
  }
  for (const leaf of chart.trails.keys()) bookkeeper.fileCradleOf(leaf)
  for (const thing of chart.adopted.keys()) bookkeeper.note(thing)

  let isClosing = false
  const committer = new Committer(
    parts,
    options,
    () => bookkeeper.digestAll(),
    (marks) => {
      metrics.chunksWritten += pages.write()
      writeHead(parts, options, identity, marks, isClosing)
    },
    () => neighbours.send(0),
  )

  function open(from: string, letter: Letter): void {
    const { head } = letter
    const type = head.get('type').text()
    // An ending must be known before anything is routed by it.
    bookkeeper.digest()
    const target = head.has('target') ? router.relay(head) : -1
    if (target === null) return
    if (type === 'things') handOver.receive(from, letter)
    else if (type === 'effect') router.openEffect(target, head)
    else if (type === 'action') router.openAction(target, head)
    else if (type === 'notice') router.openNotice(head)
    else if (type === 'ended') endings.openEnded(head)
    else if (type === 'forget') endings.openForget(head, letter.step)
    else handOver.moveBorder(head.get('chunk').text(), readDeed(head))
  }

  /** Chunks go between steps, whenever the game asks. */
  const leaving: { point: Point; to: string }[] = []
  server.realm = createRealm(parts, router, {
    changed,
    mayStep: () => committer.mayStep(),
    afterStep() {
      bookkeeper.digest()
      crossings.run()
      for (const { point, to } of leaving.splice(0)) {
        // A chunk takes what is filed under it.
        bookkeeper.digestAll()
        server.attempt(() => chart.ownsPoint(point) && handOver.sendChunk(chart.chunkAt(point), to))
      }
      mail.openAll((from, letter) => server.attempt(() => open(from, letter)))
    },
  })

  let [now, wantedAt] = [0, Number.NEGATIVE_INFINITY]
  function step(dt: number): number {
    const steps = server.advance(dt)
    now += dt
    neighbours.applyGhosts(dt)
    if (now - wantedAt >= SECONDS_BETWEEN_WANTS) {
      wantedAt = now
      server.attempt(() => wants.update(now))
      server.attempt(() => mirror.expire())
      server.attempt(() => sharing.dropRoots())
    }
    server.flush(dt)
    neighbours.send(dt)
    committer.poll(dt)
    Object.assign(metrics, { outbox: mail.waiting, ghosts: mirror.ghosts.size, unsaved: committer.unsaved })
    return steps
  }

  function dispose(): void {
    server.dispose()
    neighbours.dispose()
  }

  const region: Region = {
    name: chart.name,
    population: game.population,
    players: server.seats,
    metrics,
    accept: server.accept,
    step,
    receive: (bytes) => void (server.isDisposed || server.attempt(() => neighbours.receive(bytes))),
    owns: sharing.owns,
    ownerAt: (point) => chart.ownerAt(point),
    handOver(point, to) {
      if (!chart.map.regions.includes(to) || to === chart.name)
        throw new FarfieldError(
          `A chunk can go only to another of the regions ${chart.map.regions.join(', ')}, and not to "${to}".`,
        )
      if (!Number.isFinite(point.x + point[chart.down]) || !chart.ownsPoint(point))
        throw new FarfieldError(`The region "${chart.name}" doesn't own the chunk at [${chart.chunkAt(point)}].`)
      leaving.push({ point: { ...point }, to })
    },
    audit: () => audit(basis),
    commit: () => committer.commit(),
    async close() {
      if (server.isDisposed && !isClosing) throw new FarfieldError('This region was disposed.')
      isClosing = true
      dispose()
      await committer.commit()
    },
    dispose,
  }
  if (!head) options.begin?.(region)
  // The number of this process must be stored before any other hears of it.
  await committer.commit()
  return region as unknown as Region<Input>
}
