import { brand, checkInteger, FarfieldError, Listeners } from '@farfield/base'
import { BitMatrix, type CellGraph, type Pvs } from './pvs'

/** For each cell, its portals' numbers and the cells that they lead to, in turn. */
function linksOf({ cellCount, portals }: CellGraph): number[][] {
  const links = Array.from({ length: cellCount }, (): number[] => [])
  for (const [portal, { from, to }] of portals.entries()) {
    checkInteger(`The from of portal ${portal}`, from, 0, cellCount - 1)
    links[checkInteger(`The to of portal ${portal}`, to, 0, cellCount - 1)].push(portal, from)
    links[from].push(portal, to)
  }
  return links
}

/** Sets for a graph with no geometry: each cell sees those up to `steps` portals away. */
export function createPvsWithin(graph: CellGraph, steps: number): Pvs {
  const matrix = new BitMatrix(graph.cellCount)
  const links = linksOf(graph)
  checkInteger('The number of steps', steps, 0, Number.MAX_SAFE_INTEGER)
  for (let cell = 0; cell < graph.cellCount; cell++) {
    const distances = new Map([[cell, 0]])
    for (const [other, distance] of distances) {
      matrix.add(cell, other)
      for (let i = 1; distance < steps && i < links[other].length; i += 2) {
        if (!distances.has(links[other][i])) distances.set(links[other][i], distance + 1)
      }
    }
  }
  return matrix
}

export interface AwakeCellsOptions {
  pvs: Pvs
  /** The cells' portals, such as the layout that the PVS was baked from. */
  graph: CellGraph
  /** Whether sight passes a portal now. Default: always. */
  isOpen?: (portal: number) => boolean
}

/** The cells that some viewers might see, with the doors as they are now. */
export interface AwakeCells {
  /** 1 for each cell that is awake. */
  readonly isAwake: Uint8Array
  /** The awake cells, in the first `count` places. */
  readonly cells: Uint32Array
  readonly count: number
  /** Takes the cells that viewers are in, where −1 is none. Its cost follows their sets, not the level's size. */
  update(viewers: ArrayLike<number>): void
  /** Each returns a function that stops it. Sleeps are told before wakes. */
  onWake(listener: (cell: number) => void): () => void
  /** As `onWake`, for a cell that goes to sleep. */
  onSleep(listener: (cell: number) => void): () => void
}

/** A cell is awake if open portals lead to it from a viewer's cell without leaving that cell's set. */
export function createAwakeCells({ pvs, graph, isOpen }: AwakeCellsOptions): AwakeCells {
  const { cellCount } = graph
  if (pvs.cellCount !== cellCount)
    throw new FarfieldError(`The PVS has ${pvs.cellCount} cells, but the graph has ${cellCount}. Bake it again.`)
  const links = linksOf(graph)
  const wakes = new Listeners<number>()
  const sleeps = new Listeners<number>()
  const isAwake = new Uint8Array(cellCount)
  const [cells, before, queue] = [0, 1, 2].map(() => new Uint32Array(cellCount))
  /** The last flood that came to each cell. */
  const floods = new Float64Array(cellCount)
  let flood = 0
  let isUpdating = false

  /** Adds to `cells` those that no flood since `firstFlood` has come to. */
  function spreadFrom(viewer: number, firstFlood: number): void {
    let size = 1
    queue[0] = viewer
    if (floods[viewer] < firstFlood) cells[awake.count++] = viewer
    floods[viewer] = ++flood
    for (let head = 0; head < size; head++) {
      const own = links[queue[head]]
      for (let i = 0; i < own.length; i += 2) {
        const cell = own[i + 1]
        if (floods[cell] === flood || !pvs.canSee(viewer, cell) || (isOpen && !isOpen(own[i]))) continue
        if (floods[cell] < firstFlood) cells[awake.count++] = cell
        floods[cell] = flood
        queue[size++] = cell
      }
    }
  }

  /** If `isOpen` throws, the cells stay as they were, so that each is still told when it sleeps. */
  function spreadFromAll(viewers: ArrayLike<number>, firstFlood: number): void {
    const { count } = awake
    for (let i = 0; i < count; i++) before[i] = cells[i]
    awake.count = 0
    try {
      for (let i = 0; i < viewers.length; i++) if (viewers[i] >= 0) spreadFrom(viewers[i], firstFlood)
    } catch (error) {
      cells.set(before)
      awake.count = count
      throw error
    }
  }

  function tellChanges(countBefore: number, firstFlood: number): void {
    let failure: { error: unknown } | undefined
    for (let i = 0; i < countBefore; i++) {
      if (floods[before[i]] >= firstFlood) continue
      isAwake[before[i]] = 0
      const failed = sleeps.tell(before[i])
      failure ??= failed
    }
    for (let i = 0; i < awake.count; i++) {
      if (isAwake[cells[i]]) continue
      isAwake[cells[i]] = 1
      const failed = wakes.tell(cells[i])
      failure ??= failed
    }
    if (failure) throw failure.error
  }

  const awake = {
    isAwake,
    cells,
    count: 0,
    update(viewers: ArrayLike<number>): void {
      if (isUpdating) throw new FarfieldError('Awake cells were updated from inside one of their own listeners.')
      for (let i = 0; i < viewers.length; i++) checkInteger("A viewer's cell", viewers[i], -1, cellCount - 1)
      const { count } = awake
      const firstFlood = flood + 1
      isUpdating = true
      try {
        spreadFromAll(viewers, firstFlood)
        tellChanges(count, firstFlood)
      } finally {
        isUpdating = false
      }
    },
    onWake: (listener: (cell: number) => void) => wakes.add(listener),
    onSleep: (listener: (cell: number) => void) => sleeps.add(listener),
  }
  return brand('awakeCells', awake)
}
