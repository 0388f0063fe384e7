// What one turn does. A member that has wandered too far is treated as a stray of its collective's side.
import { FarfieldError, type Point } from '@farfield/base'
import type { Collective, Group, Population, Reference, Snapshot } from '@farfield/collective'
import type { Herd } from '@farfield/collective/tending'
import type { Regrouped, Settings, Side } from './options'

type AnyGroup = Group<unknown, unknown>

interface Stray {
  readonly leaf: Snapshot<unknown>
  readonly side: Side
}

function gapOf(a: Point, b: Point): number {
  const [x, y, z] = [a.x - b.x, a.y - b.y, a.z - b.z]
  return Math.sqrt(x * x + y * y + z * z)
}

/** Where the most central of them stands, which is somewhere that a leaf can be. */
function middleOf(strays: readonly Stray[]): Point {
  const places = strays.map(({ leaf }) => leaf.position)
  const meanOf = (axis: keyof Point): number => places.reduce((sum, place) => sum + place[axis], 0) / places.length
  const mean = { x: meanOf('x'), y: meanOf('y'), z: meanOf('z') }
  return places.reduce((best, place) => (gapOf(place, mean) < gapOf(best, mean) ? place : best))
}

function checkSide(side: Side | null, source: string): Side | null {
  if (side === null || typeof side === 'string' || Number.isFinite(side)) return side
  throw new FarfieldError(`${source} must return a number, text or null, but returned ${side}.`)
}

export class Regrouper {
  constructor(
    private readonly population: Population,
    private readonly herd: Herd,
    private readonly settings: Settings,
    /** Whether a leaf is loose, and has been so for long enough. */
    private readonly hasWaited: (leaf: Reference) => boolean,
  ) {}

  placeLeaf(reference: Reference, now: number): void {
    const { herd, settings } = this
    const stray = this.strayAt(reference)
    if (!stray) return
    const { leaf, side } = stray
    const host = this.nearest(settings.joins, leaf.position, side, 1, leaf.group, now)
    const band = host === null ? this.fellowsOf(stray) : [stray]
    if (host !== null) this.move('join', band, host)
    else if (band.length >= settings.least) this.move(leaf.group === null ? 'gather' : 'split', band, this.found(band))
    // One whose side only its collective knows stays a member, or it could never go with its own again.
    else if (leaf.group !== null && this.sideOfLeaf(leaf) === side) herd.setFree(reference)
  }

  /** Returns whether it is still short of members, and so needs another turn. */
  mergeGroup(reference: Reference, now: number): boolean {
    const { population, herd, settings } = this
    const group = population.group(reference)
    if (!group || group.living >= settings.mergeBelow) return false
    if (group.living === 0 && group.generated !== null) return false
    if (!herd.isIdle(reference)) return true
    if (group.living === 0) {
      if (!settings.sideOfGroup || this.sideOfGroup(group) !== null) population.dissolve(reference)
      return false
    }
    const side = this.sideOfGroup(group)
    const host =
      side === null ? null : this.nearest([settings.kind], { ...group.pose }, side, group.living, reference, now)
    if (host === null) return true
    const members = (population.group(reference) as AnyGroup).members()
    herd.merge(reference, host, settings.place)
    settings.onRegroup?.({ type: 'merge', group: host, from: reference, members })
    return false
  }

  /** Null if it is to be left as it is. */
  private strayAt(reference: Reference): Stray | null {
    const { population, herd, settings } = this
    const leaf = population.inspect<unknown>(reference)
    if (!leaf || !this.hasWaited(reference) || herd.isBusy(reference)) return null
    const group = leaf.group === null ? null : population.group(leaf.group, settings.kind)
    if (leaf.group !== null && !(group && herd.isIdle(leaf.group))) return null
    if (group && !(gapOf(leaf.position, group.pose) > settings.splitBeyond)) return null
    const side = group ? this.sideOfGroup(group) : this.sideOfLeaf(leaf)
    return side === null ? null : { leaf, side }
  }

  private sideOfLeaf(leaf: Snapshot<unknown>): Side | null {
    const { sideOfLeaf, sideOfGroup } = this.settings
    return sideOfLeaf ? checkSide(sideOfLeaf(leaf), 'sideOfLeaf') : sideOfGroup ? null : 0
  }

  private sideOfGroup(group: AnyGroup): Side | null {
    const { sideOfLeaf, sideOfGroup, kind } = this.settings
    if (sideOfGroup) return checkSide(sideOfGroup(group), 'sideOfGroup')
    if (!sideOfLeaf) return 0
    // A collective may have guests of other kinds.
    for (const member of group.members()) {
      const leaf = this.population.inspect(member, kind.leaf)
      if (leaf) return this.sideOfLeaf(leaf)
    }
    return null
  }

  /** The nearest collective of a side that has members, and room for more. Of two as near, it is the first found. */
  private nearest(
    kinds: readonly Collective[],
    point: Point,
    side: Side,
    count: number,
    except: Reference | null,
    now: number,
  ): Reference | null {
    const { population, herd, settings } = this
    const near: { reference: Reference; gap: number }[] = []
    for (const kind of kinds) {
      const most = kind === settings.kind ? settings.most : kind.count
      population.visit(kind, point, settings.within, now, ({ reference, pose, living }) => {
        const gap = gapOf(pose, point)
        if (gap <= settings.within && living > 0 && living + count <= most && reference !== except)
          near.push({ reference, gap })
      })
    }
    const suits = ({ reference }: { reference: Reference }): boolean =>
      herd.isIdle(reference) &&
      herd.roomIn(reference) >= count &&
      this.sideOfGroup(population.group(reference) as AnyGroup) === side
    return near.sort((a, b) => a.gap - b.gap).find(suits)?.reference ?? null
  }

  /** A stray, and then as many others of its side and its cell as one group holds. */
  private fellowsOf(first: Stray): Stray[] {
    const { cell, most } = this.settings
    // Cells are centred on the axes, so that level ground doesn't lie between two.
    const snap = (value: number): number => Math.round(value / cell) * cell
    const cellOf = ({ x, y, z }: Point): Point => ({ x: snap(x), y: snap(y), z: snap(z) })
    const centre = cellOf(first.leaf.position)
    const band = [first]
    for (const reference of this.herd.near(centre, cell / 2)) {
      if (band.length === most) break
      const other = reference === first.leaf.reference ? null : this.otherAt(reference)
      if (other?.side === first.side && gapOf(cellOf(other.leaf.position), centre) === 0) band.push(other)
    }
    return band
  }

  /** One that fails is reported in its own turn, and mustn't stop its neighbours. */
  private otherAt(reference: Reference): Stray | null {
    try {
      return this.hasWaited(reference) ? this.strayAt(reference) : null
    } catch {
      return null
    }
  }

  private found(band: readonly Stray[]): Reference {
    const { population, settings } = this
    const [{ leaf, side }] = band
    const kept = settings.kept?.(side, leaf.group === null ? null : population.group(leaf.group))
    const group = population.createGroup(settings.kind, { at: middleOf(band), kept: kept as never })
    try {
      const own = settings.sideOfGroup ? this.sideOfGroup(population.group(group) as AnyGroup) : side
      if (own === side || own === null) return group
      throw new FarfieldError(`A new ${settings.kind.name} for the side ${side} has the side ${own}. Set it in kept.`)
    } catch (error) {
      population.dissolve(group)
      throw error
    }
  }

  private move(type: Regrouped['type'], band: readonly Stray[], group: Reference): void {
    const { population, herd, settings } = this
    const members = band.map(({ leaf }) => leaf.reference)
    for (const member of members) herd.join(member, group, settings.place)
    // What a collective conserves follows its last members.
    for (const { leaf } of band)
      if (leaf.group !== null && population.group(leaf.group)?.living === 0) herd.merge(leaf.group, group)
    settings.onRegroup?.({ type, group, from: band[0].leaf.group, members })
  }
}
