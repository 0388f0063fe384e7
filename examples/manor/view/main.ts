import { FarfieldError } from '@farfield/base'
import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { parsePrt } from '@farfield/spatial'
import { createRenderer } from '@farfield/webgl2'
import { element, messageOf, onFiles, show, startExample, tell } from '../../shared/page'
import { createShell, toUnit } from '../../shared/shell'
import { createFlight, FATES, type Input } from '../sim'
import { createHouseMode } from './house-mode'
import { createLevelMode } from './level-mode'
import { COLORS } from './map'
import type { Mode } from './mode'

const MOST_MEGABYTES = { portals: 16, level: 256 }

/** Puts a mistake on the page as text. What was showing goes on. */
async function reportFailure(act: () => unknown, signal?: AbortSignal): Promise<void> {
  tell('error', '')
  try {
    await act()
  } catch (error) {
    if (!signal?.aborted) tell('error', messageOf(error))
  }
}

function checkSize(files: File[], megabytes: number): void {
  const size = files.reduce((sum, { size }) => sum + size, 0)
  if (size === 0) throw new FarfieldError(`${files[0].name} is empty.`)
  if (size > megabytes * 1e6)
    throw new FarfieldError(`${files[0].name} has ${size} bytes, past the limit of ${megabytes} MB.`)
}

async function openPortals(file: File): Promise<Mode> {
  checkSize([file], MOST_MEGABYTES.portals)
  const flight = createFlight(parsePrt(await file.text(), { file: file.name }))
  const cell = element<HTMLInputElement>('cell')
  cell.max = String(flight.layout.cellCount - 1)
  cell.value = String(flight.cell)
  cell.onchange = () => {
    cell.blur()
    reportFailure(() => flight.startIn(Number(cell.value)))
  }
  return createLevelMode(flight)
}

startExample(() => {
  let use = false
  const work = (): void => {
    use = true
  }
  const { canvas, stick, ahead, axis, onKey } = createShell({ hasStick: true, onTap: work })
  const renderer = createRenderer(canvas)
  const house = createHouseMode(renderer)
  let mode = house
  let opening = new AbortController()

  function readInput(): Input {
    const forward = toUnit(ahead() + stick.y)
    const turn = toUnit(axis('ArrowRight', 'ArrowLeft') - stick.x * 0.6)
    const input = { forward, turn, right: axis('KeyA', 'KeyD'), up: axis('KeyF', 'KeyR'), use }
    use = false
    return input
  }

  /** Goes on showing what it was until the next is ready. Of two that are asked for, the later wins. */
  function change(name: string, make: (signal: AbortSignal) => Mode | Promise<Mode>): void {
    opening.abort()
    opening = new AbortController()
    const { signal } = opening
    element('baking').hidden = false
    show('stage', `Opening ${name}…`)
    reportFailure(async () => {
      const next = await make(signal)
      if (signal.aborted) return next.dispose?.()
      mode.dispose?.()
      mode = next
      show('name', name)
      document.body.className = `in-${mode.name}`
    }, signal).then(() => (element('baking').hidden ||= !signal.aborted))
  }

  function open(files: File[]): void {
    const file = files.find(({ name }) => /\.(glb|gltf|prt)$/i.test(name)) ?? files[0]
    const all = [...new Set([file, ...files])]
    change(file.name, async (signal) => {
      if (/^\W*PRT/.test(await file.slice(0, 64).text()) || /\.prt$/i.test(file.name)) return openPortals(file)
      checkSize(all, MOST_MEGABYTES.level)
      return (await import('./visit/open')).openVisit(renderer, all, signal)
    })
  }

  onKey('KeyE', work)
  onFiles(element('file'), open)
  element('sample').onclick = async () =>
    open([new File([(await import('./visit/sample')).writeSample()], 'sample.gltf')])
  element('occlusion').onchange = () => element('occlusion').blur()
  element('map').onclick = (event) => mode.pick(event)
  element('back').onclick = () => change('', () => house)
  for (const [fate, name] of FATES.entries()) element(`${name}-key`).style.borderColor = COLORS[fate]

  addInspector(() => mode.inspected)
  startLoop((dt) => mode.frame(Math.min(dt, 0.25), readInput()))
})
