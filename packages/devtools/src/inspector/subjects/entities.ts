import { checkInteger, FarfieldError } from '@farfield/base'
import type { Levels } from '@farfield/lod'
import {
  Clock,
  type Component,
  columnsOf,
  componentsOf,
  entityOf,
  handleOf,
  has,
  Position,
  Radius,
  storageOf,
  stringOf,
  Velocity,
  type World,
} from '@farfield/soa'
import { COLORS, colorOfLevel } from '../colors'
import type { Context } from '../context'
import { formatField } from '../format'
import type { Pen } from '../scene/pen'
import type { Id, Subject } from '../subject'
import { describeLevel } from './ladder'
import { ABSENT } from './levels'

type Columns = ArrayLike<number | bigint>

/** Reads a world. It asks for no query or column that isn't there, since making one would change the world's save. */
export class Entities {
  /** Those that a population draws and describes. */
  readonly leaves = new Set<number>()

  constructor(
    readonly world: World,
    readonly levels: Levels | undefined,
    private readonly context: Context,
  ) {}

  *having(component: Component): Iterable<number> {
    const { usedRows } = storageOf(this.world)
    for (let entity = 1; entity < usedRows; entity++) if (has(this.world, entity, component)) yield entity
  }

  levelOf(entity: number): number {
    return this.levels?.level[entity] ?? ABSENT
  }

  mark(pen: Pen, id: Id, entity: number, radius: number): void {
    const { world } = this
    const level = this.levelOf(entity)
    const isPlain = level === ABSENT && !this.leaves.has(entity)
    if (isPlain) pen.use(COLORS.plain, 'entity', 'minor')
    else if (level === ABSENT) pen.use(COLORS.live, 'live')
    else pen.use(colorOfLevel(level), `level ${level}`)
    const position = columnsOf(world, Position)
    let [x, y, z] = [position.x[entity], position.y[entity], position.z[entity]]
    // One that ticks slowly is drawn ahead of its columns.
    if (has(world, entity, Clock) && has(world, entity, Velocity)) {
      const velocity = columnsOf(world, Velocity)
      const since = this.context.displayed() - columnsOf(world, Clock).time[entity]
      x += velocity.x[entity] * since
      y += velocity.y[entity] * since
      z += velocity.z[entity] * since
    }
    pen.mark(id, x, y, z, radius)
  }

  describe(entity: number) {
    const level =
      this.levels && this.levelOf(entity) !== ABSENT ? describeLevel(this.levels.explain(entity)) : undefined
    const rows = componentsOf(this.world, entity).map((component) => [component.name, this.textOf(entity, component)])
    return { verdicts: level?.verdicts ?? [], tables: [...(level?.tables ?? []), { title: `Entity ${entity}`, rows }] }
  }

  private textOf(entity: number, component: Component): string {
    const columns = columnsOf(this.world, component) as Record<string, Columns | Record<string, Columns>>
    const fields = Object.entries(component.fields).map(([name, field]) => {
      const column = columns[name]
      const value = field.coordinates ? Object.values(column).map((part) => part[entity]) : (column as Columns)[entity]
      const shown = field.standsFor === 'string' ? stringOf(this.world, Number(value)) : value
      // A line may break between fields, but not after a name.
      return `${name}\u00a0${formatField(shown, field)}`
    })
    return fields.join(' · ')
  }
}

/** Its things are handles, so that an id's next owner isn't taken for the one that was chosen. */
export function watchEntities(entities: Entities, { journal }: Context): Subject {
  const { world, levels } = entities

  function things(pen: Pen): void {
    for (const entity of entities.having(Position)) {
      if (pen.isFull) return
      if (entities.leaves.has(entity)) continue
      const radius = has(world, entity, Radius) ? columnsOf(world, Radius).value[entity] : 0
      entities.mark(pen, handleOf(world, entity), entity, radius)
    }
  }

  return {
    name: 'entities',
    get layers() {
      return storageOf(world).components.includes(Position) ? { things } : {}
    },
    describe(handle) {
      const entity = entityOf(world, Number(handle))
      const gone = { state: 'gone', color: COLORS.dead, why: 'It has been removed.' }
      const plain = { state: 'entity', color: COLORS.plain, why: 'It is on no ladder.' }
      if (entity === 0) return { title: 'Entity', address: '', verdicts: [gone] }
      const { verdicts, tables } = entities.describe(entity)
      const history = levels && journal.historyOf(levels, entity)
      return { title: 'Entity', address: `entity ${entity}`, verdicts: [verdicts[0] ?? plain], tables, history }
    },
    finder: {
      hint: 'An entity',
      find(text) {
        const entity = checkInteger('An entity', Number(text), 1, storageOf(world).rows - 1)
        if (componentsOf(world, entity).length === 0) throw new FarfieldError(`There is no entity ${entity}.`)
        return handleOf(world, entity)
      },
    },
  }
}
