import { columnsOf, has, queryOf } from '@farfield/soa'
import { element } from '../../shared/page'
import type { Game } from '../sim'
import { Health, Hero, Hinge } from '../sim/components'

/** Here and not in index.html, since the editor's frame starts blank. Nothing from the files goes into it. */
const PAGE = `
<canvas id="scene"></canvas>
<section class="card panel">
  <h1>Orc <span id="layout"></span></h1>
  <meter id="life" low="0.3" high="0.6" optimum="1"></meter>
  <dl>
    <dt>Health</dt><dd id="health"></dd>
    <dt>Gold</dt><dd id="gold">0</dd>
    <dt>Chests left</dt><dd id="chests"></dd>
    <dt>Orcs left</dt><dd id="orcs"></dd>
    <dt>Unfolded</dt><dd id="live"></dd>
  </dl>
</section>
<p id="advice" class="card"><span id="words"></span> <button id="again" type="button" hidden>Play on</button></p>
<div id="strike" role="button">Strike</div>`

function adviceFor({ world, ground, stage, chestsLeft }: Game, hero: number): string {
  if (hero === 0) return 'No hero stands.'
  if (chestsLeft() === 0) return 'The gold is yours.'
  const gates = queryOf(world, [Hinge])
  const [{ barred, reach }] = gates.columns
  const gate = gates.ids().find((id) => barred[id] === 1 && ground.distance(hero, id) < reach[id])
  if (!gate) return 'Take every chest. Arrows, WASD or a drag walk, and Space strikes.'
  const remedy = has(world, gate, Health) ? ' Find its lever, or break it open.' : ''
  return `The gate “${stage.actorOf(gate)?.id}” is barred.${remedy}`
}

function show(id: string, text: string | number): void {
  if (element(id).textContent !== `${text}`) element(id).textContent = `${text}`
}

export function createHud(): (game: Game, layout: string) => void {
  document.body.insertAdjacentHTML('afterbegin', PAGE)
  return (game, layout) => {
    const { world, ground, population, chestsLeft } = game
    const hero = ground.hero()
    const { points, wounds } = columnsOf(world, Health)
    const [most, lost] = has(world, hero, Health) ? [points[hero], wounds[hero]] : [0, 0]
    element<HTMLMeterElement>('life').value = most && 1 - lost / most
    element('again').hidden = hero !== 0 && chestsLeft() > 0
    show('layout', layout)
    show('health', `${most - lost} of ${most}`)
    if (hero !== 0) show('gold', columnsOf(world, Hero).gold[hero])
    show('chests', chestsLeft())
    const { total, dead, live } = population.census()
    show('orcs', total - dead)
    show('live', live)
    show('words', adviceFor(game, hero))
  }
}
