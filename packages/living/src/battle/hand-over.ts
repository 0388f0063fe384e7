// A member takes his wounds and his place in the front out of the battle's state as he unfolds, and puts them back.
import type { LivingKind } from '../definitions/kinds'
import { defineSummary, type LivingRule } from '../definitions/rules'
import type { Fighters } from './fighters'
import { binAt, type Field, fieldOf, nextDraw, RESERVE, type SideState } from './state'

const sideOf = ({ sides }: Field, group: number): SideState => sides[Number(sides[1].reference === group)]

export const defineHandOver = (kind: LivingKind, name: string, fighters: Fighters, remembers: number): LivingRule =>
  defineSummary(kind, {
    dealOut(group, entity) {
      const field = fieldOf(group, name)
      if (!field) return
      const { known, grades, front } = sideOf(field, group.reference)
      const draw = nextDraw(field)
      const index = known.indexOf(fighters.population.referenceTo(entity))
      let grade = RESERVE
      if (index >= 0) {
        known.splice(index, 1)
        grade = grades.splice(index, 1)[0]
      } else {
        // He is any one of the strangers, so the last of them to unfold takes exactly what is left.
        const others = Math.max(group.living - group.live - known.length, 0)
        const wounds = binAt(front, draw(0).integer(0, others))
        if (wounds < front.length) {
          front[wounds]--
          grade = wounds + 1
        }
      }
      fighters.enlist(entity, grade, draw(1).between(0, 1), group.time)
    },
    sumUp(group, entity) {
      const field = fieldOf(group, name)
      if (!field) return
      const side = sideOf(field, group.reference)
      side.known.push(fighters.population.referenceTo(entity))
      side.grades.push(fighters.isFighting(entity, group.time) ? fighters.gradeOf(entity) : RESERVE)
      side.knownUntil = group.time + remembers
    },
  })
