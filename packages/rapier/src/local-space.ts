// Between the game's coordinates and Rapier's. Bodies are shifted only just before a step, so queries never see half a move.
import { Collider, type RigidBody, type World } from '@dimforge/rapier3d-deterministic-compat'
import type { Point } from '@farfield/base'
import { Axis } from './axis'
import { normalOf, radiusOf, type Solid } from './extent'
import { AXES, dot, isSame, minus, plus, times } from './vectors'

/** Where something was last put, which spares what stays there any rounding. */
export interface Anchor {
  readonly position: Point
  readonly local: Point
  readonly radius: number
  /** Its local coordinates don't stand for its position, because it is parked or is waiting to be laid out. */
  readonly isAdrift: boolean
}

/** For fixed things in the stretches that are left out, where nothing can touch them. */
const PARKING: Point = { x: 0, y: -1e7, z: 0 }

const isFixed = (solid: Solid): boolean => solid instanceof Collider || solid.isFixed()

const eachAxis = (valueOn: (axis: 'x' | 'y' | 'z') => number): Point => ({
  x: valueOn('x'),
  y: valueOn('y'),
  z: valueOn('z'),
})

export function solidsIn(world: World): Solid[] {
  return [...world.bodies.getAll(), ...world.colliders.getAll().filter((collider) => !collider.parent())]
}

export class LocalSpace {
  readonly anchors = new WeakMap<Solid, Anchor>()

  constructor(
    readonly axes = { x: new Axis(), y: new Axis(), z: new Axis() },
    public isStale = false,
  ) {}

  toLocal(point: Point): Point {
    return eachAxis((axis) => this.axes[axis].toLocal(point[axis]))
  }

  toWorld(local: Point): Point {
    return eachAxis((axis) => this.axes[axis].toWorld(local[axis]))
  }

  positionOf(solid: Solid): Point {
    const [local, anchor] = [solid.translation(), this.anchors.get(solid)]
    if (anchor?.isAdrift) return plus(anchor.position, minus(local, anchor.local))
    return eachAxis((axis) =>
      local[axis] === anchor?.local[axis] ? anchor.position[axis] : this.axes[axis].toWorld(local[axis]),
    )
  }

  radiusOf(solid: Solid): number {
    if (!this.anchors.has(solid)) this.anchor(solid, this.positionOf(solid), radiusOf(solid), false)
    return (this.anchors.get(solid) as Anchor).radius
  }

  /** Moves it there at once if there is room, and otherwise before the next step. */
  put(solid: Solid, position: Point, radius = this.radiusOf(solid)): void {
    const fits = isFixed(solid) ? this.keeps(position, radius) && !normalOf(solid) : this.hasRoomAt(position, radius)
    const local = this.toLocal(position)
    if (fits && !isSame(local, solid.translation())) solid.setTranslation(local, false)
    this.anchor(solid, position, radius, !fits)
    this.isStale ||= !fits
  }

  /** Has a kinematic body go there in the next step, pushing what is in its way. */
  steer(body: RigidBody, position: Point): void {
    body.setNextKinematicTranslation(plus(body.translation(), minus(position, this.positionOf(body))))
  }

  /** Call it before each step for whatever may have moved. */
  watch(position: Point, radius: number): void {
    this.isStale ||= !this.hasRoomAt(position, radius)
  }

  layOut(world: World): void {
    if (!this.isStale) return
    this.isStale = false
    const all = solidsIn(world)
      .map((solid) => ({
        solid,
        position: this.positionOf(solid),
        radius: this.radiusOf(solid),
        isFixed: isFixed(solid),
      }))
      .filter(({ position }) => Number.isFinite(dot(position, position)))
    const movers = all.filter((each) => !each.isFixed)
    if (movers.length > 0) {
      for (const axis of AXES) this.axes[axis].setZones(movers.map(({ position, radius }) => [position[axis], radius]))
      const near = all.filter(
        ({ isFixed, position, radius }) =>
          isFixed && AXES.every((axis) => this.axes[axis].reachesZone(position[axis], radius)),
      )
      // Rapier has no way to shift a soft body.
      for (const axis of world.softBodies.len() > 0 ? [] : AXES) {
        const median = Float64Array.from(movers, ({ position }) => position[axis]).sort()[movers.length >> 1]
        this.axes[axis].setSpans(
          near.map(({ position, radius }) => [position[axis], radius]),
          median,
        )
      }
    }
    for (const { solid, position, radius, isFixed } of all) {
      const normal = isFixed ? normalOf(solid) : null
      const isParked = isFixed && !normal && !this.keeps(position, radius)
      const local = isParked ? PARKING : this.toLocal(position)
      // A half-space is the same anywhere on its plane, so it stays at the point that is nearest to 0.
      this.shift(solid, normal ? times(normal, dot(normal, local) / dot(normal, normal)) : local)
      this.anchor(solid, position, radius, isParked || normal !== null)
    }
  }

  private shift(solid: Solid, local: Point): void {
    const from = solid.translation()
    // Rapier wakes whatever is moved.
    if (AXES.every((axis) => Math.fround(local[axis]) === from[axis])) return
    if (solid instanceof Collider || !solid.isKinematic()) {
      solid.setTranslation(local, false)
      return
    }
    const stride = minus(solid.nextTranslation(), from)
    solid.setTranslation(local, false)
    solid.setNextKinematicTranslation(plus(local, stride))
  }

  private anchor(solid: Solid, position: Point, radius: number, isAdrift: boolean): void {
    this.anchors.set(solid, { position, local: solid.translation(), radius, isAdrift })
  }

  private hasRoomAt(position: Point, radius: number): boolean {
    return AXES.every((axis) => this.axes[axis].hasRoomAt(position[axis], radius))
  }

  private keeps(position: Point, radius: number): boolean {
    return AXES.every((axis) => this.axes[axis].keeps(position[axis], radius))
  }
}
