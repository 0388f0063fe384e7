import { checkInteger } from '@farfield/base'
import { addInspector } from '@farfield/devtools'
import { startLoop } from '@farfield/scheduler'
import { element, startExample } from '../../shared/page'
import { createShell } from '../../shared/shell'
import { createBattles } from './atlas/battles'
import { createMarks } from './atlas/marks'
import { createNames } from './atlas/names'
import { createPen } from './atlas/pen'
import { addGestures } from './camera/gestures'
import { createRig } from './camera/rig'
import { createSteering } from './camera/steering'
import { createCard } from './hud/card'
import { createChronicle } from './hud/chronicle'
import { createClock } from './hud/clock'
import { addFairness } from './hud/fairness'
import { createFigures } from './hud/figures'
import { createPicking } from './hud/picking'
import { createSubjects } from './hud/subjects'
import { createTour } from './hud/tour'
import { load } from './loading'
import { createScene } from './scene/scene'
import { createSharpness } from './scene/sharpness'
import { createStage } from './scene/stage'
import { createTerrain } from './scene/terrain'

startExample(async () => {
  const asked = new URLSearchParams(location.search)
  const { game, survey } = await load({
    seed: checkInteger('The seed', Number(asked.get('seed') ?? 1), 0, 2 ** 32 - 1),
    size: checkInteger('The number of people', Number(asked.get('people') ?? 1e8), 100, 1e9),
  })
  const shell = createShell({ onTap })
  const terrain = createTerrain(game.land, survey)
  const rig = createRig(survey.extent, terrain.heightAt)
  const gestures = addGestures(shell.canvas, rig)
  const steering = createSteering(shell, rig, game.player)
  const battles = createBattles(game)
  const scene = createScene(createStage(shell.canvas, rig), game, survey, terrain, battles)
  const chooseSharpness = createSharpness()

  const subjects = createSubjects(game, scene.people, battles)
  const card = createCard(rig, subjects)
  const pick = createPicking(rig, game.land, subjects, scene)
  const tour = createTour(game, rig, card, subjects, battles)
  const clock = createClock(game)
  const showFigures = createFigures(game, rig)
  const showChronicle = createChronicle(game, (entry) => card.visit(subjects.sceneOf(entry)))
  const pen = createPen(element('lettering'), rig, [...element('hud').children])
  const names = createNames(pen, rig, game.land, survey, (village) => card.choose(subjects.village(village)))
  const marks = createMarks(pen, rig, game, battles)
  addFairness()

  function onTap(x: number, y: number): void {
    const onLabel = pen.actionAt(x, y)
    if (card.isFighting()) steering.walkTo(rig.placeAt(x, y))
    else if (onLabel) onLabel()
    else card.choose(pick(x, y))
  }

  function letter(): void {
    pen.begin()
    marks.route()
    names.writeRealms()
    const place = card.subject?.place()
    if (place && card.subject?.tag) marks.tag(place, card.subject.tag, card.name)
    marks.band(() => card.choose(subjects.party(game.player.band, 'band')))
    marks.battles((battle) => card.choose(subjects.battle(battle)))
    names.writeTowns()
    names.writeVillages()
  }

  addInspector({ ...game, camera: rig.view }, { canvas: shell.canvas })
  startLoop((dt) => {
    const moves = steering.read(dt, card.isFighting())
    const command = card.commands.shift()
    rig.update(Math.min(dt, 0.5), shell.size())
    const logicSeconds = clock.run(dt, { view: rig.view, command, ...moves }, tour.isWaiting())
    if (command) card.answer(command, game.player.reply)
    battles.update(rig, dt)
    tour.update()
    scene.draw(rig, dt, chooseSharpness(dt - logicSeconds, rig.isMoving || gestures.isHeld()))
    card.update()
    letter()
    showChronicle(dt)
    showFigures(clock.stepMilliseconds())
    element('loading').hidden = true
  })
})
