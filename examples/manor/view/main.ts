import { FarfieldError } from '@farfield/base'
import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { parsePrt } from '@farfield/spatial'
import { element, onFiles, show, startExample, tell } from '../../shared/page'
import { createShell, toUnit } from '../../shared/shell'
import { createFlight, FATES, type Input } from '../sim'
import { createHouseMode } from './house-mode'
import { createLevelMode } from './level-mode'
import { COLORS } from './map'

const MOST_BYTES = 16_000_000

/** Puts a mistake on the page as text. What was showing goes on. */
async function reportFailure(act: () => unknown): Promise<void> {
  try {
    await act()
    tell('error', '')
  } catch (error) {
    if (!(error instanceof FarfieldError || error instanceof DOMException)) throw error
    tell('error', error.message)
  }
}

startExample(() => {
  const cell = element<HTMLInputElement>('cell')
  let use = false
  const work = (): void => {
    use = true
  }
  const { stick, ahead, axis, onKey } = createShell({ hasStick: true, onTap: work })
  const house = createHouseMode()
  let mode = house

  function readInput(): Input {
    const forward = toUnit(ahead() + stick.y)
    const turn = toUnit(axis('ArrowRight', 'ArrowLeft') - stick.x * 0.6)
    const input = { forward, turn, right: axis('KeyA', 'KeyD'), up: axis('KeyF', 'KeyR'), use }
    use = false
    return input
  }

  async function open(file: File): Promise<void> {
    if (file.size > MOST_BYTES) throw new FarfieldError(`${file.name} has ${file.size} bytes, past the limit of 16 MB.`)
    const flight = createFlight(parsePrt(await file.text(), { file: file.name }))
    mode = createLevelMode(flight)
    cell.max = String(flight.layout.cellCount - 1)
    cell.value = String(flight.cell)
    cell.onchange = () => {
      cell.blur()
      reportFailure(() => flight.startIn(Number(cell.value)))
    }
    show('name', file.name)
    document.body.className = 'in-level'
  }

  onKey('KeyE', work)
  onFiles(element('file'), ([file]) => reportFailure(() => open(file)))
  element('map').onclick = (event) => mode.pick(event)
  element('back').onclick = () => {
    mode = house
    document.body.className = 'in-house'
    tell('error', '')
  }
  for (const [fate, name] of FATES.entries()) element(`${name}-key`).style.borderColor = COLORS[fate]

  addInspector(() => mode.inspected)
  startLoop((dt) => mode.frame(Math.min(dt, 0.25), readInput()))
})
