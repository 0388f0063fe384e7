// One page that shows how each way of watching compares with the fine rule. It has no script, and loads nothing.
import { checkPositive } from '@farfield/base'
import { MisuseError } from '../errors'
import { short } from '../text'
import type { Calibration } from './calibrate'
import { type Comparison, percent, tellComparison, tellGap, unitOf, widestOf } from './comparison'
import { STYLE } from './plot-style'

/** A result of `calibrate`, or of `checkFairness`. */
type Result = Pick<Calibration, 'comparisons' | 'runs'> & Partial<Calibration>

/** Markup, as opposed to text, which is always escaped. */
class Markup {
  constructor(readonly text: string) {}
}

function markupOf(part: unknown): string {
  if (part instanceof Markup) return part.text
  if (Array.isArray(part)) return part.map(markupOf).join('')
  if (typeof part === 'number') return String(Number(part.toFixed(1)))
  return String(part).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)
}

const html = (strings: TemplateStringsArray, ...parts: unknown[]): Markup =>
  new Markup(strings.reduce((text, string, i) => text + markupOf(parts[i - 1]) + string))

const valuesOf = (comparisons: readonly Comparison[], key: 'watch' | 'outcome' | 'scenario'): string[] => [
  ...new Set(comparisons.map((each) => each[key])),
]

const [SIDE, LEFT, TOP] = [236, 50, 10]
/** In standard errors, which is about 95%. */
const WHISKER = 2

/** Round numbers that take in a range. */
function ticksFor(least: number, most: number): number[] {
  const span = most - least || Math.abs(most) || 1
  const unit = Number(`1e${(span / 5).toExponential().split('e')[1]}`)
  const step = unit * ([1, 2, 5].find((times) => span / (unit * times) <= 5) ?? 10)
  const first = Math.floor(least / step)
  return Array.from({ length: Math.max(Math.ceil(most / step) - first, 1) + 1 }, (_, i) => (first + i) * step)
}

/** The watched mean goes across and the other up, so that a fair game lies on the diagonal. */
function plotOne(points: readonly Comparison[], ticks: number[], tolerance: number, hue: number): Markup {
  const [{ isShare, outcome, watch }] = points
  const [least, most] = [ticks[0], ticks[ticks.length - 1]]
  const along = (value: number): number => SIDE * Math.min(Math.max((value - least) / (most - least), 0), 1)
  const x = (value: number): number => LEFT + along(value)
  const y = (value: number): number => TOP + SIDE - along(value)
  const label = (tick: number): string => (isShare ? `${short(100 * tick, 3)}%` : short(tick, 4))
  const isRelative = !isShare && points.every(({ scale, watched }) => !watched.mean || scale === Math.abs(watched.mean))
  const slack = (value: number): number => tolerance * (isRelative ? Math.abs(value) : points[0].scale)
  const samples = Array.from({ length: 41 }, (_, i) => least + ((most - least) * i) / 40)
  const rim = (values: number[], sign: number) => values.map((at) => html`${x(at)},${y(at + sign * slack(at))} `)
  const widest = widestOf(points)

  const grid = ticks.map(
    (tick) => html`<path class="grid" d="M${x(tick)} ${TOP}v${SIDE}M${LEFT} ${y(tick)}h${SIDE}"/>
<text x="${x(tick)}" y="${TOP + SIDE + 16}" text-anchor="middle">${label(tick)}</text>
<text x="${LEFT - 7}" y="${y(tick) + 4}" text-anchor="end">${label(tick)}</text>`,
  )
  const marks = points.map((point) => {
    const { watched, other, error, scale, isHeldOut, scenario } = point
    const [across, up, reach] = [x(watched.mean), y(other.mean), WHISKER * error * scale]
    const mark = isHeldOut
      ? html`<path class="held" d="M${across} ${up - 5.5}l5.5 5.5-5.5 5.5-5.5-5.5z"/>`
      : html`<circle cx="${across}" cy="${up}" r="3.8"/>`
    return html`<g class="mark"><title>${scenario}: ${tellComparison(point)}</title>
<path d="M${across} ${y(other.mean - reach)}V${y(other.mean + reach)}"/>${mark}</g>`
  })
  return html`<figure class="hue${hue}"><figcaption><b>${watch}</b>
<span class="${Math.abs(widest.gap) > tolerance ? 'wide' : ''}">widest gap ${tellGap(widest)}</span></figcaption>
<svg viewBox="0 0 ${LEFT + SIDE + 18} ${TOP + SIDE + 38}" role="img" aria-label="${outcome} with watch ${watch}, against the fine rule">
${grid}<polygon class="band" points="${rim(samples, 1)}${rim(samples.toReversed(), -1)}"/>
<path class="fair" d="M${LEFT} ${TOP + SIDE}l${SIDE} ${-SIDE}"/>${marks}
<text class="axis" x="${LEFT + SIDE / 2}" y="${TOP + SIDE + 34}" text-anchor="middle">always watched</text>
<text class="axis" transform="translate(11 ${TOP + SIDE / 2}) rotate(-90)" text-anchor="middle">${watch}</text></svg></figure>`
}

function tabulate(comparisons: readonly Comparison[], ways: readonly string[], tolerance: number): Markup {
  const tell = ({ isShare }: Comparison, { mean, spread }: Comparison['other']): Markup =>
    isShare ? html`${percent(mean)}%` : html`${short(mean, 4)} <i>σ ${short(spread, 2)}</i>`
  const rows = ways.map((way) => comparisons.filter(({ watch }) => watch === way))
  const lines = rows[0].map((first, i) => {
    const cells = rows.map(
      ({ [i]: each }) =>
        html`<td>${tell(each, each.other)}</td><td class="gap ${Math.abs(each.gap) > tolerance ? 'wide' : ''}">${tellGap(each)}</td>`,
    )
    const name = html`<th scope="row">${first.scenario}${first.isHeldOut ? html` <i>held out</i>` : ''}</th>`
    return html`<tr>${name}<td>${tell(first, first.watched)}</td>${cells}</tr>`
  })
  return html`<details><summary>Means, spreads and gaps</summary><div class="scroll"><table>
<tr><th>Scenario</th><th>always</th>${ways.map((way) => html`<th>${way}</th><th>gap</th>`)}</tr>${lines}</table></div></details>`
}

function cardsOf({ comparisons, parameters, pinned, idle, range }: Result): Markup[] {
  const list = (title: string, entries: [string, unknown][]): Markup =>
    html`<div class="card"><h3>${title}</h3><dl>${entries.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl></div>`
  const cards = [true, false].flatMap((isHeldOut) => {
    const some = comparisons.filter((each) => each.isHeldOut === isHeldOut)
    if (some.length === 0) return []
    const { scenario, watch, outcome, ...rest } = widestOf(some)
    const title = isHeldOut ? 'Widest gap, held out' : parameters ? 'Widest gap, fitted' : 'Widest gap'
    return html`<div class="card"><h3>${title}</h3><p class="big">${percent(Math.abs(rest.gap))}<small> ± ${percent(rest.error)}${unitOf(rest)}</small></p>
<p>“${outcome}” with watch “${watch}”, in ${scenario}</p></div>`
  })
  const remarkOn = (name: string) => (pinned?.includes(name) ? 'pinned' : idle?.includes(name) ? 'changes nothing' : '')
  const values = Object.entries(parameters ?? {})
  const covered = Object.entries(range ?? {})
  if (values.length > 0)
    cards.push(
      list(
        'Parameters',
        values.map(([name, value]) => [name, html`<i>${remarkOn(name)}</i> ${short(value, 4)}`]),
      ),
    )
  if (covered.length > 0)
    cards.push(
      list(
        'The fit covers',
        covered.map(([path, [least, most]]) => [path, `${short(least)} to ${short(most)}`]),
      ),
    )
  return cards
}

/**
 * Draws the result of `calibrate` or `checkFairness` as one HTML page, which has no script and loads nothing.
 * `tolerance` is the half-width of the band about the diagonal, and is 0.1 by default.
 */
export function plotFairness(result: Result, options: { title?: string; tolerance?: number } = {}): string {
  const { title = 'Watched and unwatched', tolerance = 0.1 } = options
  if (!result?.comparisons?.length)
    throw new MisuseError('plotFairness needs the result of calibrate or checkFairness.')
  checkPositive('The tolerance', tolerance)
  const { comparisons, runs } = result
  const ways = valuesOf(comparisons, 'watch')
  const sections = valuesOf(comparisons, 'outcome').map((outcome) => {
    const all = comparisons.filter((each) => each.outcome === outcome)
    const means = all.flatMap(({ watched, other }) => [watched.mean, other.mean])
    const ticks = all[0].isShare ? [0, 0.25, 0.5, 0.75, 1] : ticksFor(Math.min(0, ...means), Math.max(0, ...means))
    const plots = ways.map((way, i) =>
      plotOne(
        all.filter(({ watch }) => watch === way),
        ticks,
        tolerance,
        i % 4,
      ),
    )
    return html`<section><h2>${outcome}</h2><div class="plots">${plots}</div>${tabulate(all, ways, tolerance)}</section>`
  })
  const held = comparisons.some(({ isHeldOut }) => isHeldOut)
    ? ' Dots were fitted, and hollow diamonds were held out.'
    : ''
  return html`<!doctype html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title><style>${new Markup(STYLE)}</style></head><body><main><h1>${title}</h1>
<p class="lead">Each mark is a scenario, and a fair one lies on the diagonal.${held} The band is a gap of ${short(100 * tolerance)}%,
and whiskers are ${WHISKER} standard errors. It took ${runs.toLocaleString('en')} runs.</p>
<div class="cards">${cardsOf(result)}</div>${sections}</main></body></html>`.text
}
