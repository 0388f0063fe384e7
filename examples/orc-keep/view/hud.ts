import { columnsOf, has, queryOf } from '@farfield/soa'
import { element, show } from '../../shared/page'
import type { Game } from '../sim'
import { Health, Hero, Hinge } from '../sim/components'

/** Here and not in index.html, since the editor's frame starts blank. Nothing from the files goes into it. */
const PAGE = `
<main>
  <canvas id="scene"></canvas>
  <div id="hud">
    <details class="card panel">
      <summary><h1>Orc <span id="layout"></span></h1></summary>
      <dl><dt>Orcs left</dt><dd id="orcs"></dd><dt>Unfolded</dt><dd id="live"></dd></dl>
    </details>
    <section id="score" class="card score">
      <label>Health <span id="health"></span> <meter id="life" low="0.3" high="0.6" optimum="1" style="width: 100%"></meter></label>
      <span>Gold <b id="gold">0</b></span>
      <span>Chests <b id="chests"></b></span>
    </section>
    <p id="words" class="card hint"></p>
    <div class="actions row">
      <button id="again" class="primary" type="button" hidden>Play on</button>
      <button id="strike" class="danger" type="button" data-holds="Space">Strike <kbd>Space</kbd></button>
    </div>
  </div>
</main>`

function adviceFor({ world, ground, stage, chestsLeft }: Game, hero: number): string {
  if (hero === 0) return 'No hero stands.'
  if (chestsLeft() === 0) return 'The gold is yours.'
  const gates = queryOf(world, [Hinge])
  const [{ barred, reach }] = gates.columns
  const gate = gates.ids().find((id) => barred[id] === 1 && ground.distance(hero, id) < reach[id])
  if (!gate) return 'Take every chest. The arrows, WASD or a drag walk.'
  const remedy = has(world, gate, Health) ? ' Find its lever, or break it open.' : ''
  return `The gate “${stage.actorOf(gate)?.id}” is barred.${remedy}`
}

export function createHud(): (game: Game, layout: string) => void {
  document.body.insertAdjacentHTML('afterbegin', PAGE)
  element('hud').append(...document.querySelectorAll('footer'))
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
