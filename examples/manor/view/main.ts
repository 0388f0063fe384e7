import { FarfieldError } from '@farfield/base'
import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { parsePrt } from '@farfield/spatial'
import { element, startExample } from '../../shared/page'
import { createFlight, FATES } from '../sim'
import { createControls } from './controls'
import { createHouseMode } from './house-mode'
import { createLevelMode } from './level-mode'
import { COLORS } from './map'
import { show } from './mode'

const MOST_BYTES = 16_000_000

/** Puts a mistake on the page as text. What was showing goes on. */
async function reportFailure(act: () => unknown): Promise<void> {
  try {
    await act()
    show('error', '')
  } catch (error) {
    if (!(error instanceof FarfieldError || error instanceof DOMException)) throw error
    show('error', error.message)
  }
}

startExample(() => {
  const picker = element<HTMLInputElement>('file')
  const cell = element<HTMLInputElement>('cell')
  const readControls = createControls(element('stage'))
  const house = createHouseMode()
  let mode = house

  async function open(file: File | undefined): Promise<void> {
    if (!file) return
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

  picker.onchange = () => {
    const file = picker.files?.[0]
    // So that choosing the same file again, once it is mended, is a change.
    reportFailure(() => open(file)).finally(() => Object.assign(picker, { value: '' }))
  }
  window.ondragover = (event) => event.preventDefault()
  window.ondrop = (event) => {
    event.preventDefault()
    reportFailure(() => open(event.dataTransfer?.files[0]))
  }
  element('map').onclick = (event) => mode.pick(event)
  element('back').onclick = () => {
    mode = house
    document.body.className = 'in-house'
    show('error', '')
  }
  for (const [fate, name] of FATES.entries()) element(`${name}-key`).style.borderColor = COLORS[fate]

  addInspector(() => mode.inspected)
  startLoop((dt) => mode.frame(Math.min(dt, 0.25), readControls()))
})
