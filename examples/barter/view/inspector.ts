import type { Explanation } from '@farfield/lod'
import { add, element, show } from '../../shared/page'
import type { Game } from '../sim'
import { HAGGLE_SECONDS, MENU } from '../sim/ladders'

const MEANINGS: Record<string, readonly string[]> = {
  menu: Object.keys(MENU),
  pace: HAGGLE_SECONDS.map((seconds) => `${seconds} s`),
  tutorial: ['shown', 'retired'],
  reminder: ['shown', 'hidden'],
  bulk: ['unlocked', 'locked'],
}

function format(value: number): string {
  if (!Number.isFinite(value)) return value > 0 ? '∞' : '…'
  return value.toFixed(Number.isInteger(value) || value >= 100 ? 0 : 2)
}

function describe({ reason, threshold }: Explanation): string {
  if (!threshold) return reason
  const { axis, value, enter, exit } = threshold
  const edges = enter === exit ? format(enter) : `enter ${format(enter)}, exit ${format(exit)}`
  return `${axis} is ${format(value)}\n${reason}: ${edges}`
}

/** Returns the function that shows every axis, and why each level is where it is. */
export function createInspector({ visit }: Game): () => void {
  const figures = new Map<string, Element>()
  const rows = Object.entries(visit.levels).map(([name, single]) => {
    for (const axis of single.ladder.axes) {
      if (figures.has(axis)) continue
      show(add(element('axes'), 'dt'), axis)
      figures.set(axis, Object.assign(add(element('axes'), 'dd'), { id: `axis-${axis}` }))
    }
    const row = Object.assign(add(element('levels'), 'div'), { id: `level-${name}` })
    show(add(row, 'b'), name)
    return { name, single, level: add(row, 'span'), why: add(row, 'small') }
  })

  return () => {
    for (const { name, single, level, why } of rows) {
      const explanation: Explanation = single.explain()
      show(level, `${explanation.level} · ${MEANINGS[name][explanation.level]}`)
      show(why, describe(explanation))
      for (const [axis, figure] of figures) {
        if (axis in explanation.values) show(figure, format(explanation.values[axis]))
      }
    }
  }
}
