// The parts of the page that are the same alone and online: the scene, the camera, the lettering and the cards.
import { element } from '../../shared/page'
import { createShell } from '../../shared/shell'
import { createBattles } from './atlas/battles'
import { createMarks } from './atlas/marks'
import { createNames } from './atlas/names'
import { createPen } from './atlas/pen'
import type { Survey } from './atlas/survey'
import { addGestures } from './camera/gestures'
import { createRig } from './camera/rig'
import { createSteering } from './camera/steering'
import { createCard } from './hud/card'
import { createChronicle } from './hud/chronicle'
import { createScale } from './hud/figures'
import { inviteGuests } from './hud/guest'
import { createPicking } from './hud/picking'
import { createSubjects } from './hud/subjects'
import { createScene } from './scene/scene'
import { createSharpness } from './scene/sharpness'
import { createStage } from './scene/stage'
import { createTerrain } from './scene/terrain'
import type { Shown } from './shown'

export type Page = ReturnType<typeof createPage>

/** What else to write: before the page's own marks, and after them. */
interface MoreLettering {
  under?(): void
  over?(): void
}

/** `onTap` hears of the taps that are on no label, and not in a fight. */
export function createPage(game: Shown, survey: Survey, onTap: (x: number, y: number) => void) {
  const shell = createShell({
    onTap(x, y) {
      const onLabel = pen.actionAt(x, y)
      if (card.isFighting()) steering.walkTo(rig.placeAt(x, y))
      else if (onLabel) onLabel()
      else onTap(x, y)
    },
  })
  const terrain = createTerrain(game.land, survey)
  const rig = createRig(survey.extent, terrain.heightAt)
  const gestures = addGestures(shell.canvas, rig)
  const steering = createSteering(shell, rig, game.player)
  const battles = createBattles(game)
  const stage = createStage(shell.canvas, rig)
  const scene = createScene(stage, rig, game, survey, terrain, battles)
  const chooseSharpness = createSharpness()
  inviteGuests(scene.cast)

  const subjects = createSubjects(game, scene.people, battles)
  const card = createCard(rig, subjects)
  const pick = createPicking(rig, game.land, subjects, scene)
  const showScale = createScale(game.land, rig)
  const showChronicle = createChronicle(game, (entry) => card.visit(subjects.sceneOf(entry)))
  const pen = createPen(element('lettering'), rig, [...element('hud').children])
  const names = createNames(pen, rig, game.land, survey, (village) => card.choose(subjects.village(village)))
  const marks = createMarks(pen, rig, game, battles)

  function letter({ under, over }: MoreLettering): void {
    pen.begin()
    marks.route()
    under?.()
    names.writeRealms()
    const place = card.subject?.place()
    if (place && card.subject?.tag) marks.tag(place, card.subject.tag, card.name)
    marks.band(() => card.choose(subjects.party(game.player.band, 'band')))
    over?.()
    marks.battles((battle) => card.choose(subjects.battle(battle)))
    names.writeTowns()
    names.writeVillages()
  }

  function draw(dt: number, logicSeconds: number, more: MoreLettering = {}): void {
    scene.draw(dt, chooseSharpness(dt - logicSeconds, rig.isMoving || gestures.isHeld()))
    card.update()
    letter(more)
    showChronicle(dt)
    showScale()
    element('loading').hidden = true
  }

  return { shell, rig, steering, battles, stage, scene, subjects, card, pick, pen, marks, draw }
}
